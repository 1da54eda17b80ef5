import type { Cell, Column, PreviewResult } from "../../../../shared/preview/result.ts";
import { ExactNumber } from "../../fabric/service/exact-json.ts";

/** A violating row as Weaver prints it: by column name, with no types, and with decimals and dates as text. */
type Row = Readonly<Record<string, unknown>>;

type Rows = Pick<PreviewResult, "columns" | "rows" | "comparison">;

interface Options {
  readonly limit: number;
  /** Whether true is spelt 1, as in a Warehouse. */
  readonly hasBits: boolean;
}

const SIDE = "_weaver_side";
const PAIRING_KEY = "_weaver_sk";

/** The first of an Assumption's violating rows. */
export function assumptionRows(rows: readonly Row[], options: Options): Rows {
  const columns = columnsOf(rows);
  return { columns, rows: cellsOf(rows, columns, options) };
}

/** The first rows of each side of a Test's difference. */
export function testRows(
  rows: readonly Row[],
  counts: { readonly missing: number; readonly unexpected: number },
  options: Options,
): Rows {
  const columns = columnsOf(rows).filter(({ name }) => name !== SIDE && name !== PAIRING_KEY);
  const sideOf = (side: string, rowCount: number) => {
    const own = rows.filter((row) => row[SIDE] === side);
    return { rowCount, rows: cellsOf(own, columns, options) };
  };
  const [missing, unexpected] = [sideOf("expected", counts.missing), sideOf("actual", counts.unexpected)];
  return {
    columns: [{ name: "Side", type: "", family: "text" }, ...columns],
    rows: [...missing.rows.map((row) => ["missing", ...row]), ...unexpected.rows.map((row) => ["unexpected", ...row])],
    comparison: { columns, missing, unexpected },
  };
}

function columnsOf(rows: readonly Row[]): Column[] {
  return Object.keys(rows[0] ?? {}).map((name) => {
    const value = rows.find((row) => row[name] !== null)?.[name];
    const isNumber = typeof value === "number" || value instanceof ExactNumber;
    return { name, type: "", family: isNumber ? "number" : typeof value === "boolean" ? "boolean" : "other" };
  });
}

function cellsOf(rows: readonly Row[], columns: readonly Column[], { limit, hasBits }: Options): Cell[][] {
  return rows.slice(0, limit).map((row) => columns.map(({ name }) => cellOf(row[name] ?? null, hasBits)));
}

function cellOf(value: unknown, hasBits: boolean): Cell {
  if (value === null || typeof value === "string") return value;
  return hasBits && typeof value === "boolean" ? String(Number(value)) : jsonOf(value);
}

function jsonOf(value: unknown): string {
  if (value instanceof ExactNumber) return value.digits;
  if (Array.isArray(value)) return `[${value.map(jsonOf).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const fields = Object.entries(value).map(([key, field]) => `${JSON.stringify(key)}:${jsonOf(field)}`);
  return `{${fields.join(",")}}`;
}
