"""Runs filled templates and whole programs on a local Spark. Reads JSON on stdin, and prints the rows of each."""

import json
import sys
from types import ModuleType, SimpleNamespace

from local_spark import QUICK, local_spark


def quoted(name):
    return "`" + name.replace("`", "``") + "`"


def install(spark, table):
    """Makes the table readable from SQL, and importable as it is once Weaver has deployed it."""
    name = table["name"]
    text = spark.createDataFrame(table["rows"], ", ".join(f"c{i} string" for i in range(len(table["columns"]))))
    typed = text.selectExpr(
        *(f"cast(c{i} as {c['type']}) as {quoted(c['name'])}" for i, c in enumerate(table["columns"]))
    )
    spark.sql(f"create database if not exists {name.split('.')[0]}")
    typed.write.saveAsTable(name)

    class_name = name.replace(".", "__")
    module = sys.modules[f"Tables.{class_name}"] = ModuleType(class_name)
    setattr(module, class_name, lambda _owner: SimpleNamespace(dataframe=lambda: spark.table(name)))


def result(read, *arguments):
    try:
        frame = read(*arguments)
        rows = [[None if cell is None else str(cell) for cell in row] for row in frame.collect()]
        return {"columns": frame.columns, "rows": sorted(rows, key=str)}
    except Exception as error:
        return {"error": str(error)[:500]}


def read_python(spark, case):
    scope = {}
    exec(case["python"], scope)
    return scope[case["name"].replace(".", "__")].read(SimpleNamespace(spark=spark))


def run_statements(spark, statements):
    return [spark.sql(statement) for statement in statements][-1]


def main():
    request = json.load(sys.stdin)
    with local_spark(QUICK) as spark:
        for table in request["tables"]:
            install(spark, table)
        results = {
            case["name"]: {
                "sql": result(spark.sql, case["sql"]),
                "python": result(read_python, spark, case),
            }
            for case in request["cases"]
        }
        for name, statements in request["programs"].items():
            results[name] = {"sql": result(run_statements, spark, statements)}
    json.dump(results, sys.stdout)


main()
