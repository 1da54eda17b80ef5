"""Times queries on a warm local Spark. Reads tables and queries as JSON on stdin, and prints milliseconds for each."""

import json
import sys
import tempfile
import time

from pyspark.sql import SparkSession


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
    with tempfile.TemporaryDirectory() as warehouse:
        settings = {
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.driver.host": "127.0.0.1",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.sql.ansi.enabled": "false",
            "spark.sql.parquet.inferTimestampNTZ.enabled": "false",
            "spark.sql.session.timeZone": "UTC",
            "spark.sql.shuffle.partitions": "1",
            "spark.sql.warehouse.dir": warehouse,
        }
        spark = SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()
        for name, file in request["tables"].items():
            spark.sql(f"create database if not exists {name.split('.')[0]}")
            spark.read.parquet(file).write.saveAsTable(name)
        for statements in request["queries"]:
            run(spark, statements)
        times = [run(spark, statements) for statements in request["queries"]]
        spark.stop()
    json.dump(times, sys.stdout)


main()
