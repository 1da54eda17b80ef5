"""Prints what Weaver's own parser reads in each file that stdin lists, as JSON."""

import json
import sys
from pathlib import Path

from weaver.declaration.source import read_source_document


def read(root, path, item_type):
    header = read_source_document(path, (root / path).read_bytes(), item_type).document
    return {
        "name": header.qualified,
        "description": header.description.literal,
        "dependencies": [str(each) for each in header.dependencies] if header.declares_dependencies else None,
        "notes": header.notes,
        "revisionNotes": [{"date": each.date, "text": each.note} for each in header.revision_notes],
    }


print(json.dumps([read(Path(sys.argv[1]), path, item_type) for path, item_type in json.load(sys.stdin)]))
