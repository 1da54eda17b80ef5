"""The text of a Livy statement. A call of `selvedge_start` follows it, with the runner and the job as data."""

import base64
import gzip
import hashlib
import importlib
import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

OUR_PACKAGES = ("selvedge_livy", "selvedge_runner", "weaver")

selvedge_answers: dict[str, str] = {}


def selvedge_start(spark: object, marker: str, parcel: str, page_size: int) -> None:
    """Runs a job, keeps its answer in place of the last, and prints the first page of that."""
    sent = json.loads(gzip.decompress(base64.b64decode(parcel)))
    selvedge_answers.clear()
    answer = _import_runner(sent["sources"])(spark, sent["job"])
    selvedge_answers[marker] = base64.b64encode(gzip.compress(json.dumps(answer).encode(), 5)).decode()
    selvedge_page(marker, 0, page_size)


def selvedge_page(marker: str, offset: int, size: int) -> None:
    """Prints a part of the kept answer, between marks that show whether it arrived whole."""
    text = selvedge_answers[marker]
    print(marker, len(text), hashlib.sha256(text.encode()).hexdigest(), text[offset : offset + size], marker)


def _import_runner(sources: dict[str, str]) -> Callable[[object, object], object]:
    """The runner has a `weaver` of its own, so the real one is set aside until the import is over."""
    theirs = _take_modules()
    with tempfile.TemporaryDirectory() as folder:
        for path, text in sources.items():
            Path(folder, path).parent.mkdir(exist_ok=True)
            Path(folder, path).write_text(text, encoding="utf-8")
        sys.path.insert(0, folder)
        try:
            run_job: Callable[[object, object], object] = importlib.import_module("selvedge_livy.jobs").run_job
            return run_job
        finally:
            sys.path.remove(folder)
            sys.path_importer_cache.pop(folder, None)
            _take_modules()
            sys.modules.update(theirs)


def _take_modules() -> dict[str, ModuleType]:
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in OUR_PACKAGES}
