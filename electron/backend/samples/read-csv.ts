import type { Cell } from "../../../shared/preview/result.ts";
import { peek, type TextReader } from "./text-reader.ts";
import type { RowSink, TextTable } from "./text-table.ts";

const DELIMITERS = [",", ";", "\t", "|"];

/**
 * Reads delimited text strictly. DuckDB's reader is not used, as it drops a surplus field and the spaces around a
 * quoted one without a word, refuses mixed line ends, and cannot say on which line a value stood.
 */
export function readCsv(reader: TextReader, tabbed: boolean, declared: readonly string[], sink: RowSink): TextTable {
  reader.consume(peek(reader, /^(?:[ \t]*[\r\n])*/).length);
  const delimiter = takeSeparatorLine(reader) ?? chooseDelimiter(reader, tabbed, declared);
  const header = nextRecord(reader, delimiter, []);
  if (!header) throw reader.fault("the file is empty. Its first line must name the columns.");
  const names = header.cells.map((cell) => cell?.trim() ?? "");
  reader.consume(header.length);

  const unnamed = names.flatMap((name, index) => (name === "" ? [index] : []));
  let emptyRows = 0;
  let quotesAll = header.quotesAll;
  let hasEmptyText = false;
  for (let record; (record = nextRecord(reader, delimiter, names)); reader.consume(record.length)) {
    const { cells } = record;
    // In a file of one column, a blank line is the only way to write NULL.
    if (names.length > 1 && cells.length === 1 && !cells[0]?.trim()) continue;
    if (names.length > 1 && cells.every((cell) => cell === null)) {
      emptyRows++;
      continue;
    }
    if (cells.length !== names.length) {
      throw reader.fault(
        `this row has ${cells.length} field(s) and the header has ${names.length}. The first line must name the ` +
          `columns, and a value that holds ${JSON.stringify(delimiter)} must be in double quotes.`,
        names[cells.length] || String(Math.min(cells.length, names.length) + 1),
      );
    }
    const stray = unnamed.find((index) => cells[index]);
    if (stray !== undefined) {
      throw reader.fault("this column has no name. The first line must name every column.", String(stray + 1));
    }
    quotesAll &&= record.quotesAll;
    hasEmptyText ||= cells.includes("");
    sink(reader.line, cells);
  }

  const notes: string[] = [];
  if (emptyRows > 0) notes.push(`${emptyRows} row(s) of nothing but separators were left out.`);
  if (quotesAll && hasEmptyText)
    notes.push('every field is quoted, and "" is read as empty text. For NULL, drop the quotes.');
  if (header.cells.some((cell) => cell?.startsWith(" ")))
    notes.push("a space after a separator is part of a text value.");
  return {
    names,
    stringColumns: new Set(),
    commaSeparated: delimiter === ",",
    notes,
  };
}

/** Excel's way to name the delimiter. */
function takeSeparatorLine(reader: TextReader): string | null {
  const line = peek(reader, /^[^\r\n]*\r?\n?/);
  const delimiter = /^sep=(.)\r?\n?$/i.exec(line)?.[1];
  if (delimiter === undefined) return null;
  reader.consume(line.length);
  return delimiter;
}

/** The delimiter that finds the most declared columns in the header, and failing that the most columns. */
function chooseDelimiter(reader: TextReader, tabbed: boolean, declared: readonly string[]): string {
  const header = peek(reader, /^(?:"[^"]*"|[^\r\n])*/);
  const wanted = new Set(declared.map((name) => name.toLowerCase()));
  if (tabbed && header.includes("\t")) return "\t";
  const candidates = (tabbed ? ["\t", ...DELIMITERS] : DELIMITERS).map((delimiter) => ({
    delimiter,
    found: header.split(delimiter).filter((name) => wanted.has(name.replaceAll('"', "").trim().toLowerCase())).length,
    fields: header.replaceAll(/"[^"]*"/g, "").split(delimiter).length,
  }));
  return candidates.reduce((best, next) => ((next.found - best.found || next.fields - best.fields) > 0 ? next : best))
    .delimiter;
}

interface CsvRecord {
  readonly cells: readonly Cell[];
  /** With its line end. */
  readonly length: number;
  readonly quotesAll: boolean;
}

function nextRecord(reader: TextReader, delimiter: string, names: readonly string[]): CsvRecord | null {
  for (;;) {
    const record = scanRecord(reader, delimiter, names, false);
    if (record && record.length < reader.text.length) return record;
    if (!reader.readMore()) return reader.text === "" ? null : scanRecord(reader, delimiter, names, true);
  }
}

/** Null where a quoted field runs past the text read so far. */
function scanRecord(reader: TextReader, delimiter: string, names: readonly string[], atEnd: boolean): CsvRecord | null {
  const { text } = reader;
  const cells: Cell[] = [];
  let quotesAll = true;
  const fault = (problem: string) => reader.fault(problem, names[cells.length] || String(cells.length + 1));
  for (let start = 0; ;) {
    let end = start;
    if (text[start] === '"') {
      const closing = closingQuote(text, start);
      if (closing === -1 && atEnd) throw fault("the quote that opens this value is never closed. Close it.");
      if (closing === -1) return null;
      end = closing + 1;
      if (!endsField(text[end], delimiter)) {
        throw fault('there is text after the closing quote. Inside a quoted value, write each quote twice ("").');
      }
      cells.push(text.slice(start + 1, closing).replaceAll('""', '"'));
    } else {
      quotesAll = false;
      while (!endsField(text[end], delimiter)) end++;
      const cell = text.slice(start, end);
      if (text[start] === " " && cell.trimStart().startsWith('"')) {
        throw fault("a space comes before the opening quote. Remove it, or put it inside the quotes.");
      }
      cells.push(cell === "" ? null : cell);
    }
    if (text[end] !== delimiter) return { cells, quotesAll, length: end + (text.startsWith("\r\n", end) ? 2 : 1) };
    start = end + 1;
  }
}

function endsField(character: string | undefined, delimiter: string): boolean {
  return character === delimiter || character === "\n" || character === "\r" || character === undefined;
}

function closingQuote(text: string, opening: number): number {
  let quote = text.indexOf('"', opening + 1);
  while (quote !== -1 && text[quote + 1] === '"') quote = text.indexOf('"', quote + 2);
  return quote;
}
