import { Refusal } from "../refusal.ts";
import { applyEdits, type TextEdit } from "../text.ts";
import { editHeaderKey, idKeyOf, requireHeader } from "./header/edit.ts";
import type { Language } from "./kinds.ts";
import { classNameOf, nameRefusal } from "./names.ts";
import { nameUses } from "./python-words.ts";

/** A document's text with its ID and its Python class renamed, and every other byte kept. Names are `Schema.Object`. */
export function renameDocument(text: string, language: Language, oldName: string, newName: string): string {
  const refusal = nameRefusal(newName, language);
  if (refusal) throw refusal;
  const header = requireHeader(text, language);
  const key = idKeyOf(header.mapping);
  if (key === undefined) throw new Refusal("id-missing", "The header has no ID to rename. Add one first.");
  return applyEdits(text, [
    editHeaderKey(text, language, header, { key, value: newName, precedes: () => true }),
    ...(language === "python" && newName !== oldName ? classEdits(text, oldName, newName) : []),
  ]);
}

/** Why the class of this name cannot be declared beside this code: it would hide something that the code uses. */
export function shadowRefusal(code: string, name: string): Refusal | null {
  const className = classNameOf(name);
  if (nameUses(code, className).every((use) => use.role === "import-source" || use.role === "class")) return null;
  const message = `The code already uses ${className}, which a class of that name would hide. Choose another name.`;
  return new Refusal("name-shadows", message);
}

/** The edits that rename a class where it is declared and where it is used. */
export function classEdits(text: string, oldName: string, newName: string): TextEdit[] {
  const refusal = shadowRefusal(text, newName);
  if (refusal) throw refusal;
  const uses = nameUses(text, classNameOf(oldName));
  // A Table may share its name with a validation. Where the file imports it, the uses are meant for the Table.
  const isImported = uses.some((use) => use.role === "import");
  return uses
    .filter(({ role }) => role === "class" || (role === "use" && !isImported))
    .map(({ from, to }) => ({ from, to, insert: classNameOf(newName) }));
}
