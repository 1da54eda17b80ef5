import type { Finding } from "../../document/finding.ts";
import type { FileFacts } from "../files/file-facts.ts";
import type { ItemIndex } from "../item-index.ts";
import type { Lookup } from "../lookup.ts";

const importedByItem = new WeakMap<ItemIndex, ReadonlySet<string>>();

/** Weaver parses a module under lib/ only if a document imports it, directly or not. Until then a fault is a warning. */
export function checkHelper({ path, helperFault }: FileFacts, itemId: string, lookup: Lookup): Finding[] {
  if (!helperFault) return [];
  return [importedIn(lookup.item(itemId, "files")).has(path) ? helperFault : { ...helperFault, severity: "warning" }];
}

function importedIn(item: ItemIndex): ReadonlySet<string> {
  const known = importedByItem.get(item);
  if (known) return known;
  const imported = new Set<string>();
  for (const file of item.files.values()) if (file.document) for (const path of file.helpers ?? []) imported.add(path);
  for (const path of imported) for (const next of item.files.get(path)?.helpers ?? []) imported.add(next);
  importedByItem.set(item, imported);
  return imported;
}
