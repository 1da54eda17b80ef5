"""The Lakehouse that the running document belongs to."""

from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from selvedge_runner.frames import quoted
from selvedge_runner.signals import Unsupported
from selvedge_runner.stage import current_stage


@dataclass(frozen=True)
class Lakehouse:
    name: str
    spark_root: str

    def __post_init__(self) -> None:
        if self.spark_root != current_stage().root.as_posix():
            raise Unsupported(f"The Lakehouse {self.name} is on Fabric. Read it through a shortcut.")

    def files_root(self) -> str:
        return f"{self.spark_root}/Files"

    def folder_path(self, schema: str, name: str) -> Path:
        return current_stage().folder(f"{schema}.{name}")

    def folder_spark_path(self, schema: str, name: str) -> str:
        return self.folder_path(schema, name).as_posix()

    def qualify(self, schema: str, name: str) -> str:
        return current_stage().spark_name(f"{schema}.{name}")

    def qualified_schema(self, schema: str) -> str:
        return quoted(schema)

    def table_path(self, schema: str, name: str) -> NoReturn:
        raise Unsupported("lakehouse.table_path() leads to Delta files, which a sample lacks. Use dataframe().")

    def files_store(self) -> NoReturn:
        raise Unsupported("lakehouse.files_store() needs OneLake.")

    @property
    def location(self) -> NoReturn:
        raise Unsupported("lakehouse.location needs OneLake.")

    @property
    def destination(self) -> NoReturn:
        raise Unsupported("lakehouse.destination needs a workspace.")

    @property
    def store(self) -> None:
        return None


def default_lakehouse(spark: object) -> Lakehouse:
    stage = current_stage()
    return Lakehouse(stage.item_id.partition("/")[2], stage.root.as_posix())
