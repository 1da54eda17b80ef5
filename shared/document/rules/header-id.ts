import { error } from "../finding.ts";
import { twoPartName } from "../identity.ts";
import type { DocumentKind, Language } from "../kinds.ts";
import { foldCase, withArticle } from "../spelling.ts";
import type { Span } from "../../text.ts";
import { given, keySpan, readText, valueSpan, type Field, type Fields } from "./fields.ts";
import { DOCUMENT_KINDS } from "./header-keys.ts";

/** What a file's place and name lead Weaver to expect of it. */
export interface Expectation {
  /** The kinds that the place takes, the usual one first. */
  readonly kinds: readonly [DocumentKind, ...DocumentKind[]];
  readonly language: Language;
  /** Null where the file's name spells no `Schema.Object`. */
  readonly name: string | null;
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
  const ids = DOCUMENT_KINDS.flatMap((kind) => {
    const field = given(fields, `${kind} ID`);
    return field ? [{ kind, field }] : [];
  });
  const id = ids.find(({ kind }) => expected.kinds.includes(kind)) ?? ids[0];
  const [usualKind] = expected.kinds;
  if (!id) {
    const blank = fields.byKey.get(`${usualKind} ID`);
    const span = blank ? keySpan(blank) : fields.anchor;
    const message = `The header has no ID. Write ${usualKind} ID: ${expected.name ?? "Schema.Object"}.`;
    fields.findings.push(error("missing-id", span, message));
    return { kind: usualKind, span };
  }
  for (const { field } of ids.filter((other) => other !== id)) {
    const message = `A document has one ID, and this one has ${id.field.key}. Remove ${field.key}.`;
    fields.findings.push(error("repeated-id", keySpan(field), message));
  }
  checkKind(fields, id.kind, id.field, expected);
  checkName(fields, id.field, expected.name);
  return { kind: id.kind, span: valueSpan(id.field) };
}

function checkKind(fields: Fields, kind: DocumentKind, field: Field, { kinds, language }: Expectation): void {
  if (!kinds.includes(kind)) {
    const message = `This declares ${withArticle(kind)}, which belongs in ${HOMES[kind]}. Move it, or write ${kinds[0]} ID.`;
    fields.findings.push(error("wrong-folder", keySpan(field), message));
  } else if (kind === "View" && language === "python") {
    fields.findings.push(error("wrong-language", keySpan(field), "Write a View in SQL, as Schema.Object.sql."));
  }
}

function checkName(fields: Fields, field: Field, fileName: string | null): void {
  const written = readText(fields, field);
  if (!written) return;
  const name = twoPartName(written.value);
  if (name === null) {
    const message = `An ID is two names and one dot. Write ${fileName ?? "Schema.Object"}.`;
    fields.findings.push(error("invalid-id", written.span, message));
  } else if (fileName !== null && name !== fileName) {
    const difference = foldCase(name) === foldCase(fileName) ? "differs in case from" : "does not match";
    const message = `${name} ${difference} the file's name. Write ${fileName}, or rename the file.`;
    fields.findings.push(error("id-mismatch", written.span, message));
  }
}
