"""Times queries on a warm local Spark. Reads tables and queries as JSON on stdin, and prints milliseconds for each."""

import json
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "oracle"))
from local_spark import local_spark


def run(spark, statements):
    start = time.perf_counter()
    for statement in statements:
        frame = spark.sql(statement)
    frame.collect()
    milliseconds = (time.perf_counter() - start) * 1000
    if len(statements) > 1:
        for table in spark.catalog.listTables():
            spark.catalog.dropTempView(table.name)
    return milliseconds


def main():
    request = json.load(sys.stdin)
    with local_spark({"spark.sql.parquet.inferTimestampNTZ.enabled": "false"}) as spark:
        for name, file in request["tables"].items():
            spark.sql(f"create database if not exists {name.split('.')[0]}")
            spark.read.parquet(file).write.saveAsTable(name)
        for statements in request["queries"]:
            run(spark, statements)
        times = [run(spark, statements) for statements in request["queries"]]
    json.dump(times, sys.stdout)


main()
