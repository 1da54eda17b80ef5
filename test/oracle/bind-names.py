"""Gives, for each Spark SQL body, the statements that the real Weaver would run in one Lakehouse."""

import json
import sys

import sqlparse
from weaver.declaration.spark_sql_module import addressed
from weaver.spark import FabricSparkTarget
from weaver.sql_statements import split_statements


def without_outer_comments(statement: str) -> str:
    tokens = [token for parsed in sqlparse.parse(statement) for token in parsed.flatten()]
    code = [
        at for at, token in enumerate(tokens) if not (token.is_whitespace or token.ttype in sqlparse.tokens.Comment)
    ]
    return "".join(token.value for token in tokens[code[0] : code[-1] + 1])


target = FabricSparkTarget(*sys.argv[1:])
bodies = json.load(sys.stdin)
json.dump([list(map(without_outer_comments, split_statements(addressed(body, target)))) for body in bodies], sys.stdout)
