import type { Cell } from "../../../shared/preview/result.ts";

/** One row of delimited text. An unquoted empty field is null. */
export interface CsvRecord {
  readonly cells: readonly Cell[];
  /** With its line end. */
  readonly length: number;
  readonly quotesAll: boolean;
}

/** A row whose quotes are amiss. */
export interface BrokenRecord {
  readonly problem: string;
  /** Counts from 0. */
  readonly column: number;
}

/** The record with which `text` starts. Null where it may go on past the text, unless that is all there is. */
export function scanRecord(text: string, delimiter: string, isAll: boolean): CsvRecord | BrokenRecord | null {
  const cells: Cell[] = [];
  let quotesAll = true;
  const broken = (problem: string): BrokenRecord => ({ problem, column: cells.length });
  for (let start = 0; ;) {
    let end = start;
    if (text[start] === '"') {
      const closing = closingQuote(text, start);
      if (closing === -1) return isAll ? broken("the quote that opens this value is never closed. Close it.") : null;
      end = closing + 1;
      if (!endsField(text[end], delimiter)) {
        return broken('there is text after the closing quote. Inside a quoted value, write each quote twice ("").');
      }
      cells.push(text.slice(start + 1, closing).replaceAll('""', '"'));
    } else {
      quotesAll = false;
      while (!endsField(text[end], delimiter)) end++;
      const cell = text.slice(start, end);
      if (text[start] === " " && cell.trimStart().startsWith('"')) {
        return broken("a space comes before the opening quote. Remove it, or put it inside the quotes.");
      }
      cells.push(cell === "" ? null : cell);
    }
    if (text[end] !== delimiter) {
      const length = end + (text.startsWith("\r\n", end) ? 2 : 1);
      return isAll || length < text.length ? { cells, quotesAll, length } : null;
    }
    start = end + 1;
  }
}

/** Whether a record is an empty line, or one of spaces. */
export function isBlank({ cells, quotesAll }: CsvRecord): boolean {
  return cells.length === 1 && !quotesAll && !cells[0]?.trim();
}

function endsField(character: string | undefined, delimiter: string): boolean {
  return character === delimiter || character === "\n" || character === "\r" || character === undefined;
}

function closingQuote(text: string, opening: number): number {
  let quote = text.indexOf('"', opening + 1);
  while (quote !== -1 && text[quote + 1] === '"') quote = text.indexOf('"', quote + 2);
  return quote;
}
