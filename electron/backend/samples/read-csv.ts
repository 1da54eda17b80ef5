import { answerTo, choice } from "../../../shared/preview/question.ts";
import type { Cell } from "../../../shared/preview/result.ts";
import { SETTINGS_PATH } from "../../../shared/preview/settings.ts";
import { unreadable, type Conversion } from "./conversion.ts";
import { seekHeader } from "./csv-layout.ts";
import { isBlank, scanRecord, type CsvRecord } from "./csv-record.ts";
import type { TextReader } from "./text-reader.ts";
import type { RowSink, TextTable } from "./text-table.ts";

/** What the rows so far have shown of a file's writer. */
export interface Habits {
  /** The number of fields in the first row, which may have more or fewer empty ones at its end than the header. */
  width: number | null;
  quotesAll: boolean;
  hasEmptyText: boolean;
}

/** A delimited file whose header has been read. */
export interface CsvFile {
  readonly delimiter: string;
  readonly names: readonly string[];
  /** As it stands in the file, with its line end. */
  readonly headerText: string;
  readonly headerLine: number;
  readonly habits: Readonly<Habits>;
  /** The record at the reader, which the caller then consumes. Null at the end. */
  next(): CsvRecord | null;
  /** That record as a row, or null where it is left out. Refuses one that does not go with the header. */
  rowOf(record: CsvRecord): readonly Cell[] | null;
  /** For when every record has been read. */
  table(): TextTable;
}

/**
 * Reads delimited text strictly. DuckDB's reader alone would not do, as it drops a surplus field and the spaces around
 * a quoted one without a word, refuses mixed line ends, and cannot say on which line a value stood.
 */
export function readCsv(reader: TextReader, conversion: Conversion, sink: RowSink): TextTable {
  const file = openCsv(reader, conversion);
  for (let record; (record = file.next()); reader.consume(record.length)) {
    const cells = file.rowOf(record);
    if (cells) sink(reader.line, cells);
  }
  return file.table();
}

/** Reads as far as the first row. */
export function openCsv(reader: TextReader, conversion: Conversion): CsvFile {
  const { delimiter, notes } = seekHeader(reader, conversion);
  const header = nextRecord(reader, delimiter, []);
  if (!header) throw reader.fault("the file is empty. Its first line must name the columns.");
  const names = header.cells.map((cell) => cell?.trim() ?? "");
  const [headerText, headerLine] = [reader.text.slice(0, header.length), reader.line];
  reader.consume(header.length);

  const habits: Habits = { width: null, quotesAll: header.quotesAll, hasEmptyText: false };
  const requireFit = fitChecker(reader, conversion, names, delimiter);
  const empties = emptyRowJudge(reader, conversion, names);
  return {
    delimiter,
    names,
    headerText,
    headerLine,
    habits,
    next: () => nextRecord(reader, delimiter, names),
    rowOf(record) {
      const { cells } = record;
      const isEmpty = cells.every((cell) => cell === null) || (names.length > 1 && isBlank(record));
      if (isEmpty) return empties.keeps(record) ? names.map(() => null) : null;
      requireFit(cells);
      habits.width ??= cells.length;
      habits.quotesAll &&= record.quotesAll;
      habits.hasEmptyText ||= cells.includes("");
      return cells;
    },
    table: () => ({
      names,
      headerLine,
      stringColumns: new Set(),
      commaSeparated: delimiter === ",",
      notes: [...notes, ...empties.notes(), ...notesOnHabits(header, habits)],
    }),
  };
}

function notesOnHabits({ cells }: CsvRecord, { width, quotesAll, hasEmptyText }: Habits): string[] {
  const unnamed = Math.max(cells.length, width ?? 0) - cells.filter((cell) => cell?.trim()).length;
  return [
    unnamed > 0 && `${unnamed} column(s) with no name and no values were left out.`,
    quotesAll && hasEmptyText && 'every field is quoted, and "" is read as empty text. For NULL, drop the quotes.',
    cells.some((cell) => cell?.startsWith(" ")) && "a space after a separator is part of a text value.",
  ].filter((note) => note !== false);
}

/** In a file of one column, an empty line is the only way to write NULL, so there it is a row. */
function emptyRowJudge(reader: TextReader, { answers }: Conversion, names: readonly string[]) {
  const settled = answerTo(answers, "empty_rows");
  const [only, another] = names.filter((name) => name !== "");
  const isDoubtful = another === undefined && settled === null;
  let count = 0;
  let firstLine = 0;
  return {
    keeps(record: CsvRecord): boolean {
      if (settled === "keep" && (another === undefined || !isBlank(record))) return true;
      count++;
      firstLine ||= reader.line;
      return isDoubtful;
    },
    notes(): string[] {
      if (count === 0) return [];
      if (!isDoubtful) return [`${count} empty row(s) were left out, the first in line ${firstLine}.`];
      const advice = `To leave them out, give this sample "empty_rows: skip" under samples in ${SETTINGS_PATH}.`;
      return [`${count} empty line(s) were read as NULL, the first in line ${firstLine}, column ${only}. ${advice}`];
    },
  };
}

/**
 * Empty fields past the header's end are let through only where every row has them. In one row alone, they are the
 * sign of a delimiter that lacks its quotes, and that has pushed values into the wrong columns.
 */
function fitChecker(reader: TextReader, { label }: Conversion, names: readonly string[], delimiter: string) {
  const least = names.findLastIndex((name) => name !== "") + 1;
  let first: { readonly line: number; readonly width: number } | undefined;

  function uneven(line: number, width: number): Error {
    const mayBeDecimalComma = names.length === 1 && delimiter === ",";
    return unreadable(
      label,
      `line ${line}, column ${names[width] || Math.min(width, names.length) + 1}`,
      `this row has ${width} field(s) and the header has ${names.length}. Each row needs a field for every ` +
        `column, and a value that holds ${JSON.stringify(delimiter)} must be in double quotes.`,
      mayBeDecimalComma ? [choice("There is one column, and commas are part of it", "delimiter", "semicolon")] : [],
    );
  }

  return (cells: readonly Cell[]): void => {
    const width = cells.length;
    first ??= { line: reader.line, width };
    const stray = cells.findIndex((cell, index) => cell && !names[index]);
    if (width < least || stray >= names.length) throw uneven(reader.line, width);
    if (width !== first.width && width > names.length) throw uneven(reader.line, width);
    if (width !== first.width && first.width > names.length) throw uneven(first.line, first.width);
    if (stray !== -1) throw reader.fault("this column has no name. Name it in the header.", String(stray + 1));
  };
}

function nextRecord(reader: TextReader, delimiter: string, names: readonly string[]): CsvRecord | null {
  for (let isAll = false; !isAll || reader.text !== ""; isAll = !reader.readMore()) {
    const record = scanRecord(reader.text, delimiter, isAll);
    if (record && "problem" in record)
      throw reader.fault(record.problem, names[record.column] || `${record.column + 1}`);
    if (record) return record;
  }
  return null;
}
