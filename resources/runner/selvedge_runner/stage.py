"""The Lakehouse that one job sees: its inputs, laid out in a folder that goes when the job ends."""

import os
import shutil
from datetime import UTC, datetime
from pathlib import Path

from pyspark.sql import DataFrame, SparkSession

from .frames import quoted
from .protocol import Job, TableInput
from .signals import InputGone, Needs


class Stage:
    def __init__(self, spark: SparkSession, job: Job, folder: Path) -> None:
        self.spark = spark
        self.item_id = job["itemId"]
        self.contract = job["contract"]
        self.root = folder / "lakehouse"
        self.loaded_at = datetime.fromisoformat(job["now"][:19]).replace(tzinfo=UTC)
        self._tables = {table["name"].lower(): table for table in job["tables"]}
        self._folders = {entry["name"] for entry in job["folders"]}
        (self.root / "Files").mkdir(parents=True)
        try:
            for table in job["tables"]:
                self._lay_table(table)
            for entry in job["folders"]:
                shutil.copytree(entry["directory"], self._folder_path(entry["name"]))
        except FileNotFoundError as error:
            raise InputGone from error

    def table(self, name: str) -> TableInput:
        if name.lower() not in self._tables:
            raise Needs("table", name.split(".", 1))
        return self._tables[name.lower()]

    def spark_name(self, name: str) -> str:
        return ".".join(map(quoted, self.table(name)["sparkName"]))

    def frame(self, name: str) -> DataFrame:
        """Every column of a table. As when it is read by path, the columns have no qualifier."""
        frame = self.spark.table(self.spark_name(name))
        return frame.toDF(*frame.columns)

    def folder(self, name: str) -> Path:
        """The Folder that is being run is empty, as before its first load."""
        path = self._folder_path(name)
        if self.is_running("Folder", name):
            path.mkdir(parents=True, exist_ok=True)
        elif name not in self._folders:
            raise Needs("folder", name.split(".", 1))
        return path

    def folder_paths(self) -> list[Path]:
        """Where the job's Folders are, with its own if it is one."""
        own = [self.contract["name"]] if self.contract["kind"] == "Folder" else []
        return [self._folder_path(name) for name in (*self._folders, *own)]

    def is_running(self, kind: str, name: str) -> bool:
        return (self.contract["kind"], self.contract["name"]) == (kind, name)

    def _folder_path(self, name: str) -> Path:
        return self.root.joinpath("Files", *name.split(".", 1))

    def _lay_table(self, table: TableInput) -> None:
        """Spark gets a folder of its own, so that an INSERT cannot reach the cache."""
        database, name = table["sparkName"]
        directory = self.root / "Tables" / database / name
        directory.mkdir(parents=True)
        if table["file"] is not None:
            try:
                os.link(table["file"], directory / "rows.parquet")
            except OSError:
                shutil.copyfile(table["file"], directory / "rows.parquet")
        columns = ", ".join(f"{quoted(column['name'])} {column['type']}" for column in table["columns"])
        location = directory.as_posix().replace("'", "\\'")
        self.spark.sql(f"create database if not exists {quoted(database)}")
        self.spark.sql(
            f"create table {quoted(database)}.{quoted(name)} ({columns}) using parquet location '{location}'"
        )


_current: Stage | None = None


def set_stage(stage: Stage | None) -> None:
    global _current
    _current = stage


def current_stage() -> Stage:
    if _current is None:
        raise RuntimeError("A Weaver object can be used only on the driver, while its job runs.")
    return _current
