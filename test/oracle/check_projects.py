"""Reads a JSON list of projects (path to text; null for a folder) and prints Weaver's verdict on each."""

import json
import sys
import tempfile
from pathlib import Path

from weaver.declaration.repository import parse_item_repository
from weaver.locations import Location


def write(root, files):
    for name, text in files.items():
        path = root / name
        if text is None:
            path.mkdir(parents=True, exist_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())


def judge(files):
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), files)
        try:
            repository = parse_item_repository(Location(folder))
        except Exception as error:
            return {"refusal": f"{type(error).__name__}: {error}", "dependencies": {}}
    dependencies = {}
    for identity, source in repository.source_documents.items():
        if source.relative_path in files and source.language in ("sql", "spark_sql"):
            edges = (edge for edge in repository.dependency_edges if edge.consumer == identity and edge.producer)
            dependencies[source.relative_path] = sorted({edge.reference for edge in edges})
    return {"refusal": None, "dependencies": dependencies}


json.dump([judge(files) for files in json.load(sys.stdin)], sys.stdout)
