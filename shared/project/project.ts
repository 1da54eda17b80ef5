import { itemIdOf } from "../document/identity.ts";
import { checkFile } from "./check-file.ts";
import { checkItem, type CheckedItem } from "./checked-item.ts";
import { analyseEntry } from "./files/analyse-entry.ts";
import type { FileFacts, ProjectTools } from "./files/file-facts.ts";
import { indexItem, type ItemIndex, type ItemLookup } from "./item-index.ts";
import { isSkipped, placeOf } from "./layout.ts";
import type { Inspection, Item, Project, ProjectEntry, Relation } from "./model.ts";
import { compareText, listReferenceTargets, listRelations } from "./relations.ts";
import { checkItems } from "./rules/items.ts";

/** Files outside every item are kept together, as an item with this id and no definition. */
const NO_ITEM = "";

interface State {
  readonly tools: ProjectTools;
  readonly indexes: ReadonlyMap<string, ItemIndex>;
  readonly checked: ReadonlyMap<string, CheckedItem>;
}

/** Checks a folder's entries. Each file is analysed once, and again only when an update changes it. */
export function createProject(entries: readonly ProjectEntry[], tools: ProjectTools): Project {
  return present(advance({ tools, indexes: new Map(), checked: new Map() }, entries, []));
}

function present(state: State): Project {
  const { indexes, checked } = state;
  const ordered = [...indexes.values()].toSorted((a, b) => compareText(a.id, b.id));
  const outcomes = ordered.flatMap((index) => checked.get(index.id) ?? []);
  const itemProblems = checkItems(ordered);
  const relations = new Map<string, readonly Relation[]>();

  function relationsOf(itemId: string): readonly Relation[] {
    const index = indexes.get(itemId);
    if (!index) return [];
    const found = relations.get(itemId) ?? listRelations(index, [...(checked.get(itemId)?.documents.values() ?? [])]);
    relations.set(itemId, found);
    return found;
  }

  return {
    items: ordered.flatMap(describeItem),
    documents: outcomes.flatMap((outcome) => [...outcome.documents.values()]),
    problems: [...itemProblems, ...outcomes.flatMap((outcome) => outcome.problems)].toSorted((a, b) =>
      compareText(a.path, b.path),
    ),
    documentAt: (path) => checked.get(placeOf(path, false).owner?.id ?? NO_ITEM)?.documents.get(path),
    relationsOf,
    relationById: (id) => relationsOf(itemIdOf(id)).find((relation) => relation.id === id),
    referenceTargetsOf: (itemId) => listReferenceTargets(itemId, ordered, (id) => indexes.get(id)),
    inspect: (path, text) => inspect(state, path, text),
    update: (changed, removed) => present(advance(state, changed, removed)),
  };
}

function describeItem({ definitions: [owner] }: ItemIndex): Item[] {
  if (!owner) return [];
  const { id, type, name, home } = owner;
  return [{ id, type, name, assumptionsFolder: home === id ? `${id}/assumptions` : `${home}/assumptions/${name}` }];
}

function inspect({ tools, indexes }: State, path: string, text: string): Inspection {
  if (isSkipped(path)) return { document: null, problems: [] };
  const file = analyseEntry({ kind: "text", path, text }, tools);
  const itemId = file.owner?.id ?? NO_ITEM;
  const item = indexItem(itemId, [...(indexes.get(itemId)?.files.filter((other) => other.path !== path) ?? []), file]);
  const lookup: ItemLookup = (id) => (id === itemId ? item : indexes.get(id));
  return checkFile(file, item, lookup);
}

/** Removals apply first, so a path may be in both lists. An item that neither touches keeps its index. */
function advance(state: State, changed: readonly ProjectEntry[], removed: readonly string[]): State {
  const touched = new Map<string, Map<string, FileFacts>>();
  function filesOf(itemId: string): Map<string, FileFacts> {
    const files = touched.get(itemId) ?? new Map(state.indexes.get(itemId)?.files.map((file) => [file.path, file]));
    touched.set(itemId, files);
    return files;
  }

  const displaced = new Map<string, FileFacts>();
  for (const file of filesAtOrBelow(state, removed)) {
    filesOf(file.owner?.id ?? NO_ITEM).delete(file.path);
    displaced.set(file.path, file);
  }
  for (const entry of changed.filter(({ path }) => !isSkipped(path))) {
    const before = displaced.get(entry.path);
    const file = entry.kind === "text" && before?.text === entry.text ? before : analyseEntry(entry, state.tools);
    if (file.owner || file.findings.length > 0) filesOf(file.owner?.id ?? NO_ITEM).set(file.path, file);
    else filesOf(NO_ITEM).delete(file.path);
  }

  const indexes = new Map(state.indexes);
  for (const [id, files] of touched) {
    if (files.size === 0) indexes.delete(id);
    else
      indexes.set(
        id,
        indexItem(
          id,
          [...files.values()].toSorted((a, b) => compareText(a.path, b.path)),
        ),
      );
  }
  const lookup: ItemLookup = (id) => indexes.get(id);
  const checked = new Map([...indexes].map(([id, index]) => [id, checkItem(index, lookup, state.checked.get(id))]));
  return { tools: state.tools, indexes, checked };
}

function filesAtOrBelow({ indexes }: State, paths: readonly string[]): FileFacts[] {
  if (paths.length === 0) return [];
  const roots = new Set(paths);
  function isCovered(path: string): boolean {
    for (let end = path.length; end > 0; end = path.lastIndexOf("/", end - 1)) {
      if (roots.has(path.slice(0, end))) return true;
    }
    return roots.has("");
  }
  return [...indexes.values()].flatMap((index) => index.files.filter((file) => isCovered(file.path)));
}
