import { error } from "../finding.ts";
import { respelling, type Fix } from "../fix.ts";
import { twoPartName } from "../identity.ts";
import { classNameOf, fileNameOf, nameRefusal } from "../names.ts";
import type { DocumentKind, Language } from "../kinds.ts";
import { foldCase, nearest, withArticle } from "../spelling.ts";
import type { Span } from "../../text.ts";
import { given, keyRemoval, keyRespelling, keySpan, readText, valueSpan, type Field, type Fields } from "./fields.ts";
import { ID_KEYS } from "./header-keys.ts";

/** What a file's place and name lead Weaver to expect of it. */
export interface Expectation {
  /** The kinds that the place takes, the usual one first. */
  readonly kinds: readonly [DocumentKind, ...DocumentKind[]];
  readonly language: Language;
  /** Null where the file's name spells no `Schema.Object`. */
  readonly name: string | null;
  /** Where the file is in its project, which a fix needs to rename it. */
  readonly path: string;
}

/** What the header says that the document is. */
export interface DeclaredId {
  readonly kind: DocumentKind;
  readonly span: Span;
}

const HOMES: Readonly<Record<DocumentKind, string>> = {
  Assumption: "the item's assumptions/ folder",
  Test: "the item's tests/ folder",
  Table: "a Warehouse's own folder or a Lakehouse's Tables/",
  View: "a Warehouse's own folder or a Lakehouse's Tables/",
  Folder: "a Lakehouse's Files/",
};

/** Checks that one ID key has a value, that it suits the place, and that it matches the file's name. */
export function readId(fields: Fields, expected: Expectation): DeclaredId {
  const ids = [];
  for (const [key, kind] of ID_KEYS) {
    const field = given(fields, key);
    if (field) ids.push({ kind, field });
  }
  const id = ids.find(({ kind }) => expected.kinds.includes(kind)) ?? ids[0];
  const [usualKind] = expected.kinds;
  if (!id) {
    const misspelt = misspeltId(fields, expected);
    if (misspelt) return misspelt;
    const blank = fields.byKey.get(`${usualKind} ID`);
    const span = blank ? keySpan(blank) : fields.anchor;
    const message = `The header has no ID. Write ${usualKind} ID: ${expected.name ?? "Schema.Object"}.`;
    fields.findings.push(error("missing-id", span, message));
    return { kind: usualKind, span };
  }
  for (const { field } of ids.filter((other) => other !== id)) {
    const message = `A document has one ID, and this one has ${id.field.key}. Remove ${field.key}.`;
    fields.findings.push(error("repeated-id", keySpan(field), message, ...keyRemoval(field)));
  }
  checkKind(fields, id.kind, id.field, expected);
  checkName(fields, id.field, expected);
  return { kind: id.kind, span: valueSpan(id.field) };
}

/** An ID key with a slip in it, which has its one problem as an unknown key. */
function misspeltId(fields: Fields, { kinds }: Expectation): DeclaredId | null {
  for (const field of fields.byKey.values()) {
    const kind = kinds.find((each) => !ID_KEYS.has(field.key) && nearest(field.key, [`${each} ID`]) !== null);
    if (kind) return { kind, span: valueSpan(field) };
  }
  return null;
}

function checkKind(fields: Fields, kind: DocumentKind, field: Field, expected: Expectation): void {
  const { kinds, language } = expected;
  if (!kinds.includes(kind)) {
    const message = `This declares ${withArticle(kind)}, which belongs in ${HOMES[kind]}. Move it, or write ${kinds[0]} ID.`;
    const fixes = [...moveHome(kind, expected), ...keyRespelling(field, `${kinds[0]} ID`)];
    fields.findings.push(error("wrong-folder", keySpan(field), message, ...fixes));
  } else if (kind === "View" && language === "python") {
    fields.findings.push(error("wrong-language", keySpan(field), "Write a View in SQL, as Schema.Object.sql."));
  }
}

function moveHome(kind: DocumentKind, { path, language }: Expectation): Fix[] {
  const home = homeOf(kind, language);
  if (home === null) return [];
  const parts = path.split("/");
  // In a Power BI project, the model's name comes between the folder and the file.
  const folder = [...parts.slice(0, 2), ...home, ...parts.slice(3, -1)].join("/");
  return [{ title: `Move to ${folder}/`, kind: "move", to: `${folder}/${parts.at(-1)}` }];
}

/** The folders from an item down to this kind of document. Null where the kind cannot be written in this language. */
function homeOf(kind: DocumentKind, language: Language): readonly string[] | null {
  if (kind === "Assumption") return ["assumptions"];
  if (kind === "Test") return ["tests"];
  if (kind === "Folder") return language === "python" ? ["Files"] : null;
  if (language === "dax" || (kind === "View" && language === "python")) return null;
  return language === "tsql" ? [] : ["Tables"];
}

function checkName(fields: Fields, field: Field, expected: Expectation): void {
  const written = readText(fields, field);
  if (!written) return;
  const { name: fileName, language } = expected;
  const name = twoPartName(written.value);
  if (name !== null && (fileName === null || name === fileName)) return;
  const correction = fileName !== null && /^[\p{L}_][\p{L}\p{N}_ .-]*$/u.test(fileName) ? fileName : null;
  const fixes = respelling(fields.text, written.span, written.value, correction);
  if (name === null || fileName === null) {
    const message = `An ID is two names and one dot. Write ${fileName ?? "Schema.Object"}.`;
    fields.findings.push(error("invalid-id", written.span, message, ...fixes));
    return;
  }
  const difference = foldCase(name) === foldCase(fileName) ? "differs in case from" : "does not match";
  const message = `${name} ${difference} the file's name. Write ${fileName}, or rename the file.`;
  const classAgrees = language !== "python" || fields.text.includes(`class ${classNameOf(name)}(`);
  fields.findings.push(
    error("id-mismatch", written.span, message, ...fixes, ...(classAgrees ? renaming(name, expected) : [])),
  );
}

function renaming(name: string, { path, language }: Expectation): Fix[] {
  if (nameRefusal(name, language)) return [];
  const fileName = fileNameOf(name, language);
  return [
    { title: `Rename the file to ${fileName}`, kind: "move", to: path.slice(0, path.lastIndexOf("/") + 1) + fileName },
  ];
}
