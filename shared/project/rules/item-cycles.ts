import { error, type Located } from "../../document/finding.ts";
import { itemIdOf } from "../../document/identity.ts";
import { cycleThrough, findCycles, spellCycle } from "../cycles.ts";
import type { FileFacts } from "../files/file-facts.ts";
import type { ItemIndex } from "../item-index.ts";
import type { Problem } from "../model.ts";
import { locate } from "../problems.ts";

type IndexOf = (itemId: string) => ItemIndex | undefined;

/** One problem for each knot of items that borrow from one another. A shortcut counts even if nothing reads it. */
export function checkItemCycles(indexes: ReadonlyMap<string, ItemIndex>): Problem[] {
  const indexOf: IndexOf = (id) => indexes.get(id);
  return findCycles(indexes.keys(), (id) => lendersTo(id, indexOf)).flatMap((cycle) => reportCycle(cycle, indexOf));
}

/** The cycle that a draft of a shortcuts file is part of, if any. */
export function checkCycleThroughShortcuts(draft: FileFacts, indexOf: IndexOf): Problem[] {
  if (!draft.owner || !draft.shortcuts?.length) return [];
  return reportCycle(cycleThrough(draft.owner.id, (id) => lendersTo(id, indexOf)) ?? [], indexOf);
}

function shortcutsFileOf(itemId: string, indexOf: IndexOf): FileFacts | undefined {
  return indexOf(itemId)?.files.get(`${itemId}/shortcuts.${itemId.startsWith("Lakehouse/") ? "py" : "yml"}`);
}

function logicalTargets(file: FileFacts | undefined): Located[] {
  return file?.shortcuts?.flatMap(({ logical, target }) => (logical && target ? [target] : [])) ?? [];
}

function lendersTo(itemId: string, indexOf: IndexOf): string[] {
  return logicalTargets(shortcutsFileOf(itemId, indexOf)).map(({ value }) => itemIdOf(value));
}

function reportCycle(cycle: readonly string[], indexOf: IndexOf): Problem[] {
  const [first = "", second] = cycle;
  const file = shortcutsFileOf(first, indexOf);
  const target = logicalTargets(file).find(({ value }) => itemIdOf(value) === second);
  if (!file || !target) return [];
  const message = `Each of these items has a logical shortcut to the next, so none can be built first: ${spellCycle(cycle)}. Remove the shortcuts of one step, or make them physical.`;
  return locate([error("item-cycle", target.span, message)], file);
}
