"""Prints the catalogue rows that Weaver would publish for a project, and what a Build would rebuild. All offline.

Usage: project-catalogue.py PROJECT [EDITED_PROJECT]
"""

import json
import sys
from types import SimpleNamespace

from weaver.build_bundle.incremental import declared_signatures, select_build
from weaver.build_bundle.planner import _selectable
from weaver.build_bundle.runtime_tables import runtime_state_establishment
from weaver.catalogue import tables
from weaver.catalogue.projection import project_item_catalogue, project_shortcut_registry
from weaver.declaration.model import WeaverItemId, WeaverRepository
from weaver.declaration.repository import parse_item_repository
from weaver.locations import Location

DECLARED = (tables.TEST_DICTIONARY, tables.REGISTRY, tables.DEPENDENCY)


def items_of(repository: WeaverRepository) -> dict[WeaverItemId, None]:
    return {item.identity: None for item in repository.items if item.identity.item_type != "Report"}


def published_rows(repository: WeaverRepository) -> dict[str, list[dict[str, object]]]:
    rows: dict[str, list[dict[str, object]]] = {table.name: [] for table in DECLARED}
    for item in items_of(repository):
        documents, shortcuts, artefacts, validations = _selectable(repository, {item: None})
        # A model's own rows need a deployed model.
        is_model = item.item_type == "SemanticModel"
        retained = validations if is_model else documents | shortcuts | artefacts | validations
        projection = project_item_catalogue(repository, item=item, retained=retained)
        pointers = project_shortcut_registry(
            repository, item=item, retained=retained, target_kind=item.item_type.lower()
        )
        for table in DECLARED:
            for row in (*projection.for_table(table), *(pointers if table is tables.REGISTRY else ())):
                columns = [column for column in table.columns if column.name in row]
                rows[table.name].append({column.public_name: column.to_public(row[column.name]) for column in columns})
    return rows


def rebuild(before: WeaverRepository, after: WeaverRepository) -> dict[str, list[str]]:
    items = {item: None for item in items_of(after) if item.item_type != "SemanticModel"}
    selected = set().union(*_selectable(after, items)[:3])
    signatures = declared_signatures(before, set().union(*_selectable(before, items)[:3]))
    registered = {key: SimpleNamespace(signature=value, object_role="data") for key, value in signatures.items()}
    inventory = SimpleNamespace(physical_type=lambda identity: "table" if identity in registered else None)
    selection = select_build(after, registered, selected=selected, inventories=dict.fromkeys(items, inventory))
    states = runtime_state_establishment(after, items=tuple(items), selected_for_build=selection.selected_for_build)
    pending = [row for state in states if state.table == "TestStatus" for row in state.rows]
    built = [identity for identity in selection.selected_for_build if identity.shape not in ("file", "procedure")]
    return {
        "rebuilt": sorted(map(str, built)),
        "prohibited": sorted(map(str, selection.prohibited)),
        "pending": sorted("{item_type}/{item_name}/{schema_name}.{object_name}".format(**row) for row in pending),
    }


def main() -> None:
    first, *others = (parse_item_repository(Location(folder)) for folder in sys.argv[1:])
    every = (*DECLARED, tables.TEST_STATUS, tables.LOG)
    answer = {
        "columns": {table.name: table.public_columns for table in every},
        "rows": published_rows(first),
        "rebuilds": [rebuild(first, other) for other in others],
    }
    json.dump(answer, sys.stdout)


main()
