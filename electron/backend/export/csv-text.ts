import type { Cell } from "../../../shared/preview/result.ts";
import { stringLiteral } from "../../../shared/sql/quote.ts";

/** DuckDB runs these patterns too, and its `\s` is only ASCII. */
const SPACE = String.raw`[\t-\r\p{Z}${"\uFEFF"}]`;

/** Any reader's separator, and whatever one might trim or take for a `sep=` line. */
const NEEDS_QUOTES = new RegExp(String.raw`^$|[",;|\t\r\n]|^${SPACE}|${SPACE}$|^[Ss][Ee][Pp]=`, "u");

/** Apostrophes that are already there count too, so that taking one off always gives the value back. */
const FORMULA = /^'*[=+\-@\t\r]/;

const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;

/** One record, with no line end. NULL is an empty field, and empty text is `""`. */
export function csvRecord(cells: readonly Cell[], delimiter = ","): string {
  return cells.map(csvField).join(delimiter);
}

function csvField(cell: Cell): string {
  if (cell === null) return "";
  return NEEDS_QUOTES.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

/** A cell that no spreadsheet will run as a formula. */
export function inertCell(cell: Cell, isNumeric: boolean): Cell {
  return cell !== null && FORMULA.test(cell) && !(isNumeric && NUMBER.test(cell)) ? `'${cell}` : cell;
}

/** DuckDB text for the field that `inertCell` and `csvRecord` make of a text value. */
export function inertFieldSql(value: string): string {
  const has = (text: string, { source }: RegExp) => `regexp_matches(${text}, ${stringLiteral(source, "duckdb")})`;
  const inert = `(case when ${has(value, FORMULA)} then '''' || ${value} else ${value} end)`;
  return `case when ${has(inert, NEEDS_QUOTES)} then '"' || replace(${inert}, '"', '""') || '"' else ${inert} end`;
}
