import type { Cell } from "../../../shared/preview/result.ts";

/** Any reader's separator, and whatever one might trim or take for a `sep=` line. */
const NEEDS_QUOTES = /^$|[",;|\t\r\n]|^\s|\s$|^sep=/i;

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
