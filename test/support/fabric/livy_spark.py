"""Runs Livy's statements on a real Spark: one JSON request a line in, and Livy's `output` for each out.

It stands in only for what is Fabric's: four-part names, Delta tables in OneLake, and mounts.
"""

import io
import json
import os
import re
import sys
import traceback
from contextlib import redirect_stdout
from pathlib import Path
from types import SimpleNamespace

sys.path.insert(0, str(Path(__file__).parents[2] / "oracle"))

from local_spark import QUICK, local_spark
from pyspark.sql import DataFrameReader, SparkSession

FOUR_PARTS = re.compile(r"`[^`]+`\.`([^`]+)`\.`([^`]+)`(?=\.`)")
ONELAKE = re.compile(r"abfss://[^@]+@onelake\.dfs\.fabric\.microsoft\.com/([^/]+)(?:/Tables/([^/]+)/([^/]+))?")


def database(lakehouse: str, schema: str) -> str:
    return re.sub(r"\W", "_", f"{lakehouse}__{schema}")


def local_names(sql: str) -> str:
    """Spaces keep every later character where it was, for the places in Spark's errors."""
    return FOUR_PARTS.sub(lambda name: database(name[1], name[2]).ljust(len(name[0])), sql)


def imitate_fabric(onelake: Path, names_by_id: dict[str, str]) -> None:
    sql, table, load = SparkSession.sql, SparkSession.table, DataFrameReader.load
    mounts: dict[str, str] = {}

    def load_table(reader: DataFrameReader, path: str | None = None, *more: str, **options: str) -> object:
        found = ONELAKE.fullmatch(str(path))
        if not found:
            return load(reader, path, *more, **options)
        return table(reader._spark, f"{database(names_by_id[found[1]], found[2])}.`{found[3]}`")

    def mount(source: str, point: str, _options: object) -> None:
        mounts[point] = str(onelake / names_by_id[ONELAKE.fullmatch(source)[1]])

    SparkSession.sql = lambda spark, text, *more, **named: sql(spark, local_names(text), *more, **named)
    SparkSession.table = lambda spark, name: table(spark, local_names(name))
    DataFrameReader.load = load_table
    files = SimpleNamespace(mount=mount, getMountPath=mounts.get, unmount=mounts.pop)
    sys.modules["notebookutils"] = SimpleNamespace(fs=files)


def run(code: str, variables: dict[str, object], has_weaver: bool) -> dict[str, object]:
    hidden = {} if has_weaver else {"weaver": sys.modules.get("weaver")}
    sys.modules.update(dict.fromkeys(hidden))
    try:
        with redirect_stdout(io.StringIO()) as printed:
            exec(code, variables)
        return {"status": "ok", "data": {"text/plain": printed.getvalue().rstrip()}}
    except Exception as error:
        lines = traceback.format_exception(error)
        return {"status": "error", "ename": type(error).__name__, "evalue": str(error), "traceback": lines}
    finally:
        for name, module in hidden.items():
            del sys.modules[name]
            sys.modules.update({name: module} if module else {})


def main() -> None:
    # The JVM inherits standard output, and may write to it.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    names_by_id: dict[str, str] = {}
    sessions: dict[str, dict[str, object]] = {}
    with local_spark({**QUICK, "spark.log.level": "OFF"}) as spark:
        imitate_fabric(Path(sys.argv[1]), names_by_id)
        for line in sys.stdin:
            request = json.loads(line)
            names_by_id.update(request["lakehouses"])
            variables = sessions.setdefault(request["session"], {"spark": spark})
            print(json.dumps(run(request["code"], variables, request["hasWeaver"])), file=answers, flush=True)


if __name__ == "__main__":
    main()
