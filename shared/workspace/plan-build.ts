import { isPowerBiPath, NO_ITEM } from "../project/layout.ts";
import { compareText } from "../project/order.ts";
import type { ObjectReport, Selection } from "./model.ts";
import type { BuildObject, DeclaredObject, InstalledObject } from "./objects.ts";
import { selector } from "./selection.ts";

/** What a Build does with one object. */
export type Step =
  | { readonly action: "install" | "keep"; readonly object: DeclaredObject }
  | { readonly action: "rebuild"; readonly object: DeclaredObject; readonly cause: string | null }
  /** A validation whose definition stays, being unselected, while a helper that it runs with is replaced. */
  | { readonly action: "reset"; readonly object: InstalledObject; readonly cause: string }
  | { readonly action: "remove"; readonly object: InstalledObject };

/** The files that a selection takes in. */
export interface Scope {
  installs(file: { readonly itemId: string; readonly path: string }): boolean;
  removes(file: { readonly itemId: string; readonly path: string }): boolean;
}

/**
 * A name narrows an item to the files that declare it. The item's lib/, schemas and TMDL go along, though nothing is
 * removed from them, and so does its shortcuts file where that is needed.
 */
export function scopeOf(
  selection: Selection,
  declared: readonly DeclaredObject[],
  installed: ReadonlyMap<string, InstalledObject>,
): Scope {
  if (selection.names.length === 0) {
    const isInItems = itemsTest(selection.items);
    return { installs: isInItems, removes: isInItems };
  }
  const objects = [...declared, ...installed.values()];
  const selected = objects.filter(selector(selection));
  const isInItems = itemsTest(selected.map(({ itemId }) => itemId));
  const read = new Set(selected.flatMap(({ reads }) => reads));
  const shortcuts = declared.filter(
    (object) => object.kind === "Shortcut" && read.has(object.id) && differs(object, installed.get(object.id)),
  );
  const named = new Set([...selected, ...shortcuts].map(({ path }) => path));
  const nameable = new Set(objects.flatMap(({ kind, path }) => (kind === "File" ? [] : path)));
  return {
    installs: (file) => named.has(file.path) || (isInItems(file) && !nameable.has(file.path)),
    removes: ({ path }) => named.has(path),
  };
}

/** What Power BI's projects share, outside any one model, goes with each model. */
function itemsTest(itemIds: readonly string[]): Scope["installs"] {
  const items = new Set(itemIds);
  const hasModel = itemIds.some((id) => id.startsWith("SemanticModel/"));
  return ({ itemId, path }) =>
    items.size === 0 || items.has(itemId) || (hasModel && itemId === NO_ITEM && isPowerBiPath(path));
}

/** Decides by signature, as Weaver does. The steps are in order of id. */
export function planBuild(
  declared: readonly DeclaredObject[],
  installed: ReadonlyMap<string, InstalledObject>,
  scope: Scope,
): Step[] {
  const selected = declared.filter((object) => scope.installs(object));
  const changed = new Set(selected.filter((object) => differs(object, installed.get(object.id))).map(({ id }) => id));
  const causes = findImpact(declared, selected, installed, changed);
  const steps = selected.map((object): Step => {
    if (!installed.has(object.id)) return { action: "install", object };
    if (changed.has(object.id)) return { action: "rebuild", object, cause: null };
    const cause = causes.get(object.id);
    return cause === undefined ? { action: "keep", object } : { action: "rebuild", object, cause };
  });

  const selectedIds = new Set(selected.map(({ id }) => id));
  for (const object of installed.values()) {
    if (selectedIds.has(object.id)) continue;
    const cause = object.helpers.find((path) => changed.has(path));
    if (scope.removes(object)) steps.push({ action: "remove", object });
    else if (cause !== undefined && !holdsData(object)) steps.push({ action: "reset", object, cause });
  }
  return steps.toSorted((a, b) => compareText(a.object.id, b.object.id));
}

function holdsData({ kind }: BuildObject): boolean {
  return kind !== "Assumption" && kind !== "Test";
}

function differs(object: DeclaredObject, before: InstalledObject | undefined): boolean {
  return before?.signature !== object.signature || before.path !== object.path;
}

/**
 * Each object that must be rebuilt for the sake of one that it reads, with that one's id. An object that was passed
 * over by an earlier, narrower Build catches up now. No change to a Table rebuilds an Assumption or a Test.
 */
function findImpact(
  declared: readonly DeclaredObject[],
  selected: readonly DeclaredObject[],
  installed: ReadonlyMap<string, InstalledObject>,
  changed: ReadonlySet<string>,
): Map<string, string> {
  const readers = new Map<string, string[]>();
  for (const { id, upstream } of declared.filter(holdsData)) {
    for (const source of upstream) {
      if (!readers.has(source)) readers.set(source, []);
      readers.get(source)?.push(id);
    }
  }
  const causes = new Map<string, string>();
  for (const { id, upstream } of selected.filter(holdsData)) {
    const own = installed.get(id)?.generation ?? Infinity;
    const newer = upstream.find((source) => (installed.get(source)?.generation ?? 0) > own);
    if (newer !== undefined) causes.set(id, newer);
  }
  const reached = new Set([...changed, ...causes.keys()]);
  for (const source of reached) {
    for (const id of readers.get(source) ?? []) {
      if (!reached.has(id)) causes.set(id, source);
      reached.add(id);
    }
  }
  return causes;
}

/** Whether a step takes away the object's loaded rows. */
export function dropsRows(step: Step): boolean {
  return step.action === "remove" || (step.action === "rebuild" && !step.object.prohibitsRebuild);
}

/** A step as the user is told of it. */
export function reportOf(step: Step): ObjectReport {
  const { id, path } = step.object;
  if (step.action === "remove") return { id, path: null, outcome: "removed", message: null };
  if (step.action === "reset") {
    return { id, path, outcome: "rebuilt", message: `It imports ${step.cause}, which has changed.` };
  }
  if (step.action !== "rebuild") {
    return { id, path, outcome: step.action === "install" ? "installed" : "unchanged", message: null };
  }
  if (step.object.prohibitsRebuild) {
    const message = "Prohibit rebuild keeps its rows. The next Load uses its present definition.";
    return { id, path, outcome: "skipped", message };
  }
  return { id, path, outcome: "rebuilt", message: step.cause && `It reads ${step.cause}, which was built after it.` };
}
