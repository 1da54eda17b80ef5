import { inputById } from "../../../../shared/preview/inputs.ts";
import type { ObjectReport, Report, Selection } from "../../../../shared/workspace/model.ts";
import { requireMatches, selector } from "../../../../shared/workspace/selection.ts";
import type { Work } from "../../work.ts";
import type { WorkspaceContext } from "../workspace.ts";
import { withInstalledRun, type InstalledRun } from "./installed-run.ts";
import { externalsRead } from "./load-externals.ts";
import { createLoader } from "./load-object.ts";
import type { Loadable } from "./load-sources.ts";
import type { Store } from "./store.ts";

/** Fills the installed Tables and Folders, upstream first, and copies the other samples that are read. */
export function load(
  store: Store,
  context: WorkspaceContext,
  selection: Selection,
  { onlyStale }: { readonly onlyStale: boolean },
  work: Work,
): Promise<Report> {
  return withInstalledRun(store, context, work, async (installed) => {
    const { run } = installed;
    const declared = inDependencyOrder(installed);
    const itemIds = run.project.items.map(({ id }) => id);
    requireMatches(selection, itemIds, declared, "installed Table, View, Folder or shortcut");
    const isSelected = selector(selection);
    const chosen = [...(await externalsRead(installed, selection)), ...declared.filter(isSelected)];
    const loader = createLoader(installed, { chosen, onlyStale, isNamed: selection.names.length > 0 });
    for (const [done, object] of chosen.entries()) {
      work.signal.throwIfAborted();
      work.report({ label: `Loading ${object.name}`, fraction: done / chosen.length });
      await loader.settle(object);
    }
    return { ok: loader.reports.every(isWell), objects: loader.reports };
  });
}

/** Whether an object came through a Load. */
export function isWell({ outcome }: ObjectReport): boolean {
  return outcome !== "failed" && outcome !== "blocked";
}

type Declared = Exclude<Loadable, { kind: "External" }>;

/** All that is installed and that a Load can fill, upstream first. */
export function inDependencyOrder({ objects, run: { project } }: InstalledRun): Declared[] {
  const ordered: Declared[] = [];
  const met = new Set<string>();
  // A stack of our own, since a chain of tables can be deeper than the call stack.
  const waiting = [...objects.values()].map((object) => ({ object, isReady: false })).toReversed();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { id, itemId, name, kind, path, upstream } = next.object;
    if (next.isReady) {
      const document = kind === "Folder" ? project.documentAt(path) : undefined;
      const input = kind === "Table" || kind === "View" || kind === "Shortcut" ? inputById(project, id) : null;
      if (document) ordered.push({ id, itemId, name, kind: "Folder", document });
      else if (input && input.kind !== "External") ordered.push(input);
    } else if (!met.has(id)) {
      met.add(id);
      const before = upstream.flatMap((other) => objects.get(other) ?? []).toReversed();
      waiting.push({ ...next, isReady: true }, ...before.map((object) => ({ object, isReady: false })));
    }
  }
  return ordered;
}
