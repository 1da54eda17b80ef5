"""Gives each pair of queries on stdin to Weaver's own comparison, on a local Spark, and prints what it found."""

import json
import sys

from local_spark import QUICK, local_spark
from weaver.runtime.test_compare import compare

SIGNS = {"expected": "-", "actual": "+"}


def answer(spark, case):
    key = [column.strip() for column in case["key"].split(",") if column]
    try:
        rows = compare(spark.sql(case["expected"]), spark.sql(case["actual"]), primary_key=key).collect()
    except Exception:
        return "error"
    lines = [
        SIGNS[side] + ",".join("NULL" if cell is None else str(cell) for cell in cells) for side, _, *cells in rows
    ]
    return " ".join(sorted(lines, key=lambda line: (line[0] == "+", line))) or "passed"


def main():
    cases = json.load(sys.stdin)
    with local_spark(QUICK) as spark:
        answers = {case["rule"]: answer(spark, case) for case in cases}
    json.dump(answers, sys.stdout)


main()
