import { error } from "../finding.ts";
import type { DocumentKind, Language } from "../kinds.ts";
import { BYTE_LIMITS } from "../header/prose.ts";
import type { ColumnFields } from "./column-fields.ts";
import {
  checkSize,
  given,
  itemsOf,
  keyRemoval,
  keySpan,
  readText,
  refuseValue,
  reportMissing,
  required,
  valueSpan,
  type Fields,
} from "./fields.ts";

const WAREHOUSE_COLUMNS = 1024;
const AUDIT_COLUMNS = 3;

const FLAGS = ["Static", "Prohibit rebuild", "Incremental", "Has load procedure"];

const WHOLE_NUMBERS = [
  { key: "Delete percentage threshold", least: 0, most: 100, mayBeBlank: true },
  { key: "Update percentage threshold", least: 0, most: 100, mayBeBlank: true },
  { key: "Stability row threshold", least: 0, most: Infinity, mayBeBlank: true },
  { key: "Delta minReaderVersion", least: 1, most: 3, mayBeBlank: false },
  { key: "Delta minWriterVersion", least: 1, most: 7, mayBeBlank: false },
];

/** Checks the keys that say how a Table, View or Folder is built and loaded. */
export function checkBuildFields(fields: Fields, kind: DocumentKind, language: Language): void {
  checkFlags(fields);
  checkWholeNumbers(fields);
  if (kind === "Folder") checkFileKey(fields);
  else if (language === "spark") required(fields, "Dependencies", "a list of what this reads, or [] for nothing");
  else if (language === "python" && kind === "Table") checkPythonTable(fields);
}

/** A Warehouse Table's declared columns must leave room for those that Weaver adds. */
export function checkWarehouseWidth(fields: Fields, { schema, identity, primaryKey }: ColumnFields): void {
  const field = fields.byKey.get("Schema");
  const hasSignature = primaryKey !== null && flagOf(fields, "Has load procedure", true);
  const added = AUDIT_COLUMNS + Number(identity !== null) + Number(hasSignature);
  const excess = (schema?.length ?? 0) + added - WAREHOUSE_COLUMNS;
  if (!field || excess <= 0) return;
  const message = `A Warehouse Table holds ${WAREHOUSE_COLUMNS} columns, and Weaver adds ${added} of its own. Remove ${excess}, or split the Table.`;
  fields.findings.push(error("too-many-columns", keySpan(field), message));
}

/** A flag's value. A key with no value is false, whatever its default. */
export function flagOf(fields: Fields, key: string, whenAbsent: boolean): boolean {
  const value = fields.byKey.get(key)?.value;
  return value ? value.kind === "boolean" && value.value : whenAbsent;
}

function checkFlags(fields: Fields): void {
  for (const key of FLAGS) {
    const field = given(fields, key);
    if (field && field.value.kind !== "boolean")
      refuseValue(fields, field, `Write true or false for ${key}, unquoted.`);
  }
}

function checkWholeNumbers(fields: Fields): void {
  for (const { key, least, most, mayBeBlank } of WHOLE_NUMBERS) {
    const field = mayBeBlank ? given(fields, key) : fields.byKey.get(key);
    if (!field || (field.value.kind === "integer" && field.value.value >= least && field.value.value <= most)) continue;
    const range = most === Infinity ? `${least} or more` : `from ${least} to ${most}`;
    refuseValue(fields, field, `Write a whole number for ${key}, ${range}.`);
  }
}

function checkFileKey(fields: Fields): void {
  const field = required(fields, "File key", 'a pattern such as "*.csv" for the files that Weaver manages');
  if (!field) return;
  const items = itemsOf(field);
  const patterns = (items.length > 0 ? items : [field]).flatMap((item) => readText(fields, item) ?? []);
  for (const { span } of patterns.filter(({ value }) => /^[/\\]|(?:^|[/\\])\.\.(?:$|[/\\])/.test(value))) {
    const message = "A File key stays inside its Folder. Remove any leading slash and any ..";
    fields.findings.push(error("invalid-value", span, message));
  }
  const stored = { value: patterns.map(({ value }) => value).join(", "), span: valueSpan(field) };
  fields.findings.push(...checkSize("File key", stored, BYTE_LIMITS.list));
}

function checkPythonTable(fields: Fields): void {
  if (!given(fields, "Schema")) {
    reportMissing(fields, "Schema", "Add Schema: a Python Table lists its columns and types.");
  }
  const field = fields.byKey.get("Has load procedure");
  if (field && (field.value.kind === "null" || (field.value.kind === "boolean" && !field.value.value))) {
    const message = "A Python Table is always loaded by its read(). Remove Has load procedure.";
    fields.findings.push(error("incompatible-key", valueSpan(field), message, ...keyRemoval(field)));
  }
}
