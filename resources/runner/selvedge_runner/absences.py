"""Notices code that looks for what only Fabric has, and would carry on as if there were nothing."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from unittest.mock import patch

from py4j.protocol import Py4JJavaError
from pyspark.errors.exceptions import captured
from pyspark.sql import Catalog

from .failures import is_absent_only_here
from .protocol import Job
from .signals import Unsupported
from .stage import Stage

_watched: list[Stage] = []


@contextmanager
def watching(stage: Stage, job: Job) -> Iterator[list[Exception]]:
    """Stops a look at files or tables that are not here. Gives each error that Spark raised, caught or not."""
    raised: list[Exception] = []
    convert, table_exists = captured.convert_exception, Catalog.tableExists

    def record(error: Py4JJavaError) -> Exception:
        raised.append(converted := convert(error))
        return converted

    def exists(catalog: Catalog, tableName: str, dbName: str | None = None) -> bool:
        if table_exists(catalog, tableName, dbName):
            return True
        name = (f"{dbName}.{tableName}" if dbName else tableName).replace("`", "")
        if name.count(".") > 1:
            raise Unsupported(f"The local Spark cannot tell whether {name} exists.")
        if is_absent_only_here(job, name):
            stage.table(name)
        return False

    _watched.append(stage)
    try:
        with patch.object(captured, "convert_exception", record), patch.object(Catalog, "tableExists", exists):
            yield raised
    finally:
        _watched.clear()


def _audit(event: str, arguments: tuple[object, ...]) -> None:
    if not _watched or event not in ("open", "os.listdir", "os.scandir", "pathlib.Path.glob", "pathlib.Path.rglob"):
        return
    target, *rest = arguments
    if not isinstance(target, (str, Path)):
        return
    if event == "open" and isinstance(rest[1], int) and rest[1] & os.O_CREAT:
        return
    pattern = str(rest[0]) if event == "pathlib.Path.glob" else ""
    fixed = takewhile(lambda part: not re.search(r"[*?\[]", part), Path(pattern).parts)
    _require_here(_watched[0], Path(os.path.normpath(Path(target, *fixed))))


def _require_here(stage: Stage, path: Path) -> None:
    if path.parts[1:3] == ("lakehouse", "default") and not path.exists():
        raise Unsupported(f"{path.as_posix()} is in OneLake, which the local Spark cannot reach.")
    files = stage.root / "Files"
    if not path.is_relative_to(files) or any(map(path.is_relative_to, stage.folder_paths())):
        return
    # What exists outside the Folders is the job's own work, but for the levels above them, which are incomplete.
    if not path.exists() or path == files or any(folder.parent == path for folder in stage.folder_paths()):
        place = path.relative_to(stage.root).as_posix()
        raise Unsupported(f"The Lakehouse's {place} is not here, as it is in no Folder that this reads.")


sys.addaudithook(_audit)
