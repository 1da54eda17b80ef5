"""Runs programs on a local Spark: one JSON request a line in, one JSON answer a line out."""

import json
import logging
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
from local_spark import QUICK, local_spark

SETTINGS = {
    **QUICK,
    "spark.driver.memory": "2g",
    "spark.sql.datetime.java8API.enabled": "true",
    # Temporary views are far quicker to read than lasting ones, and this lets them have two-part names.
    "spark.sql.globalTempDatabase": "parcel",
}

# Spark implements most expressions twice. Interpreting is far quicker on a few rows; a cluster generates code.
INTERPRETED = {"spark.sql.codegen.factoryMode": "NO_CODEGEN", "spark.sql.optimizer.excludedRules": ""}
GENERATED = {
    "spark.sql.codegen.factoryMode": "FALLBACK",
    "spark.sql.optimizer.excludedRules": "org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation",
}


def with_text_leaves(data_type):
    kind = data_type["type"] if isinstance(data_type, dict) else None
    if kind == "array":
        return f"array<{with_text_leaves(data_type['elementType'])}>"
    if kind == "map":
        return f"map<{with_text_leaves(data_type['keyType'])},{with_text_leaves(data_type['valueType'])}>"
    if kind == "struct":
        fields = (f"f{index}:{with_text_leaves(field['type'])}" for index, field in enumerate(data_type["fields"]))
        return f"struct<{','.join(fields)}>"
    return "string"


def read(frame):
    """Rows cross as one JSON text, since Python's own types cannot hold all of Spark's values."""
    schema = frame.schema()
    types = [field["type"] for field in json.loads(schema.json())["fields"]]
    cells = (
        f"hex(c{index})" if data_type == "binary" else f"cast(c{index} as {with_text_leaves(data_type)})"
        for index, data_type in enumerate(types)
    )
    row = f"to_json(struct({','.join(cells)}), map('ignoreNullFields', 'false'))"
    texts = frame.toDF(to_sequence([f"c{index}" for index in range(len(types))])).selectExpr(to_sequence([row]))
    rows = json.loads(getattr(texts, "as")(text_encoder).collectAsList().toString())
    return {
        "types": [schema.apply(index).dataType().catalogString() for index in range(len(types))],
        "rows": [list(cells.values()) for cells in rows],
    }


def answer(statements):
    try:
        return read([session.sql(statement) for statement in statements][-1])
    except Exception as error:
        return {"refusal": str(getattr(error, "java_exception", error)).strip().split("\n")[0][:300]}
    finally:
        if len(statements) > 1:
            session.sessionState().catalog().clearTempTables()
            session.sessionState().catalogManager().tempVariableManager().clear()


def add_rows(name, query):
    """A view of rows that are already worked out, so that no query pays for parsing them."""
    frame = session.sql(query)
    session.createDataFrame(frame.collectAsList(), frame.schema().asNullable()).createGlobalTempView(name)
    return {"types": [], "rows": []}


with local_spark(SETTINGS) as spark:
    spark.sparkContext.setLogLevel("OFF")
    logging.disable(logging.CRITICAL)
    session = spark._jsparkSession
    to_sequence = spark._jvm.PythonUtils.toSeq
    text_encoder = spark._jvm.org.apache.spark.sql.Encoders.STRING()
    mode = None
    for line in sys.stdin:
        request = json.loads(line)
        wanted = GENERATED if request.get("generateCode") else INTERPRETED
        if wanted is not mode:
            mode = wanted
            for key, value in mode.items():
                spark.conf.set(key, value)
        reply = add_rows(**request["view"]) if "view" in request else answer(request["statements"])
        print(json.dumps(reply), flush=True)
