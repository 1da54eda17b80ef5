import { checkFile } from "./check-file.ts";
import type { ItemIndex, ItemLookup } from "./item-index.ts";
import type { Problem, ProjectDocument } from "./model.ts";

/** The outcome of checking one item. */
export interface CheckedItem {
  /** By path, in order. */
  readonly documents: ReadonlyMap<string, ProjectDocument>;
  readonly problems: readonly Problem[];
  /** Every item that the rules looked at or looked for, itself included, as it then was. */
  readonly consulted: ReadonlyMap<string, ItemIndex | undefined>;
}

/** Checks an item, or keeps the previous outcome if nothing that it rested on has changed. */
export function checkItem(item: ItemIndex, lookup: ItemLookup, previous: CheckedItem | undefined): CheckedItem {
  if (previous && [...previous.consulted].every(([id, index]) => lookup(id) === index)) return previous;
  const consulted = new Map<string, ItemIndex | undefined>([[item.id, item]]);
  const recordingLookup: ItemLookup = (id) => consulted.set(id, lookup(id)).get(id);
  const inspections = item.files.map((file) => checkFile(file, item, recordingLookup));
  return {
    documents: new Map(inspections.flatMap(({ document }) => (document ? [[document.path, document]] : []))),
    problems: inspections.flatMap((inspection) => inspection.problems),
    consulted,
  };
}
