import type { DuckDBConnection } from "@duckdb/node-api";
import { answersTo } from "../../../shared/preview/question.ts";
import { stringLiteral } from "../../../shared/sql/quote.ts";
import { DATE, decimal, TIMESTAMP, type SqlType } from "../../../shared/sql/types.ts";
import { guessType } from "./column-types.ts";
import type { Conversion } from "./conversion.ts";
import { strayNotes } from "./odd-rows.ts";
import type { RawColumn, RawTable } from "./raw-shape.ts";
import { matches } from "./value-rules.ts";

const COMMA_NUMBER = String.raw`-?(0|[1-9]\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?`;
const PROVES_COMMA = String.raw`-?(0,\d+|\d+,(\d\d?|\d{4,})|[\d.]{4,},\d+)`;
const CLOCK = String.raw` ([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d)?`;
const YEAR_LAST = String.raw`\d\d?[-/.]\d\d?[-/.]\d{4}(${CLOCK})?`;

/** The values that make a column of text worth a second guess. */
const RESPELLED_GUESS = `${COMMA_NUMBER}|${YEAR_LAST}`;

/** The type of a column that nothing declares, and a note where it stays text for want of an answer. */
export interface Guess {
  readonly type: SqlType;
  readonly notes: readonly string[];
}

/** As `guessType`, which knows plain spellings, but also takes decimal commas and dates that the values prove. */
export async function guessRespelled(
  connection: DuckDBConnection,
  table: RawTable,
  raw: RawColumn,
  conversion: Conversion,
): Promise<Guess> {
  const { dialect, format, answers } = conversion;
  const fromCsv = format === "csv" || format === "tsv";
  const nulls = answersTo(answers, "null_values", raw.name).map((text) => stringLiteral(text, "duckdb"));
  const value =
    nulls.length > 0 ? `(case when trim(${raw.value}) not in (${nulls.join()}) then ${raw.value} end)` : raw.value;
  const type = await guessType(connection, table, { ...raw, value }, { dialect, fromCsv });
  const cells = `(select ${value} as cell from ${table.source}) where cell is not null`;
  if (type.kind !== "text" || format === "json") return { type, notes: [] };
  const asText = async (): Promise<Guess> => ({ type, notes: await strayNotes(connection, cells, raw.name) });
  if (!fromCsv) return asText();
  const other = await connection.run(`select 1 from ${cells} and not ${matches("cell", RESPELLED_GUESS)} limit 1`);
  if (other.rowCount > 0) return asText();

  const allAre = (order: string): string =>
    `bool_and(try_strptime(translate(split_part(cell, ' ', 1), './', '--'), '${order}-%Y') is not null)`;
  const result = await connection.runAndReadAll(`
    select bool_and(${matches("cell", COMMA_NUMBER)}), bool_or(${matches("cell", PROVES_COMMA)}),
      max(length(split_part(cell, ',', 1))), max(length(split_part(cell, ',', 2))),
      ${allAre("%d-%m")}, ${allAre("%m-%d")}, bool_or(contains(cell, ':'))
    from ${cells}`);
  const [areNumbers, isProven, digits, scale, dayFirst, monthFirst, hasTime] = result.getRows()[0] ?? [];
  const staysText = (looks: string, key: string): Guess => ({
    type,
    notes: [`${raw.name} is read as text, as it holds ${looks}. Declare its type, or set ${key} for this sample.`],
  });
  const precision = Number(digits) + Number(scale);
  if (areNumbers && precision <= 38) {
    const mark = answersTo(answers, "decimal_mark", raw.name).at(-1);
    const isNumber = mark ? mark === "comma" : isProven && !table.commaSeparated;
    if (isNumber) return { type: decimal(Math.max(precision, 18), Number(scale)), notes: [] };
    return mark ? { type, notes: [] } : staysText("numbers that could be read in two ways", "decimal_mark: comma");
  }
  const order = answersTo(answers, "date_order", raw.name).at(-1) ?? conversion.dateOrder;
  if (!order && dayFirst && monthFirst) return staysText("dates whose day could be the month", "date_order");
  const isDate = (dayFirst && order !== "month-first") || (monthFirst && order !== "day-first");
  return { type: isDate ? (hasTime ? TIMESTAMP : DATE) : type, notes: [] };
}
