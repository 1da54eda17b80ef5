import type { Cell } from "../../shared/preview/result.ts";
import type { Place } from "./selection.ts";

type Rows = readonly (readonly Cell[])[];

export interface Sheet {
  readonly names: readonly string[];
  readonly rows: Rows;
}

/** Splits text as a sample is read: an empty field is NULL, and `""` is empty text. */
export function splitPasted(text: string, delimiter: string): Cell[][] {
  const field = new RegExp(`(?:"((?:[^"]|"")*)"|([^${delimiter}\\r\\n]*))(${delimiter}|\\r\\n?|\\n|$)`, "gy");
  const rows: Cell[][] = [[]];
  for (const [, quoted, bare, end] of text.replace(/\r?\n$/, "").matchAll(field)) {
    rows.at(-1)?.push(quoted?.replaceAll('""', '"') ?? (bare || null));
    if (end === "") break;
    if (end !== delimiter) rows.push([]);
  }
  return rows;
}

/** Tabs, as from a spreadsheet. Commas or semicolons only where every line then has a whole row's fields. */
function splitFor(text: string, { names }: Sheet, at: Place): Cell[][] {
  const candidates = text.includes("\t") || at.column > 0 ? [] : [",", ";"].map((mark) => splitPasted(text, mark));
  const fitting = candidates.find((rows) => {
    const width = rows[0]?.length ?? 0;
    const fits = names.length === 0 || width === names.length || headerOrder(rows[0] ?? [], names) !== null;
    return width > 1 && fits && rows.every((row) => row.length === width);
  });
  return fitting ?? splitPasted(text, "\t");
}

/** For each field, the column that it names. Null unless the line is a header. */
function headerOrder(line: readonly Cell[], names: readonly string[]): number[] | null {
  const order = line.map((cell) => names.findIndex((name) => name.toLowerCase() === cell?.trim().toLowerCase()));
  return order.includes(-1) || new Set(order).size < order.length ? null : order;
}

/** Lays pasted text over a sheet, adding rows as needed. Gives the reason instead where a value would be lost. */
export function withPasted(sheet: Sheet, text: string, at: Place): Sheet | string {
  const [first = [], ...rest] = splitFor(text, sheet, at);
  const names = sheet.names.length > 0 ? sheet.names : first.map((cell, index) => cell ?? `Column${index + 1}`);
  const byName =
    sheet.names.length === 0 ? names.map((_, index) => index) : rest.length > 0 && headerOrder(first, names);
  const order = byName || names.map((_, index) => index).slice(at.column);
  const lines = byName ? rest : [first, ...rest];
  const wide = lines.find((line) => line.slice(order.length).some((cell) => cell !== null));
  if (wide)
    return `A pasted line has ${wide.length} values, and there is room here for ${order.length}. Nothing was pasted.`;

  const rows = [...sheet.rows];
  for (const [offset, line] of lines.entries()) {
    const old = rows[at.row + offset] ?? names.map(() => null);
    const next = [...old];
    for (const [field, column] of order.slice(0, line.length).entries()) next[column] = line[field] ?? null;
    rows[at.row + offset] = next;
  }
  return { names, rows };
}
