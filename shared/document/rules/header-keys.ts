import { error } from "../finding.ts";
import type { DocumentKind, Language } from "../kinds.ts";
import { didYouMean, listed, withArticle } from "../spelling.ts";
import { keySpan, type Fields } from "./fields.ts";

export const DOCUMENT_KINDS: readonly DocumentKind[] = ["Assumption", "Test", "Table", "View", "Folder"];

const EVERY_KIND = ["Description", "Notes", "Revision notes", "Dependencies"];
const BUILT = [...EVERY_KIND, "Lineage", "Static", "Prohibit rebuild"];
const TABULAR = [...BUILT, "Column notes", "Primary key", "Unique keys", "Foreign keys"];
const DELTA_KEYS = ["Delta minReaderVersion", "Delta minWriterVersion"];
const DAX_TEST_KEYS = ["Expected source", "Expected SQL"];
const ID_KEYS = DOCUMENT_KINDS.map((kind) => `${kind} ID`);

const KEYS: Readonly<Record<DocumentKind, readonly string[]>> = {
  Assumption: EVERY_KIND,
  Test: [...EVERY_KIND, "Primary key"],
  View: TABULAR,
  Folder: [...BUILT, "File key", "Incremental"],
  Table: [
    ...TABULAR,
    "Schema",
    "Not null",
    "Identity",
    "Comparison columns",
    "Incremental",
    "Has load procedure",
    "Delete percentage threshold",
    "Update percentage threshold",
    "Stability row threshold",
  ],
};

const RETIRED_KEYS = new Map([
  ["Auto delete", "Write Incremental instead, with the opposite value."],
  ["Load mode", "Remove it: Incremental and Primary key decide how a Table loads."],
  ["Warehouse alias", "Declare a shortcut in the Warehouse's shortcuts.yml instead."],
  ["Lakehouse alias", "Declare a shortcut in the Lakehouse's shortcuts.py instead."],
]);

/** Reports the keys that this kind of document cannot have, and gives the fields without them. */
export function keepAllowedKeys(fields: Fields, kind: DocumentKind, language: Language): Fields {
  const allowed = allowedKeys(kind, language);
  const byKey = new Map(fields.byKey);
  for (const [key, field] of fields.byKey) {
    if (allowed.includes(key) || ID_KEYS.includes(key)) continue;
    const { code, message } = explainKey(key, kind, allowed);
    fields.findings.push(error(code, keySpan(field), message));
    byKey.delete(key);
  }
  return { ...fields, byKey };
}

function allowedKeys(kind: DocumentKind, language: Language): readonly string[] {
  if (kind === "Table" && language !== "tsql") return [...KEYS.Table, ...DELTA_KEYS];
  return kind === "Test" && language === "dax" ? [...KEYS.Test, ...DAX_TEST_KEYS] : KEYS[kind];
}

function explainKey(key: string, kind: DocumentKind, allowed: readonly string[]): { code: string; message: string } {
  const replacement = RETIRED_KEYS.get(key);
  if (replacement) return { code: "retired-key", message: `Weaver no longer reads ${key}. ${replacement}` };
  const owners: string[] = DOCUMENT_KINDS.filter((other) => KEYS[other].includes(key));
  if (DELTA_KEYS.includes(key)) owners.push("Lakehouse Table");
  if (DAX_TEST_KEYS.includes(key)) owners.push("DAX Test");
  if (owners.length > 0) {
    const message = `${key} is for ${listed(owners.map(withArticle), "or")}, and this is ${withArticle(kind)}. Remove it.`;
    return { code: "incompatible-key", message };
  }
  const advice = didYouMean(key, [...allowed, `${kind} ID`]) || " Remove it, or move its text into Notes.";
  return { code: "unknown-key", message: `Weaver has no key called ${key}.${advice}` };
}
