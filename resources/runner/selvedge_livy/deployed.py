"""Has the Environment's own Weaver construct a Python check, among the modules that the last Build deployed."""

import importlib
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from pyspark.sql import SparkSession

from .protocol import Program

DEPLOYED = "_/Load"
OLDEST_WEAVER = (0, 10)


class NoWeaver(Exception):
    """The session cannot import a Weaver that we know how to call."""


@contextmanager
def constructed(spark: SparkSession, program: Program, folder: Path) -> Iterator[object]:
    """The check's object, whose modules last as long as the context. `folder` is filled with them."""
    weaver, runtime = _import_weaver("weaver"), _import_weaver("weaver.runtime.python_context")
    if tuple(map(int, re.findall(r"\d+", weaver.__version__))) < OLDEST_WEAVER:
        raise NoWeaver(f"it has version {weaver.__version__}")
    place = program["lakehouse"]
    lakehouse = weaver.Lakehouse(
        name=place["name"],
        spark_root=f"abfss://{place['workspaceId']}@onelake.dfs.fabric.microsoft.com/{place['id']}",
        destination=_import_weaver("weaver.spark").FabricSparkTarget(place["workspaceName"], place["name"]),
    )
    name = Path(program["path"]).stem
    try:
        _lay_out(Path(lakehouse.files_root(), DEPLOYED), program["texts"], folder)
        with runtime.RuntimeScope() as scope:
            context = scope.context_for(
                logical_item=program["itemId"], physical_target=place["id"], runtime_root=folder
            )
            yield getattr(_import_check(runtime, context, program["path"], name), name)(spark, lakehouse=lakehouse)
    finally:
        # A mount that is kept goes on listing what a later Build has removed.
        _import_weaver("weaver.lakehouse").release_mounts()


def _import_weaver(name: str) -> ModuleType:
    """An import statement would give the runner's imitation."""
    try:
        return importlib.import_module(name)
    except ImportError as error:
        raise NoWeaver(str(error)) from error


def _import_check(runtime: ModuleType, context: object, path: str, name: str) -> object:
    """Weaver wraps a fault of the author's in a message about a deployed module, which this is not."""
    try:
        return runtime.import_deployed_module(context, path, expected=name, node_id=name)
    except Exception as error:
        raise (error.__cause__ or error) from None


def _lay_out(deployed: Path, texts: dict[str, str], folder: Path) -> None:
    """Writes the texts first and links the rest, so that nothing is ever written through a link."""
    for path, text in texts.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8", newline="")
    for source in (Path(parent, name) for parent, _, names in os.walk(deployed) for name in names):
        link = folder / source.relative_to(deployed)
        if not link.exists():
            link.parent.mkdir(parents=True, exist_ok=True)
            try:
                link.symlink_to(source)
            except OSError:
                shutil.copyfile(source, link)
