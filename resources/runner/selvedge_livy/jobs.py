"""Runs one check or one read, and leaves the session as it was found."""

import io
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from selvedge_runner.failures import LONGEST_MESSAGE, authors_frames, message_of, place_of, traceback_text
from selvedge_runner.frames import by_position
from selvedge_runner.protocol import Answer
from weaver.comparison import REPORT_COLUMNS, differences
from weaver.errors import LoadError

from .cells import first_rows, type_name
from .deployed import NoWeaver, constructed
from .protocol import Job, Program

SIDES = ("expected", "actual")
LONGEST_OUTPUT = 100_000


def run_job(base: SparkSession, job: Job) -> Answer:
    printed = io.StringIO()
    with _own_session(base) as spark, redirect_stdout(printed), redirect_stderr(printed):
        answer = _run_python(spark, job, job["program"]) if job["program"] else _run_sql(spark, job)
    output = printed.getvalue()
    if len(output) > LONGEST_OUTPUT:
        output = f"{output[:LONGEST_OUTPUT]}\n[{len(output) - LONGEST_OUTPUT:,} more characters were printed.]\n"
    return {**answer, "output": output, "isAnsi": str(base.conf.get("spark.sql.ansi.enabled")).lower() == "true"}


@contextmanager
def _own_session(base: SparkSession) -> Iterator[SparkSession]:
    """A clone has the settings that Fabric gave the session, which a new session would lack."""
    path, environment = list(sys.path), dict(os.environ)
    try:
        yield _activated(SparkSession(base.sparkContext, base._jsparkSession.cloneSession()))
    finally:
        shared = _activated(base)._jsparkSession.sharedState()
        shared.cacheManager().clearCache()
        shared.globalTempViewManager().clear()
        sys.path[:] = path
        for name in os.environ.keys() - environment.keys():
            del os.environ[name]
        os.environ.update(environment)


def _activated(spark: SparkSession) -> SparkSession:
    """Makes it the one that `getOrCreate` gives."""
    SparkSession._instantiatedSession = SparkSession._activeSession = spark
    spark._jsparkSession.setActiveSession(spark._jsparkSession)
    return spark


def _run_sql(spark: SparkSession, job: Job) -> Answer:
    results: list[DataFrame] = []
    for position, statement in enumerate(job["statements"]):
        try:
            frame = spark.sql(statement["sql"])
        except Exception as error:
            # Spark 3.5 does not say where.
            place = place_of(error) if hasattr(error, "getQueryContext") else None
            return {**_failure(error), "statement": position, "place": place}
        if statement["isResult"]:
            results.append(frame)
    try:
        if job["kind"] == "Test":
            return _compared(differences(results[0], results[1], job["primaryKey"], SIDES), job)
        return _listed(results[0] if job["filter"] is None else results[0].where(job["filter"]), job["limit"])
    except Exception as error:
        return _failure(error)


def _run_python(spark: SparkSession, job: Job, program: Program) -> Answer:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as root:
        folder = Path(root, program["itemId"])
        try:
            with constructed(spark, program, folder) as check:
                frame = check.read()  # type: ignore[attr-defined]
                if not isinstance(frame, DataFrame):
                    returned = type(frame).__name__
                    raise LoadError(f"read() returned {returned}. Return a Spark DataFrame of the violating rows.")
                if job["kind"] == "Test":
                    return _compared(frame.drop(REPORT_COLUMNS[1]), job)
                return _listed(frame, job["limit"])
        except NoWeaver as error:
            return {"kind": "no-weaver", "message": str(error)}
        # An exit() that got through would end the session.
        except (Exception, SystemExit) as error:
            return _python_failure(error, folder, program["path"])


def _listed(frame: DataFrame, limit: int) -> Answer:
    """One row more than the limit shows whether the rows are all there, which spares a second run to count them."""
    rows = first_rows(frame, limit + 1)
    count = len(rows) if len(rows) <= limit else max(frame.count(), len(rows))
    return {"kind": "rows", "columns": _columns(frame), "rows": rows[:limit], "rowCount": count}


def _compared(frame: DataFrame, job: Job) -> Answer:
    """The frame's first column is the side. The limit is for each side."""
    names = frame.columns
    order = [f"c{position}" for position in (*map(names.index, job["primaryKey"]), *range(1, len(names)))]
    kept = by_position(frame).persist()
    counts = {row["c0"]: row["count"] for row in kept.groupBy("c0").count().collect()}

    def side(name: str) -> Answer:
        rows = kept.where(F.col("c0") == name).orderBy(*order).drop("c0")
        return {"rowCount": counts.get(name, 0), "rows": first_rows(rows, job["limit"]) if name in counts else []}

    missing, unexpected = map(side, SIDES)
    return {"kind": "differences", "columns": _columns(frame)[1:], "missing": missing, "unexpected": unexpected}


def _columns(frame: DataFrame) -> list[dict[str, str]]:
    return [{"name": field.name, "type": type_name(field.dataType)} for field in frame.schema.fields]


def _failure(error: BaseException) -> Answer:
    return {"kind": "failure", "message": message_of(error)[:LONGEST_MESSAGE]}


def _python_failure(error: BaseException, folder: Path, path: str) -> Answer:
    failure = _failure(error)
    frames = authors_frames(error, str(folder))
    lines = [frame.lineno for frame in frames if frame.filename == str(folder / path)]
    traceback = traceback_text(frames, str(failure["message"]), str(folder))
    return {**failure, "line": lines[-1] if lines else None, "traceback": traceback}
