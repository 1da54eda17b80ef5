"""Reads a JSON list of workspace configs' texts from stdin, and prints what the real Weaver makes of each, or null."""

import json
import sys
import tempfile
from pathlib import Path

import yaml
from weaver.config import load_workspace
from weaver.errors import WeaverError


def read(text, file):
    file.write_bytes(text.encode("utf-8"))
    try:
        workspace = load_workspace(file)
    except (WeaverError, yaml.YAMLError):
        return None
    return {
        "workspace": workspace.workspace,
        "catalogue": workspace.catalogue,
        "environment": workspace.environment and str(workspace.environment),
        "targets": {str(item): target.physical for item, target in workspace.targets.items()},
    }


with tempfile.TemporaryDirectory() as folder:
    print(json.dumps([read(text, Path(folder) / "config.yml") for text in json.load(sys.stdin)]))
