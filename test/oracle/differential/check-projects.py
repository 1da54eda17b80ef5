"""Answers each line of JSON, a project's text by path with null for a folder, with Weaver's verdict on it.

`weaver check` is `prepare_repository` and nothing else. That is called here directly, as it also gives the edges.
"""

import functools
import json
import sys
import tempfile
import warnings
from pathlib import Path

from weaver.build_bundle.workflow import prepare_repository
from weaver.declaration import repository as discovery
from weaver.locations import Location
from weaver.store import FilesystemStore

warnings.simplefilter("ignore")
if Path("/dev/shm").is_dir():
    tempfile.tempdir = "/dev/shm"

# Most files, and all of Weaver's own catalogue, are the same in every project. A parsed document is immutable.
discovery.read_source_document = functools.lru_cache(maxsize=500)(discovery.read_source_document)


def write(root, files):
    for name, text in files.items():
        path = root / name
        if text is None:
            path.mkdir(parents=True, exist_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())


def name_of(edge):
    """The Schema.Object by which the consumer knows what it reads."""
    if not edge.uses_shortcut:
        return edge.producer.object_id.qualified
    module = edge.reference.rpartition(".")[2]
    return module.replace("__", ".", 1) if "__" in module else edge.reference


def judge(files):
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), files)
        try:
            with prepare_repository(Location(folder), source_store=FilesystemStore()) as prepared:
                repository = prepared.repository
        except Exception as error:
            return {"refusal": f"{type(error).__name__}: {error}", "dependencies": {}}
    dependencies = {}
    for identity, source in repository.source_documents.items():
        if source.relative_path in files:
            edges = (edge for edge in repository.dependency_edges if edge.consumer == identity and edge.producer)
            dependencies[source.relative_path] = sorted({name_of(edge) for edge in edges})
    return {"refusal": None, "dependencies": dependencies}


for line in sys.stdin:
    print(json.dumps(judge(json.loads(line))), flush=True)
