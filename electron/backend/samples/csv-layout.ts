import { answerTo, choice } from "../../../shared/preview/question.ts";
import { unreadable, type Conversion } from "./conversion.ts";
import { scanRecord } from "./csv-record.ts";
import { areEnoughRows, findHeader, proposeHeader, type HeaderProposal, type LeadingRow } from "./find-header.ts";
import { countLines, peek, type TextReader } from "./text-reader.ts";

/** The delimiters that are found unasked, with their names. */
export const DELIMITERS = new Map([
  [",", "comma"],
  [";", "semicolon"],
  ["\t", "tab"],
  ["|", "pipe"],
]);

/** How much text the delimiter and the header are looked for in. */
const HEAD_LENGTH = 1 << 19;

/** Excel's way to name the delimiter. It quotes or pads the line when it saves the file again. */
const SEPARATOR_LINE = /^[\r\n]*"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n|$)/i;

/** The start of a file, as one delimiter would part it. */
interface Trial {
  readonly delimiter: string;
  readonly rows: readonly (LeadingRow & { readonly offset: number })[];
  readonly header: HeaderProposal;
}

/** Finds the delimiter, and moves the reader past any title to the header. */
export function seekHeader(reader: TextReader, conversion: Conversion): { delimiter: string; notes: string[] } {
  let isAll = false;
  while (!isAll && reader.text.length < HEAD_LENGTH) isAll = !reader.readMore();
  const [separatorLine = "", named] = SEPARATOR_LINE.exec(reader.text) ?? [];
  reader.consume(separatorLine.length);
  reader.consume(peek(reader, /^(?:[ \t]*[\r\n])*/).length);

  const given = named ?? settledDelimiter(conversion);
  const usual = conversion.format === "tsv" ? "\t" : ",";
  const trials = [...new Set(given === null ? [usual, ...DELIMITERS.keys()] : [given])].map((delimiter): Trial => {
    const rows = leadingRows(reader, delimiter, isAll, conversion);
    return { delimiter, rows, header: proposeHeader(rows, conversion) };
  });
  const { delimiter, rows } = bestTrial(trials, conversion);
  const { index, notes } = findHeader(rows, conversion);
  reader.consume(rows[index]?.offset ?? 0);
  return { delimiter, notes };
}

function settledDelimiter({ answers, label }: Conversion): string | null {
  const answer = answerTo(answers, "delimiter");
  const delimiter = [...DELIMITERS].find(([, name]) => name === answer)?.[0] ?? answer;
  if (delimiter === null || /^[^"\r\n]$/.test(delimiter)) return delimiter;
  const choices = [...DELIMITERS.values()].map((name) => choice(`The ${name}`, "delimiter", name));
  throw unreadable(label, null, `${JSON.stringify(answer)} cannot be a delimiter, which is one character.`, choices);
}

/** A line whose quotes are amiss counts as one cell, since a title need not be valid CSV. */
function leadingRows(reader: TextReader, delimiter: string, isAll: boolean, { answers }: Conversion): Trial["rows"] {
  const rows: Trial["rows"][number][] = [];
  for (let [offset, line] = [0, reader.line]; offset < reader.text.length && !areEnoughRows(rows, answers);) {
    const text = reader.text.slice(offset);
    const record = scanRecord(text, delimiter, isAll);
    if (!record) break;
    const whole = /^.*(?:\r\n?|\n|[^]|$)/.exec(text)?.[0] ?? text;
    const { cells, length } = "problem" in record ? { cells: [whole.trim()], length: whole.length } : record;
    if (cells.some((cell) => cell?.trim())) rows.push({ line, cells, offset });
    line += countLines(text.slice(0, length));
    offset += length;
  }
  return rows;
}

/** The delimiter that finds the most declared columns, then the most rows as wide as its header. */
function bestTrial(trials: readonly Trial[], { label, format }: Conversion): Trial {
  const best = trials.reduce((leader, next) => (lead(next, leader) > 0 ? next : leader));
  const rivals = trials.filter((trial) => widthOf(trial) > 1 && lead(trial, best) === 0);
  const isNamedByExtension = format === "tsv" && best.delimiter === "\t";
  if (rivals.length < 2 || widthOf(best) < 2 || isNamedByExtension) return best;
  throw unreadable(
    label,
    `line ${best.rows[best.header.index]?.line}, column 1`,
    `the fields could be parted by the ${rivals.map(({ delimiter }) => DELIMITERS.get(delimiter)).join(" or by the ")}.`,
    rivals.map((trial) => {
      const name = DELIMITERS.get(trial.delimiter) ?? trial.delimiter;
      return choice(`The ${name}: ${widthOf(trial)} columns`, "delimiter", name);
    }),
  );
}

function lead(one: Trial, other: Trial): number {
  const rivals = meritsOf(other);
  return meritsOf(one).reduce((difference, merit, index) => difference || merit - (rivals[index] ?? 0), 0);
}

function meritsOf(trial: Trial): number[] {
  const { rows, header } = trial;
  const width = widthOf(trial);
  if (width < 2) return [header.found, 0, 0];
  const even = rows.slice(header.index).filter(({ cells }) => cells.length === width);
  return [header.found, even.length, Number(header.isSure)];
}

function widthOf({ rows, header }: Trial): number {
  return rows[header.index]?.cells.length ?? 0;
}
