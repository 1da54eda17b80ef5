import { itemChecker, type CheckedItem } from "./checked-item.ts";
import { analyseEntry } from "./files/analyse-entry.ts";
import type { FileFacts, ProjectTools } from "./files/file-facts.ts";
import { emptyIndex, reviseIndex, type FileChanges, type ItemIndex } from "./item-index.ts";
import { isPowerBiPath, isSkipped, NO_ITEM, placeOf } from "./layout.ts";
import { ANYTHING } from "./lookup.ts";
import type { Item, Problem, ProjectEntry } from "./model.ts";
import { compareText } from "./order.ts";
import { checkPowerBi } from "./power-bi/check-power-bi.ts";
import { keepUnchanged } from "./problems.ts";
import { checkItemCycles } from "./rules/item-cycles.ts";
import { checkItems } from "./rules/items.ts";

/** All that is known of a project. The next state shares whatever an update leaves alone. */
export interface State {
  readonly tools: ProjectTools;
  /** By item, in order. */
  readonly indexes: ReadonlyMap<string, ItemIndex>;
  readonly checked: ReadonlyMap<string, CheckedItem>;
  readonly items: readonly Item[];
  /** What the rules find that look across items: at their names, their cycles and Power BI's folders. */
  readonly structureProblems: readonly Problem[];
}

/** A project with no files. */
export function emptyState(tools: ProjectTools): State {
  return { tools, indexes: new Map(), checked: new Map(), items: [], structureProblems: [] };
}

/** The state after an update. Removals apply first, so a path may be in both lists. */
export function advance(state: State, changed: readonly ProjectEntry[], removed: readonly string[]): State {
  const changesByItem = gatherChanges(state, changed, removed);
  if (changesByItem.size === 0) return state;
  const changedKeys = new Set([ANYTHING]);
  let indexes = new Map(state.indexes);
  let isRestructured = false;
  for (const [id, changes] of changesByItem) {
    const before = indexes.get(id) ?? emptyIndex(id);
    const after = reviseIndex(before, changes, changedKeys);
    if (after.files.size > 0) indexes.set(id, after);
    else indexes.delete(id);
    isRestructured ||= after.definitions !== before.definitions || touchesStructure(before, changes);
  }
  if ([...changesByItem.keys()].some((id) => !state.indexes.has(id))) {
    indexes = new Map([...indexes].toSorted((a, b) => compareText(a[0], b[0])));
  }

  const checkItem = itemChecker(indexes, changedKeys);
  const checked = new Map<string, CheckedItem>();
  for (const id of indexes.keys()) {
    const [before, changes] = [state.checked.get(id), changesByItem.get(id)];
    const isSettled = before && !changes && !consultsAny(before, changesByItem);
    checked.set(id, isSettled ? before : checkItem(id, before, changes));
  }
  if (!isRestructured) return { ...state, indexes, checked };
  const all = [...indexes.values()];
  const problems = [...checkItems(all), ...checkItemCycles(indexes), ...checkPowerBi(all)];
  const structureProblems = keepUnchanged(state.structureProblems, problems);
  return { tools: state.tools, indexes, checked, items: all.flatMap(describeItem), structureProblems };
}

function consultsAny({ consulted }: CheckedItem, changesByItem: ReadonlyMap<string, FileChanges>): boolean {
  for (const id of consulted) if (id === ANYTHING || changesByItem.has(id)) return true;
  return false;
}

function touchesStructure(before: ItemIndex, changes: FileChanges): boolean {
  const isStructural = (file: FileFacts | null | undefined): boolean =>
    !!file && (file.shortcuts !== undefined || (file.role !== "document" && isPowerBiPath(file.path)));
  return [...changes].some(([path, file]) => isStructural(file) || isStructural(before.files.get(path)));
}

function describeItem({ definitions: [owner] }: ItemIndex): Item[] {
  if (!owner) return [];
  const { id, type, name, home } = owner;
  return [{ id, type, name, assumptionsFolder: home === id ? `${id}/assumptions` : `${home}/assumptions/${name}` }];
}

/** What really differs, by item. A file that comes back with the same text is no change. */
function gatherChanges(
  state: State,
  changed: readonly ProjectEntry[],
  removed: readonly string[],
): Map<string, FileChanges> {
  const entries = new Map(changed.filter(({ path }) => !isSkipped(path)).map((entry) => [entry.path, entry]));
  const changesByItem = new Map<string, Map<string, FileFacts | null>>();
  const unchanged = new Set<ProjectEntry>();
  function set({ owner, path }: FileFacts, file: FileFacts | null): void {
    const id = owner?.id ?? NO_ITEM;
    changesByItem.set(id, (changesByItem.get(id) ?? new Map<string, FileFacts | null>()).set(path, file));
  }

  const paths = state.indexes.size === 0 ? [] : [...entries.keys(), ...removed];
  const folders = removed.filter((path) => factsAt(state, path)?.isFolder ?? true);
  for (const file of [...paths.flatMap((path) => factsAt(state, path) ?? []), ...filesBelow(state, folders)]) {
    const entry = entries.get(file.path);
    if (entry && isAsItWas(entry, file)) unchanged.add(entry);
    else set(file, null);
  }
  for (const entry of entries.values()) {
    if (unchanged.has(entry)) continue;
    const file = analyseEntry(entry, state.tools);
    if (file.owner || file.findings.length > 0 || isPowerBiPath(file.path)) set(file, file);
  }
  return changesByItem;
}

function isAsItWas(entry: ProjectEntry, file: FileFacts): boolean {
  return entry.kind === "text" ? entry.text === file.text : entry.kind === "folder" && file.isFolder;
}

function factsAt({ indexes }: State, path: string): FileFacts | undefined {
  const find = (isFolder: boolean): FileFacts | undefined =>
    indexes.get(placeOf(path, isFolder).owner?.id ?? NO_ITEM)?.files.get(path);
  return find(false) ?? find(true);
}

/** Cuts each path only where one of the folders could end, which is what keeps this pass cheap. */
function filesBelow({ indexes }: State, folders: readonly string[]): FileFacts[] {
  const roots = new Set(folders);
  const lengths = [...new Set(folders.map((path) => path.length))];
  const isBelow = ({ path }: FileFacts): boolean =>
    lengths.some((end) => end === 0 || (path[end] === "/" && roots.has(path.slice(0, end))));
  return roots.size === 0 ? [] : [...indexes.values()].flatMap(({ files }) => [...files.values()].filter(isBelow));
}
