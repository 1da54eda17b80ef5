import type { Cell } from "../../../shared/preview/result.ts";
import type { Conversion } from "./conversion.ts";
import { DELIMITERS } from "./csv-layout.ts";
import { EMPTY, patternOf, widened, type PlainForm } from "./plain-form.ts";
import { openCsv, type CsvFile } from "./read-csv.ts";
import type { TextReader } from "./text-reader.ts";
import type { TextTable } from "./text-table.ts";

/** What one pass has proved of a file: it is regular, as RFC 4180 has it, so DuckDB's reader is exact on it. */
export interface Survey {
  readonly table: TextTable;
  readonly delimiter: string;
  readonly rowCount: number;
  /** One for each field of a row. Null where the values have no plain form. */
  readonly forms: readonly (PlainForm | null)[];
}

/** How many rows are read one by one before a pattern is made of them. */
const ROWS_TO_LEARN = 200;

/**
 * Runs the strict reader, but passes over each row that can teach it nothing with a single regular expression.
 * With `write`, makes a regular copy of any file. Without, gives null for a file that is not regular as it stands.
 * It pauses often, with a way to get what holds so far.
 */
export function* surveyCsv(
  reader: TextReader,
  conversion: Conversion,
  write?: (text: string) => void,
): Generator<() => Survey, Survey | null> {
  const file = openCsv(reader, conversion);
  const { delimiter, names, headerText, habits } = file;
  const lineEnd = /\r\n?$/.exec(headerText)?.[0] ?? "\n";
  if (!DELIMITERS.has(delimiter)) return null;
  const regular = new RegExp(`^${anyField(delimiter)}(?:[${delimiter}]${anyField(delimiter)})*(?:${lineEnd})?$`);
  if (!write && (reader.encoding !== "utf-8" || reader.line > 2 || !regular.test(headerText))) return null;

  let forms: (PlainForm | null)[] = names.map(() => EMPTY);
  let rowCount = 0;
  let known: RegExp | undefined;
  const soFar = (): Survey => {
    const table = file.table();
    const fields = Array.from({ length: habits.width ?? names.length }, (_, index) => forms[index] ?? null);
    return { table: { ...table, notes: [...reader.notes, ...table.notes] }, delimiter, rowCount, forms: fields };
  };
  // The copy has a header too, so that its first value cannot be taken for a byte order mark.
  write?.(`header${lineEnd}`);
  for (let record; (record = file.next());) {
    const cells = file.rowOf(record);
    const text = reader.text.slice(0, record.length);
    reader.consume(record.length);
    if (cells) {
      // An empty line is a row to DuckDB in some places only.
      if (names.length === 1 && cells[0] === null) return null;
      if (!write && (record.cells.length !== names.length || !regular.test(text))) return null;
      forms = forms.map((form, index) => learned(form, cells[index] ?? null, delimiter));
      write?.(spelled(cells, habits.width ?? names.length, delimiter) + lineEnd);
      rowCount++;
    } else if (!write && (text !== lineEnd || names.length === 1)) return null;
    if (rowCount < ROWS_TO_LEARN || habits.width === null) continue;

    const pattern = rowPattern(file, forms, lineEnd);
    if (known?.source !== pattern) known = new RegExp(pattern, "y");
    rowCount += passOver(reader, known, write);
    yield soFar;
  }
  return soFar();
}

function learned(form: PlainForm | null, cell: Cell, delimiter: string): PlainForm | null {
  if (cell?.includes(delimiter)) return null;
  return form && cell !== null ? widened(form, cell) : form;
}

function passOver(reader: TextReader, row: RegExp, write?: (text: string) => void): number {
  const { text } = reader;
  let [count, end] = [0, 0];
  for (row.lastIndex = 0; row.test(text); count++) end = row.lastIndex;
  write?.(text.slice(0, end));
  reader.consume(end);
  return count;
}

/** A regular row that is not empty, and changes neither a column's form nor what is known of the file's habits. */
function rowPattern({ delimiter, names, habits }: CsvFile, forms: Survey["forms"], lineEnd: string): string {
  const fields = Array.from({ length: habits.width ?? 0 }, (_, index) => {
    const form = forms[index];
    if (!names[index]) return habits.quotesAll ? '""' : "";
    if (form) {
      const plain = patternOf(form);
      return habits.quotesAll ? `"${plain}"` : `(?:${plain}|"${plain}"|)`;
    }
    if (!habits.quotesAll) return anyField(delimiter);
    return habits.hasEmptyText ? QUOTED : `(?!""[^"])${QUOTED}`;
  });
  // A lone CR at the end of the text may be half of a CRLF.
  const end = { "\n": String.raw`\n`, "\r\n": String.raw`\r\n` }[lineEnd] ?? String.raw`\r(?=[^\n])`;
  return String.raw`(?![${delimiter} ]*[\r\n])${fields.join(`[${delimiter}]`)}${end}`;
}

const QUOTED = '"[^"]*(?:""[^"]*)*"';

function anyField(delimiter: string): string {
  return String.raw`(?:${QUOTED}|[^"${delimiter}\r\n]*)`;
}

function spelled(cells: readonly Cell[], width: number, delimiter: string): string {
  const quoted = (cell: Cell): string => (cell === null ? "" : `"${cell.replaceAll('"', '""')}"`);
  return Array.from({ length: width }, (_, index) => quoted(cells[index] ?? null)).join(delimiter);
}
