import type { DuckDBConnection } from "@duckdb/node-api";
import { answersTo, choice, type SampleAnswer, type SampleChoice } from "../../../shared/preview/question.ts";
import { stringLiteral } from "../../../shared/sql/quote.ts";
import type { MatchedColumn } from "./match-columns.ts";
import type { RawTable } from "./raw-shape.ts";
import { quoted } from "./respelling.ts";

/** The table less the rows that have been settled as no data, such as a line of totals or of units. */
export async function withoutSkippedRows(
  connection: DuckDBConnection,
  table: RawTable,
  columns: readonly MatchedColumn[],
  answers: readonly SampleAnswer[],
): Promise<RawTable> {
  const conditions: string[] = [];
  const notes = [...table.notes];
  for (const { name, raw } of columns) {
    if (!raw) continue;
    for (const word of answersTo(answers, "skip_rows_with", name)) {
      const condition = `trim(${raw.value}::varchar) is not distinct from ${stringLiteral(word, "duckdb")}`;
      const counted = await connection.runAndReadAll(`select count(*) from ${table.source} where ${condition}`);
      const count = Number(counted.value(0, 0));
      if (count === 0) continue;
      conditions.push(condition);
      notes.push(`${count} row(s) whose ${name} is ${quoted(word)} were left out.`);
    }
  }
  if (conditions.length === 0) return table;
  const position = '"selvedge:place"';
  const source = `(select *, ${table.position} as ${position} from ${table.source} where not (${conditions.join(" or ")}))`;
  return { ...table, source, position, notes };
}

/** Offered where a value that does not fit is a word, which may label its row. */
export function skipChoices(original: string, column: string): SampleChoice[] {
  const word = original.trim();
  if (!/^\D{1,40}$/.test(word)) return [];
  return [choice(`Leave out rows whose ${column} is ${quoted(word)}`, "skip_rows_with", word, column)];
}
