"""What a first load would make of the value that a Table's or Folder's `read()` returns."""

import re
import shutil
from pathlib import PurePosixPath

from pyspark.errors import AnalysisException
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F
from weaver.errors import LoadError
from weaver.objects import StagingFolder

from .files import is_claimed, list_files
from .frames import by_position
from .protocol import Contract, Field


def table_rows(spark: SparkSession, returned: object, contract: Contract) -> DataFrame:
    """The rows in the declared Schema. Deletes find nothing to delete in a table that starts empty."""
    if isinstance(returned, tuple) and not contract["isIncremental"]:
        raise LoadError("read() returned a pair, which needs Incremental: true. Declare that, or return only the rows.")
    rows, deletes = _split(returned, contract)
    if deletes is not None:
        _require_deleted_keys(deletes, contract["primaryKey"])
    schema = contract["schema"]
    if rows is None:
        rows = spark.range(0).select(*(F.lit(None).alias(field["name"]) for field in schema or []))
    if not isinstance(rows, DataFrame):
        raise LoadError(f"read() returned {type(rows).__name__}. Return a Spark DataFrame.")
    identity = contract["identity"]
    if identity is not None and identity.lower() in map(str.lower, rows.columns):
        raise LoadError(f"The rows have {identity}, which is the Identity column that the load fills. Leave it out.")
    if schema is None:
        return rows
    return by_position(rows).select(*(_loaded(rows, field).alias(field["name"]) for field in schema))


def publish_folder(returned: object, staging: StagingFolder, contract: Contract, output: str) -> int:
    """Moves the staged files to `output`, and counts them."""
    staged, deletes = _split(returned, contract)
    if staged is not None and staged is not staging:
        raise LoadError(f"read() returned {type(staged).__name__}. Return self.staging_folder().")
    # Hadoop writes these beside each file on a local disk, and not on OneLake.
    for checksum in list_files(staging.path, ["**/.*.crc"]):
        checksum.unlink()
    names = [path.relative_to(staging.path).as_posix() for path in list_files(staging.path)]
    if staged is None and deletes is None:
        shutil.rmtree(staging.path)
        staging.path.mkdir()
        names = []
    for name in names:
        if name.startswith("_changes/"):
            raise LoadError(f"{name} is in _changes/, which Weaver keeps for its own records. Stage it elsewhere.")
        if not is_claimed(name, contract["fileKeys"]):
            keys = ", ".join(contract["fileKeys"])
            raise LoadError(f"{name} does not match the File key ({keys}). Widen the key, or do not stage the file.")
    if deletes:
        _require_deleted_files(deletes, names, contract)
    shutil.move(staging.path, output)
    return len(names)


def _split(returned: object, contract: Contract) -> tuple[object, object]:
    values = returned if isinstance(returned, tuple) else (returned, None)
    if len(values) != 2:
        raise LoadError(f"read() returned {len(values)} values. Return the data, or the data and what to delete.")
    if values[0] is None and not contract["isIncremental"]:
        raise LoadError(f"read() returned None, which only an incremental {contract['kind']} may. Return its data.")
    return values[0], values[1]


def _require_deleted_keys(deletes: object, key: list[str]) -> None:
    if not key:
        raise LoadError("read() returned rows to delete, which needs a Primary key. Declare one.")
    if not isinstance(deletes, DataFrame) or not set(key) <= set(deletes.columns):
        raise LoadError(f"The rows to delete must be a DataFrame with the Primary key's columns: {', '.join(key)}.")


def _require_deleted_files(deletes: object, staged: list[str], contract: Contract) -> None:
    if not contract["isIncremental"]:
        raise LoadError("read() returned files to delete, which needs Incremental: true.")
    if isinstance(deletes, (str, bytes)) or not hasattr(deletes, "__iter__"):
        raise LoadError("The files to delete must be a list of names.")
    for name in deletes:
        is_exact = isinstance(name, str) and not re.search(r"^/|/$|[\\*?\[\]]|^\s*$|^_changes/", name)
        if not is_exact or ".." in PurePosixPath(name).parts or not is_claimed(name, contract["fileKeys"]):
            raise LoadError(f"{name!r} cannot be deleted. Name one file in the Folder that matches its File key.")
        if name in staged:
            raise LoadError(f"{name} is staged and also to be deleted. Choose one.")


def _loaded(rows: DataFrame, field: Field) -> Column:
    """A load refuses a value that does not fit, where a plain cast would make it NULL or cut it short."""
    name, declared = field["name"], field["type"]
    if name not in rows.columns:
        raise LoadError(f"Schema declares {name}, which is not among the columns returned: {', '.join(rows.columns)}.")
    if [column.lower() for column in rows.columns].count(name.lower()) > 1:
        raise LoadError(f"The rows have more than one column called {name}. Keep one.")
    position = rows.columns.index(name)
    value = F.col(f"c{position}")
    sized = re.fullmatch(r"(var)?char\((\d+)\)", declared)
    cast = value.try_cast("string" if sized else declared)
    try:
        by_position(rows).select(cast)
    except AnalysisException:
        found = rows.schema[position].dataType.simpleString()
        raise LoadError(
            f"{name} is {found}, which cannot be loaded as {declared}. Convert it, or change Schema."
        ) from None
    misfit = value.isNotNull() & cast.isNull()
    if sized:
        length = int(sized[2])
        misfit = F.length(F.rtrim(cast)) > length
        cast = F.substring(cast, 1, length) if sized[1] else F.rpad(cast, length, " ")
    shown = F.substring(value.cast("string"), 1, 80)
    problem = F.concat(F.lit(f"{name} has the value '"), shown, F.lit(f"', which does not fit {declared} in Schema."))
    return F.when(misfit, F.raise_error(problem)).otherwise(cast)
