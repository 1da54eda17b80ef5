import type { Cell, Column } from "../../shared/preview/result.ts";

type Rows = readonly (readonly Cell[])[];

/** One cell is its exact text. Several are tab-separated, where NULL is nothing and empty text is `""`, as in a sample. */
export function asPlainText(rows: Rows): string {
  if (rows.length === 1 && rows[0]?.length === 1) return rows[0][0] ?? "";
  return rows.map((row) => row.map(quoteField).join("\t")).join("\n");
}

function quoteField(cell: Cell): string {
  if (cell === null) return "";
  return cell === "" || /["\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

/** The digits that a spreadsheet's numbers hold. */
const SPREADSHEET_DIGITS = 15;

/**
 * What a spreadsheet takes when it is offered both. Every cell but a short number is marked as text, or else `=1+1`
 * would be run, `00501` would lose its zeros and a long number would be rounded.
 */
export function asTable(rows: Rows, columns: readonly Column[]): string {
  const cellMarkup = (cell: Cell, index: number): string => {
    if (cell === null) return "<td></td>";
    const isNumber = columns[index]?.family === "number" && /^-?[\d.]+$/.test(cell);
    if (isNumber && cell.length <= SPREADSHEET_DIGITS) return `<td>${cell}</td>`;
    const sheetsValue = escapeMarkup(JSON.stringify({ 1: 2, 2: cell }));
    return `<td style="mso-number-format:'\\@';white-space:pre" sdnum="1033;0;@" data-sheets-value="${sheetsValue}">${escapeMarkup(cell)}</td>`;
  };
  return `<table>${rows.map((row) => `<tr>${row.map(cellMarkup).join("")}</tr>`).join("")}</table>`;
}

function escapeMarkup(text: string): string {
  return text.replaceAll(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
