"""What `from shortcuts import Name` gives, and the readers that calling it gives."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NoReturn

from pyspark.sql import DataFrame, SparkSession
from selvedge_runner.files import list_files
from selvedge_runner.stage import current_stage

from .errors import LoadError
from .history import NEVER_LOADED, added_since, require_aware
from .lakehouse import Lakehouse
from .objects import WeaverObject


@dataclass(frozen=True)
class Shortcut:
    shortcut_type: str
    target_type: str
    target: str
    workspace: str | None = None

    def __call__(self, owner: WeaverObject) -> NoReturn:
        raise LoadError("A Shortcut only declares. To read it, write from shortcuts import Name.")


class _Reader:
    def __init__(self, owner: WeaverObject, schema: str, name: str = "", source: str | None = None) -> None:
        self._owner = owner
        self._schema = schema
        self._name = name
        self._source = source

    @property
    def spark(self) -> SparkSession:
        return self._owner.spark

    @property
    def lakehouse(self) -> Lakehouse:
        return self._owner.lakehouse

    def bookmark(self) -> datetime:
        self._require_logical()
        return current_stage().loaded_at

    def _require_logical(self) -> None:
        if self._source is None:
            raise LoadError("Weaver keeps no history for the target of a physical shortcut. Make it logical.")


class _TableReader(_Reader):
    def dataframe(self) -> DataFrame:
        return current_stage().frame(f"{self._schema}.{self._name}")

    def empty_dataframe(self) -> DataFrame:
        return self.dataframe().limit(0)


class _FolderReader(_Reader):
    def path(self) -> Path:
        return self.lakehouse.folder_path(self._schema, self._name)

    def spark_path(self) -> str:
        return self.lakehouse.folder_spark_path(self._schema, self._name)

    def current_files(self, *patterns: str) -> list[Path]:
        return list_files(self.path(), patterns)

    def files_since(self, bookmark: datetime) -> dict[Path, datetime]:
        self._require_logical()
        return added_since(self.path(), bookmark)

    def latest_files(self) -> dict[Path, datetime]:
        return self.files_since(NEVER_LOADED)

    def deleted_since(self, bookmark: datetime) -> dict[Path, datetime]:
        self._require_logical()
        require_aware(bookmark)
        return {}


class _SchemaReader(_Reader):
    def table(self, name: str) -> _TableReader:
        if not isinstance(name, str) or not name.strip():
            raise LoadError("table() needs the name of a table in the shortcut's schema.")
        return _TableReader(self._owner, self._schema, name)

    def __getattr__(self, name: str) -> _TableReader:
        if name.startswith("_"):
            raise AttributeError(name)
        return self.table(name)


@dataclass(frozen=True)
class TableShortcut:
    schema: str
    object: str
    source: str | None = None

    def __call__(self, owner: WeaverObject) -> _TableReader:
        return _TableReader(owner, self.schema, self.object, self.source)


@dataclass(frozen=True)
class FolderShortcut:
    schema: str
    object: str
    source: str | None = None

    def __call__(self, owner: WeaverObject) -> _FolderReader:
        return _FolderReader(owner, self.schema, self.object, self.source)


@dataclass(frozen=True)
class SchemaShortcut:
    schema: str

    def __call__(self, owner: WeaverObject) -> _SchemaReader:
        return _SchemaReader(owner, self.schema)
