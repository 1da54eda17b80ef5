"""Runs one document, and writes its result where the backend asked."""

import linecache
import re
from pathlib import Path

import weaver
from pyspark.sql import DataFrame, SparkSession
from weaver.comparison import differences
from weaver.errors import LoadError

from .absences import watching
from .failures import explain, explain_caught
from .frames import write_frame
from .loading import publish_folder, table_rows
from .modules import class_name, item_modules
from .protocol import Answer, Job, Program
from .signals import Unsupported
from .stage import Stage, set_stage

SIDES = ("missing", "unexpected")
CLOCK = re.compile(
    r"\b(current_(date|timestamp)|localtimestamp|(curdate|now|utcnow|today)\s*\(|(unix_timestamp|time\.time)\(\))", re.I
)


def run_job(spark: SparkSession, job: Job, folder: Path) -> Answer:
    """Raises nothing but the interrupt that cancels it."""
    try:
        set_stage(stage := Stage(spark, job, folder))
        program = job["program"]
        if not program:
            return _run_sql(spark, job, folder)
        with watching(stage, job) as raised:
            answer = _run_python(spark, job, program, folder)
        return explain_caught(raised, job) or answer
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return explain(error, job)
    finally:
        set_stage(None)


def _run_sql(spark: SparkSession, job: Job, folder: Path) -> Answer:
    results: list[DataFrame] = []
    for position, statement in enumerate(job["statements"]):
        try:
            frame = spark.sql(statement["sql"])
        except Exception as error:
            return {**explain(error, job), "statement": position}
        if statement["isResult"]:
            results.append(frame)
    return _write(spark, results[0] if len(results) == 1 else tuple(results), job, folder)


def _run_python(spark: SparkSession, job: Job, program: Program, folder: Path) -> Answer:
    contract = job["contract"]
    with item_modules(program) as modules:
        name = class_name(contract["name"])
        authored = getattr(modules.import_main(), name, None)
        if not (isinstance(authored, type) and issubclass(authored, getattr(weaver, contract["kind"]))):
            raise LoadError(f"The file needs a class {name}({contract['kind']}).")
        instance = authored(spark)
        if isinstance(instance, weaver.Folder):
            answer = _run_folder(instance, job, program)
        elif isinstance(instance, weaver.Test):
            answer = _write(spark, (instance.expected(), instance.actual()), job, folder)
        else:
            answer = _write(spark, instance.read(), job, folder)
        reads_clock = any(CLOCK.search("".join(linecache.getlines(file))) for file in modules.files)
        return {**answer, "modules": modules.files, "readsClock": reads_clock}


def _run_folder(instance: weaver.Folder, job: Job, program: Program) -> Answer:
    staging = instance.staging_folder()
    count = publish_folder(instance.read(), staging, job["contract"], job["output"])
    # Asking whether a path exists raises nothing, and cannot be watched.
    if count == 0 and "/lakehouse/default" in program["text"]:
        raise Unsupported("It found no files, as /lakehouse/default exists only on Fabric.")
    if count == 0 and "files_root(" in program["text"] and not job["folders"]:
        raise Unsupported("It found no files, as the Lakehouse's own Files are only on Fabric.")
    return {"kind": "done", "columns": [], "fileCount": count}


def _write(spark: SparkSession, returned: object, job: Job, folder: Path) -> Answer:
    contract = job["contract"]
    if contract["kind"] == "Test" and isinstance(returned, tuple):
        frame = differences(returned[0], returned[1], contract["primaryKey"], SIDES)
    elif contract["kind"] in ("Table", "View"):
        frame = table_rows(spark, returned, contract)
    elif isinstance(returned, DataFrame):
        frame = returned
    else:
        raise LoadError(f"read() returned {type(returned).__name__}. Return a Spark DataFrame of the violating rows.")
    if not frame.columns:
        raise Unsupported("The result has no columns to show. Select at least one.")
    return {"kind": "done", "columns": write_frame(frame, folder, job["output"])}
