"""An item's modules as Weaver deploys them, importable for the length of one job."""

import importlib
import linecache
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from pyspark import cloudpickle
from weaver import SparkSqlTable
from weaver.shortcuts import FolderShortcut, SchemaShortcut, TableShortcut

from .protocol import Program, ShortcutEntry

PACKAGES = ("Tables", "Files", "lib", "assumptions", "tests")


def class_name(name: str) -> str:
    return name.replace(".", "__")


def may_exist(program: Program, name: str) -> bool:
    """Whether Fabric may have a table of this two-part name. In the item's own schemas, only what it declares does."""
    files = Path(program["itemFolder"], "Tables").glob("*.py")
    shortcuts = [entry["name"] for entry in program["shortcuts"] if entry["type"] == "table"]
    python = [file.stem.replace("__", ".") for file in files]
    declared = {other.lower() for other in (*program["sqlTables"], *program["withoutModule"], *shortcuts, *python)}
    schemas = {"global_temp", *(other.partition(".")[0] for other in declared)}
    return name.lower() in declared or name.lower().partition(".")[0] not in schemas


class _Source(SourceFileLoader):
    """Never uses bytecode, which can outlive an edit made within a second."""

    def __init__(self, name: str, path: str, text: str | None = None) -> None:
        super().__init__(name, path)
        self._text = text

    def get_code(self, fullname: str) -> CodeType:
        source = self.get_data(self.path) if self._text is None else self._text
        return compile(source, self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        # Spark's workers cannot import the project, so a UDF has to take its code along.
        cloudpickle.register_pickle_by_value(module)  # type: ignore[no-untyped-call]
        super().exec_module(module)


class _Generated(Loader):
    def __init__(self, members: dict[str, object]) -> None:
        self._members = members

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(self._members)


class ItemModules(MetaPathFinder):
    def __init__(self, program: Program) -> None:
        self._program = program
        self._folder = Path(program["itemFolder"])
        self._text = program["text"].removeprefix("\ufeff")
        self._main = ".".join(Path(program["file"]).relative_to(self._folder).with_suffix("").parts)
        self.files: list[str] = []

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name == "shortcuts":
            members = {class_name(entry["name"]): _shortcut(entry) for entry in self._program["shortcuts"]}
            return ModuleSpec(name, _Generated(members))
        if name == self._main:
            return self._source(name, self._program["file"], self._text)
        package, _, rest = name.partition(".")
        if package not in PACKAGES:
            return None
        if package == "Tables" and rest in map(class_name, self._program["sqlTables"]):
            return ModuleSpec(name, _Generated({rest: type(rest, (SparkSqlTable,), {})}))
        if package == "Tables" and rest in map(class_name, self._program["withoutModule"]):
            raise ImportError(
                f"Weaver deploys no module for {rest}, as it is a View or has no load procedure. "
                "Read it with self.spark.table(self.lakehouse.qualify(schema, name))."
            )
        found = PathFinder.find_spec(name, path if rest else [str(self._folder)])
        if found is not None and isinstance(found.loader, SourceFileLoader):
            return self._source(name, found.loader.path)
        if rest:
            return found
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(self._folder / name)]
        return spec

    def import_main(self) -> ModuleType:
        file = self._program["file"]
        lines = self._text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        linecache.cache[file] = (len(self._text), None, [line + "\n" for line in lines], file)
        return importlib.import_module(self._main)

    def _source(self, name: str, file: str, text: str | None = None) -> ModuleSpec | None:
        self.files.append(file)
        return spec_from_file_location(name, file, loader=_Source(name, file, text))


@contextmanager
def item_modules(program: Program) -> Iterator[ItemModules]:
    """Makes the item importable, and then forgets it and what it did to the path and the environment."""
    finder = ItemModules(program)
    path, environment = list(sys.path), dict(os.environ)
    importlib.invalidate_caches()
    linecache.clearcache()
    sys.meta_path.insert(0, finder)
    try:
        yield finder
    finally:
        sys.meta_path.remove(finder)
        for name, module in list(sys.modules.items()):
            is_in_item = str(getattr(module, "__dict__", {}).get("__file__")).startswith(program["itemFolder"])
            if is_in_item or name.partition(".")[0] in (*PACKAGES, "shortcuts"):
                del sys.modules[name]
        sys.path[:] = path
        if os.environ != environment:
            os.environ.clear()
            os.environ.update(environment)


def _shortcut(entry: ShortcutEntry) -> object:
    schema, _, name = entry["name"].partition(".")
    if entry["type"] == "schema":
        return SchemaShortcut(schema)
    return (FolderShortcut if entry["type"] == "folder" else TableShortcut)(schema, name, entry["source"])
