import { Halt } from "../../../../shared/preview/halt.ts";
import type { Cell, Column } from "../../../../shared/preview/result.ts";
import { ExactNumber } from "../service/exact-json.ts";
import type { DaxRow } from "./execute-query.ts";

/** A DAX result as a preview shows it. */
export interface ResultTable {
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
}

/** The first `limit` rows. Power BI sends no types, so a column's is what its values show, and no rows have no columns. */
export function resultTable(rows: readonly DaxRow[], limit: number): ResultTable {
  const labels = Object.keys(rows[0] ?? {});
  const columns = labels.map((label) => ({ name: columnName(label), ...typeOf(rows, label) }));
  const repeated = columns.find(({ name }, index) => columns.findIndex((other) => other.name === name) < index);
  if (repeated) {
    throw new Halt(
      "error",
      `Weaver drops the table from a column's name, which leaves two named ${repeated.name}. Rename one with SELECTCOLUMNS.`,
    );
  }
  return { columns, rows: rows.slice(0, limit).map((row) => labels.map((label) => cellOf(row[label]))) };
}

/** `Depot[Id]`, `'Main depot'[Id]` and `[Id]` are all `Id`. As in Weaver, a label of any other form stays whole. */
export function columnName(label: string): string {
  const isQuoted = label.startsWith("'");
  const table = (isQuoted ? /^(?:'[^']*')+/ : /^[^[']*/).exec(label)?.[0] ?? "";
  const rest = label.slice(table.length);
  const inner = rest.slice(1, -1);
  const isBracketed = rest.startsWith("[") && rest.endsWith("]") && !inner.replaceAll("]]", "").includes("]");
  return isBracketed ? inner.replaceAll("]]", "]") : label;
}

function typeOf(rows: readonly DaxRow[], label: string): Omit<Column, "name"> {
  const [family, other] = new Set(rows.flatMap((row) => familyOf(row[label] ?? null) ?? []));
  return family === undefined || other !== undefined ? { type: "variant", family: "other" } : { type: family, family };
}

function familyOf(value: DaxRow[string]): Column["family"] | null {
  if (value === null) return null;
  if (value instanceof ExactNumber) return "number";
  return typeof value === "boolean" ? "boolean" : "text";
}

function cellOf(value: DaxRow[string] | undefined): Cell {
  if (value === null || value === undefined) return null;
  return value instanceof ExactNumber ? value.digits : String(value);
}
