import { answerTo } from "../../../../shared/preview/question.ts";
import type { Conversion } from "../conversion.ts";
import { areEnoughRows, findHeader, type LeadingRow } from "../find-header.ts";
import type { Meter } from "../pace.ts";
import type { RowSink, TextTable } from "../text-table.ts";
import { withArchive } from "./archive.ts";
import { createCellReader } from "./cell-reader.ts";
import { cellText } from "./cell-text.ts";
import { chooseSheet, isFilled } from "./choose-sheet.ts";
import { mergeFiller, mergeNotes } from "./merges.ts";
import { cellName, scanSheet, type SheetRow } from "./sheet.ts";
import { openWorkbook, type Sheet, type Workbook } from "./workbook.ts";

/** Reads one sheet of an xlsx file, a row at a time. A number keeps the digits with which it is stored. */
export function readWorkbook(conversion: Conversion, sink: RowSink, meter: Meter): Promise<TextTable> {
  return withArchive(conversion.file, conversion.label, meter, async (archive) => {
    const workbook = await openWorkbook(archive);
    const { sheet, notes } = await chooseSheet(workbook, conversion);
    const table = await readSheet(workbook, sheet, conversion, sink);
    return { ...table, notes: [...notes, ...table.notes] };
  });
}

async function readSheet(workbook: Workbook, sheet: Sheet, conversion: Conversion, sink: RowSink): Promise<TextTable> {
  const sheetPlace = `sheet ${JSON.stringify(sheet.name)}`;
  const header = await headerOf(workbook, sheet, sheetPlace, conversion);
  const { names } = header;
  const repeats = answerTo(conversion.answers, "merged_cells") === "repeat";
  const fill = mergeFiller(repeats ? await scanSheet(workbook, sheet, () => undefined) : []);
  const reader = createCellReader(names, sheetPlace, workbook.from1904, conversion);
  const isOneColumn = names.filter(Boolean).length === 1;
  let [lastLine, emptyRows, hiddenRows] = [header.line, 0, 0];

  const merges = await scanSheet(workbook, sheet, (row) => {
    if (row.line <= header.line) return;
    fill(row);
    if (!isFilled(row)) return;
    const cells = Array.from(row.cells, (cell, index) => reader.read(cell, index, row.line));
    // In a sheet of one column, an empty row is the only way to write NULL.
    if (isOneColumn) for (let line = lastLine + 1; line < row.line; line++) sink(line, []);
    else emptyRows += row.line - lastLine - 1;
    if (row.isHidden) hiddenRows++;
    lastLine = row.line;
    sink(row.line, cells.slice(0, names.length));
  });

  const amongRows = merges.filter(({ top, left }) => top > header.line && top <= lastLine && left < names.length);
  return {
    names,
    stringColumns: reader.stringColumns,
    numberColumns: reader.numberColumns,
    commaSeparated: false,
    headerLine: header.line,
    placeOf: (line, name) =>
      `${sheetPlace}, ${name === null ? `row ${line}` : `cell ${cellName(names.indexOf(name), line)}`}`,
    notes: [
      ...header.notes,
      ...mergeNotes(amongRows, sheetPlace, conversion),
      ...reader.notes(),
      ...(emptyRows > 0 ? [`${emptyRows} empty row(s) were left out.`] : []),
      ...(hiddenRows > 0 ? [`${hiddenRows} row(s) that are hidden or filtered out in Excel are read too.`] : []),
    ],
  };
}

async function headerOf(
  workbook: Workbook,
  sheet: Sheet,
  sheetPlace: string,
  conversion: Conversion,
): Promise<{ line: number; names: string[]; notes: string[] }> {
  const leading: LeadingRow[] = [];
  const isEnough = (): boolean => areEnoughRows(leading, conversion.answers);
  const take = (row: SheetRow): void => {
    if (!isFilled(row) || isEnough()) return;
    const cells = Array.from(row.cells, (cell) => (cell ? cellText(cell, workbook.from1904, false).text : null));
    leading.push({ line: row.line, cells });
  };
  await scanSheet(workbook, sheet, take, isEnough);
  const width = leading.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const rows = leading.map(({ line, cells }) => ({
    line,
    cells: Array.from({ length: width }, (_, at) => cells[at] ?? null),
  }));
  const { index, notes } = findHeader(rows, { ...conversion, label: `${conversion.label}, ${sheetPlace}` }, "row");
  return { line: rows[index]?.line ?? 0, names: rows[index]?.cells.map((cell) => cell?.trim() ?? "") ?? [], notes };
}
