import { mergeModelTables } from "./files/tmdl.ts";
import { allClaims, isValidation, type ItemIndex, type ItemLookup } from "./item-index.ts";
import type { ProjectDocument, ReferenceTarget, Relation } from "./model.ts";
import { resolveProse } from "./rules/references.ts";

/** All that a query in this item can read by name. `documents` are the item's own. */
export function listRelations(item: ItemIndex, documents: readonly ProjectDocument[]): Relation[] {
  const itemId = item.id;
  const built = documents.flatMap((document): Relation[] => {
    const { id, name, kind } = document;
    return kind === "Table" || kind === "View" ? [{ id, itemId, name, kind, document }] : [];
  });
  const borrowed = allClaims(item).flatMap(({ id, name, path, shortcut }): Relation[] => {
    if (!shortcut?.target || shortcut.type === "folder" || shortcut.type === "schema") return [];
    return [{ id, itemId, name, kind: "Shortcut", path, target: shortcut.target.value, logical: shortcut.logical }];
  });
  const modelled = mergeModelTables(item.files.flatMap((file) => file.modelTables ?? [])).map(
    ({ name, columns, measures }): Relation => ({
      id: `${itemId}/${name}`,
      itemId,
      name,
      kind: "ModelTable",
      columns,
      measures,
    }),
  );
  return [...built, ...borrowed, ...modelled].toSorted((a, b) => compareText(a.name, b.name));
}

/** The references that resolve from an item: to its own objects first, and then to those of the other items. */
export function listReferenceTargets(
  itemId: string,
  items: readonly ItemIndex[],
  lookup: ItemLookup,
): ReferenceTarget[] {
  const ownFirst = [...items.filter((item) => item.id === itemId), ...items.filter((item) => item.id !== itemId)];
  return ownFirst.flatMap((item) =>
    allClaims(item).flatMap((claim) => {
      const isOwn = item.id === itemId;
      if (isValidation(claim) || !(claim.document || isOwn)) return [];
      const area = claim.document?.kind === "Folder" || claim.shortcut?.type === "folder" ? "Files" : null;
      const base = isOwn ? `${area ? "Files/" : ""}${claim.name}` : claim.id;
      const noted = claim.document?.analysis?.header?.columns.notes.map((note) => note.column.value) ?? [];
      return [null, ...noted].flatMap((column) => {
        const value = { itemId: item.id, area, name: claim.name, column } as const;
        const text = resolveProse({ value, span: claim.span }, item.id, lookup);
        return text === null ? [] : [{ target: column === null ? base : `${base}[${column}]`, text }];
      });
    }),
  );
}

/** Orders text the same way in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
