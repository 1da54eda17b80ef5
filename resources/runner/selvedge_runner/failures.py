"""Puts whatever ended a job in the author's terms."""

import os
import re
import traceback
from pathlib import Path

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from weaver.errors import WeaverError

from .modules import PACKAGES, may_exist
from .protocol import Answer, Job
from .signals import InputGone, Needs, Unsupported

MOST_FRAMES = 30
LONGEST_MESSAGE = 2000

ABSENT_PATH = re.compile(r"(?:PATH_NOT_FOUND|FileNotFoundError).*/job-\d+/lakehouse/((?:Files|Tables)/.*?)['.]?$")

# Signs, in an error, of something that Fabric has and this Spark lacks.
ONLY_ON_FABRIC = {
    r"DATA_SOURCE_NOT_FOUND|Unsupported data source type|DELTA_|UNSUPPORTED_FEATURE\.(TIME_TRAVEL|TABLE_OPERATION)": (
        "The local Spark has no Delta Lake, and none of Fabric's connectors."
    ),
    r"abfss?:|azurebfs|/lakehouse/default\b": "The local Spark cannot reach OneLake.",
    r"PATH_NOT_FOUND.*/selvedge-spark-\w+/(Files|Tables)\b": (
        "A relative path leads to the attached Lakehouse, which only Fabric has. Use a Folder's spark_path()."
    ),
    r"\b(Connect(ion\w*)?|URL|Proxy)(Error|Exception)\b|UnknownHostException|gaierror|ConnectTimeout": (
        "This machine could not reach a source that Fabric may."
    ),
    r"No suitable driver|ClassNotFoundException": "The local Spark lacks a driver or library that Fabric may have.",
    r"REQUIRES_SINGLE_PART_NAMESPACE": "The local Spark does not know this three- or four-part name.",
    r"name '(notebookutils|mssparkutils|display)' is not defined|'synapsesql'": "This exists only on Fabric.",
    r"PACKAGE_NOT_INSTALLED": "A Python package that this needs is not installed for the local Spark.",
    r"OutOfMemoryError": "The local Spark ran out of memory.",
    r"HADOOP_HOME|winutils|NativeIO\$Windows": "On Windows, Spark needs Hadoop's winutils, with HADOOP_HOME set.",
}


def explain(error: BaseException, job: Job) -> Answer:
    if isinstance(error, InputGone):
        return {"kind": "gone"}
    program = job["program"]
    frames = authors_frames(error, program["itemFolder"]) if program else []
    lines = [frame.lineno for frame in frames if program and frame.filename == program["file"]]
    verdict, message = _judge(error, job)
    failure: Answer = {
        "verdict": verdict,
        "message": message[:LONGEST_MESSAGE],
        "line": lines[-1] if lines else None,
        "traceback": traceback_text(frames, message[:LONGEST_MESSAGE], program["itemFolder"]) if program else "",
        "place": None if program else place_of(error),
    }
    if needs := _needs(error):
        return {**failure, "kind": "needs", "area": needs.area, "parts": needs.parts}
    return {**failure, "kind": "failure"}


def explain_caught(errors: list[Exception], job: Job) -> Answer | None:
    """A job that caught an error which Fabric would not raise has taken another path than it would there."""
    for error in reversed(errors):
        answer, needs = explain(error, job), _needs(error)
        lacks_table = needs and is_absent_only_here(job, str(needs))
        if lacks_table or answer["verdict"] == "unsupported":
            return {**answer, "verdict": "unsupported"}
    return None


def is_absent_only_here(job: Job, name: str) -> bool:
    """Whether a table that Spark did not find is one to fetch."""
    contract, program = job["contract"], job["program"]
    is_own = contract["kind"] == "Table" and contract["name"].lower() == name.lower()
    return name.count(".") == 1 and not is_own and program is not None and may_exist(program, name)


def _needs(error: BaseException) -> Needs | None:
    if isinstance(error, Needs):
        return error
    if isinstance(error, PySparkException) and error.getCondition() == "TABLE_OR_VIEW_NOT_FOUND":
        name = (error.getMessageParameters() or {}).get("relationName", "")
        return Needs("table", [part.replace("``", "`") for part in re.findall(r"`((?:[^`]|``)*)`", name)])
    return None


def _judge(error: BaseException, job: Job) -> tuple[str, str]:
    if isinstance(error, Unsupported):
        return "unsupported", str(error)
    if isinstance(error, SystemExit):
        return "error", f"It called exit({error.code!r}). Return a result instead."
    if isinstance(error, KeyError) and _is_from_environment(error):
        return "unsupported", f"The environment variable {error} is not set for the local Spark."
    message = message_of(error)
    if absent := ABSENT_PATH.search(message.replace("\\\\", "/")):
        folders = [job["contract"]["name"], *(folder["name"] for folder in job["folders"])]
        if not any(f"{absent[1]}/".startswith(f"Files/{name.replace('.', '/', 1)}/") for name in folders):
            return "unsupported", f"The Lakehouse's {absent[1]} is not here, as it is in no Folder that this reads."
    missing = re.search(r"ModuleNotFoundError: No module named '([^'.]+)([^']*)'", message)
    if missing and missing[1] == "weaver":
        return "unsupported", f"weaver{missing[2]} has no local imitation."
    if missing and missing[1] not in PACKAGES and "__" not in missing[1]:
        return "unsupported", f"The Python package {missing[1]} is not installed for the local Spark."
    for sign, reason in ONLY_ON_FABRIC.items():
        if re.search(sign, message):
            return "unsupported", f"{reason} ({message})"
    return "error", message


def _is_from_environment(error: KeyError) -> bool:
    codes = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
    return codes[-1:] == [os.environ.__getitem__.__code__]


def message_of(error: BaseException) -> str:
    """The cause alone, without any plan or stack."""
    if isinstance(error, WeaverError):
        return str(error)
    if isinstance(error, Py4JJavaError):
        return _first_paragraph(_java_message(error))
    if isinstance(error, PySparkException):
        text = str(error).strip()
        raised_in_worker = re.findall(r"^[\w.]+(?:Error|Exception)\b.*", text.partition("Traceback (most")[2], re.M)
        return raised_in_worker[-1] if raised_in_worker else _first_paragraph(text)
    return traceback.format_exception_only(error)[-1].strip()


def _java_message(error: Py4JJavaError) -> str:
    """The deepest cause that Spark has given a name, or else the deepest of all."""
    causes = [error.java_exception]
    while (cause := causes[-1].getCause()) is not None:
        causes.append(cause)
    named = [message for cause in causes if (message := str(cause.getMessage())).startswith("[")]
    return named[-1] if named else str(causes[-1].toString())


def _first_paragraph(text: str) -> str:
    """Spark follows its message with the plan, the query and the Java stack."""
    message = re.split(r" SQLSTATE: |\n\s*(?:== |JVM stacktrace|at )|;\n", text)[0].strip()
    return message.removeprefix("[USER_RAISED_EXCEPTION] ")


def authors_frames(error: BaseException, folder: str) -> list[traceback.FrameSummary]:
    """The frames that lie in the item's folder."""
    frames = list(traceback.extract_tb(error.__traceback__))
    if isinstance(error, SyntaxError) and error.filename:
        frames.append(traceback.FrameSummary(error.filename, error.lineno, "<module>"))
    if isinstance(error, (PySparkException, Py4JJavaError)):
        # A lazy error is raised far from its cause, whose place Spark or its worker may have noted.
        for file, line in re.findall(rf'({re.escape(folder)}[^\n"]*?\.py)(?::|", line )(\d+)', str(error)):
            if not any((frame.filename, frame.lineno) == (file, int(line)) for frame in frames):
                frames.append(traceback.FrameSummary(file, int(line), "Spark"))
    return [frame for frame in frames if frame.filename.startswith(folder + os.sep)]


def traceback_text(frames: list[traceback.FrameSummary], message: str, folder: str) -> str:
    """A traceback with the project's paths."""
    if not frames:
        return ""
    root = Path(folder).parents[1]
    lines = ["Traceback (most recent call last):"]
    for frame in frames[-MOST_FRAMES:]:
        path = os.path.relpath(frame.filename, root).replace(os.sep, "/")
        lines += [f'  File "{path}", line {frame.lineno}, in {frame.name}', f"    {frame.line}"]
    return "\n".join([*lines, message, ""])


def place_of(error: BaseException) -> dict[str, int] | None:
    """Where in its statement a SQL error is, in code points."""
    if not isinstance(error, PySparkException):
        return None
    for context in error.getQueryContext():
        if context.contextType().name == "SQL" and not context.objectType():
            return {"from": context.startIndex(), "to": context.stopIndex() + 1}
    return None
