"""The classes that authored code extends."""

from __future__ import annotations

import tempfile
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NoReturn

from pyspark.sql import DataFrame, SparkSession, Window
from pyspark.sql import functions as F
from selvedge_runner.files import list_files
from selvedge_runner.frames import quoted
from selvedge_runner.signals import Unsupported
from selvedge_runner.stage import current_stage

from .comparison import REPORT_COLUMNS, differences
from .errors import LoadError
from .history import NEVER_LOADED, added_since, require_aware
from .lakehouse import Lakehouse, default_lakehouse

AUDIT_COLUMNS = ("row_insert_datetime", "row_update_datetime", "row_delete_datetime")


class WeaverObject:
    def __init__(
        self, spark: SparkSession | WeaverObject, *, lakehouse: Lakehouse | None = None, catalogue: object = None
    ) -> None:
        if spark is None:
            raise LoadError(f"{type(self).__name__} needs a session. Write {type(self).__name__}(self).")
        if lakehouse is not None and not isinstance(lakehouse, Lakehouse):
            raise LoadError(f"lakehouse must be a Lakehouse, such as self.lakehouse, and not {lakehouse!r}.")
        self.spark: SparkSession = spark.spark if isinstance(spark, WeaverObject) else spark
        self.lakehouse = lakehouse or default_lakehouse(self.spark)
        self.spark_root = self.lakehouse.spark_root

    @property
    def identity(self) -> tuple[str, str]:
        schema, _, name = type(self).__name__.rpartition("__")
        if not schema or not name:
            raise LoadError(f"The class {type(self).__name__} must be named Schema__Object.")
        return schema, name

    @property
    def object_id(self) -> str:
        return ".".join(self.identity)

    @property
    def installed(self) -> NoReturn:
        raise Unsupported("installed needs Weaver's catalogue.")

    def with_catalogue(self, catalogue: object, identity: object = None) -> NoReturn:
        raise Unsupported("with_catalogue() needs Weaver's catalogue.")

    def bookmark(self) -> datetime:
        """What is being run has never been loaded, and all that it reads has just been."""
        stage = current_stage()
        is_running = stage.contract["name"] == self.object_id and isinstance(self, Folder) == (
            stage.contract["kind"] == "Folder"
        )
        return NEVER_LOADED if is_running else stage.loaded_at

    def read(self) -> object:
        raise NotImplementedError(f"{type(self).__name__} needs a read() method.")


@dataclass(frozen=True)
class StagingFolder:
    path: Path

    def __enter__(self) -> StagingFolder:
        return self

    def __exit__(self, *raised: object) -> None:
        return None


class Folder(WeaverObject):
    _staging: StagingFolder | None = None

    def path(self) -> Path:
        return self.lakehouse.folder_path(*self.identity)

    def spark_path(self) -> str:
        return self.lakehouse.folder_spark_path(*self.identity)

    def current_files(self, *patterns: str) -> list[Path]:
        return list_files(self.path(), patterns)

    def files_since(self, bookmark: datetime) -> dict[Path, datetime]:
        return added_since(self.path(), bookmark)

    def latest_files(self) -> dict[Path, datetime]:
        return added_since(self.path(), NEVER_LOADED)

    def deleted_since(self, bookmark: datetime) -> dict[Path, datetime]:
        require_aware(bookmark)
        return {}

    def staging_folder(self) -> StagingFolder:
        if self._staging is None:
            self._staging = StagingFolder(Path(tempfile.mkdtemp(prefix="staging-", dir=current_stage().root)))
        return self._staging

    def load(self, fault_tolerant: bool = False, reload: bool = False) -> NoReturn:
        raise Unsupported("load() writes to a workspace.")


class Table(WeaverObject):
    def columns(self) -> tuple[str, ...]:
        return tuple(current_stage().table(self.object_id)["businessColumns"])

    def primary_key_columns(self) -> tuple[str, ...]:
        return tuple(current_stage().table(self.object_id)["primaryKey"])

    def dataframe(self, row_audit_columns: bool = False) -> DataFrame:
        stage = current_stage()
        names = [*stage.table(self.object_id)["businessColumns"], *(AUDIT_COLUMNS if row_audit_columns else ())]
        return stage.frame(self.object_id).select(*map(quoted, names))

    def empty_dataframe(self, row_audit_columns: bool = False) -> DataFrame:
        return self.dataframe(row_audit_columns=row_audit_columns).limit(0)

    def load(
        self, fault_tolerant: bool = False, ignore_stability_threshold: bool = False, reload: bool = False
    ) -> NoReturn:
        raise Unsupported("load() writes to a workspace.")


class View(WeaverObject):
    def dataframe(self) -> DataFrame:
        return self.spark.table(self.lakehouse.qualify(*self.identity))


class _Validation(WeaverObject):
    def run(self) -> NoReturn:
        raise Unsupported("run() writes to Weaver's catalogue. Use read().")


class Assumption(_Validation):
    pass


class Test(_Validation):
    def __init_subclass__(cls) -> None:
        if "read" in vars(cls):
            raise LoadError(f"{cls.__name__} is a Test, so it has expected() and actual(), and no read() of its own.")

    def expected(self) -> DataFrame:
        raise NotImplementedError(f"{type(self).__name__} needs an expected() method.")

    def actual(self) -> DataFrame:
        raise NotImplementedError(f"{type(self).__name__} needs an actual() method.")

    def read(self) -> DataFrame:
        stage = current_stage()
        if not stage.is_running("Test", self.object_id):
            raise Unsupported(f"read() of another Test, {self.object_id}, has no local imitation.")
        key = stage.contract["primaryKey"]
        rows = differences(self.expected(), self.actual(), key, ("expected", "actual"))
        order = [F.col(quoted(name)) for name in key] or [F.monotonically_increasing_id()]
        side, *names = map(quoted, rows.columns)
        return rows.select(side, F.dense_rank().over(Window.orderBy(*order)).alias(REPORT_COLUMNS[1]), *names)


class _Compiled:
    """Weaver generates these classes from .sql files."""

    sql = ""

    def _refuse(self) -> NoReturn:
        raise Unsupported(f"Running the SQL of {type(self).__name__} from Python has no local imitation.")


class SparkSqlTable(_Compiled, Table):
    def read(self) -> NoReturn:
        self._refuse()


class SparkSqlAssumption(_Compiled, Assumption):
    def read(self) -> NoReturn:
        self._refuse()


class SparkSqlTest(_Compiled, Test):
    def expected(self) -> NoReturn:
        self._refuse()

    def actual(self) -> NoReturn:
        self._refuse()
