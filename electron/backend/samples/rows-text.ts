import type { Cell } from "../../../shared/preview/result.ts";
import { isNested } from "../../../shared/sql/types.ts";
import { csvRecord } from "../export/csv-text.ts";
import type { EditedColumn } from "./type-cells.ts";

type Rows = readonly (readonly Cell[])[];

const JSON_LITERAL = /^(-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?|true|false)$/;
const BARE_KINDS = new Set(["integer", "decimal", "float", "boolean"]);

/** Whether a file of this extension is CSV or TSV. */
export function isDelimited(extension: string): boolean {
  return extension === ".csv" || extension === ".tsv";
}

/** A sample file's text, in the format of its extension, with every value as the grid shows it. */
export function rowsText(extension: string, columns: readonly EditedColumn[], rows: Rows): string {
  if (isDelimited(extension)) {
    const records = [columns.map(({ name }) => name), ...rows];
    return records.map((cells) => `${csvRecord(cells, extension === ".tsv" ? "\t" : ",")}\n`).join("");
  }
  const objects = rows.map((row) => {
    const members = columns.map((column, at) => `${JSON.stringify(column.name)}:${jsonValue(row[at] ?? null, column)}`);
    return `{${members.join(",")}}`;
  });
  if (extension !== ".json") return objects.map((object) => `${object}\n`).join("");
  return `[${objects.map((object) => `\n  ${object}`).join(",")}\n]\n`;
}

/** Written by hand, as `JSON.stringify` cannot keep a number's digits. */
function jsonValue(cell: Cell, { type }: EditedColumn): string {
  if (cell === null) return "null";
  return isNested(type) || (BARE_KINDS.has(type.kind) && JSON_LITERAL.test(cell)) ? cell : JSON.stringify(cell);
}
