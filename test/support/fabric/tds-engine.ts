import type { DuckDBConnection } from "@duckdb/node-api";
import { cellText } from "../../../electron/backend/engines/duckdb/cell-text.ts";
import type { Cell } from "../../../shared/preview/result.ts";
import { messageOf } from "../../../shared/refusal.ts";
import {
  compileProgram,
  explainEngineError,
  isFailure,
  parseProgram,
  relationNames,
  type CompiledResult,
  type Relation,
  type Span,
} from "../../../shared/sql/compile.ts";
import { stringLiteral } from "../../../shared/sql/quote.ts";
import { parseTypeName, storageType, type SqlType } from "../../../shared/sql/types.ts";
import type { ResultSet } from "./tds-values.ts";
import type { SqlError } from "./tds-wire.ts";

/** A table by its columns' T-SQL types. Cells are spelled as a preview's are. */
export interface TdsTable {
  readonly columns: Readonly<Record<string, string>>;
  readonly rows: readonly (readonly Cell[])[];
}

/** By `Schema.Object`. */
export type TdsTables = Readonly<Record<string, TdsTable>>;

export interface BatchOutcome {
  readonly results: readonly ResultSet[];
  readonly error?: SqlError;
}

/**
 * One session's T-SQL, run by our compiler on DuckDB. The compiler keeps temporary tables within one program, so each
 * batch is compiled after the session's earlier ones, and only what it adds is run.
 */
export function sessionEngine(
  connection: DuckDBConnection,
  findTable: (parts: readonly string[]) => TdsTable | undefined,
): (batch: string) => Promise<BatchOutcome> {
  let earlier = { text: "", steps: 0, results: 0 };

  const resolve = (parts: string[]): Relation | undefined => {
    const table = findTable(parts);
    return table && relationOf(table);
  };

  return async (batch) => {
    // The compiler has no RETURN. One that has a line to itself ends the batch.
    const text = `${earlier.text}${batch.split(/^\s*return;?\s*$/im)[0]}\n;`;
    const failed = (number: number, message: string, span: Span | null | undefined): BatchOutcome => {
      const line = text.slice(earlier.text.length, span?.start ?? 0).split("\n").length;
      return { results: [], error: { number, message, line } };
    };
    const program = parseProgram(text, "tsql");
    if (isFailure(program)) return failed(102, program.message, program.span);
    const unknown = relationNames(program).find(({ parts }) => !findTable(parts));
    if (unknown) return failed(208, `Invalid object name '${unknown.parts.join(".")}'.`, unknown.span);
    const compiled = compileProgram(program, { resolve, now: new Date().toISOString().slice(0, 19).replace("T", " ") });
    if (isFailure(compiled)) return failed(50_000, compiled.message, compiled.span);

    const results: ResultSet[] = [];
    let step = earlier.steps;
    try {
      for (; step < compiled.setup.length; step++) await runStep(connection, compiled.setup[step] ?? "");
      for (const result of compiled.results.slice(earlier.results)) results.push(await fetch(connection, result));
    } catch (error) {
      const { verdict, message, span } = explainEngineError(messageOf(error));
      return failed(50_000, verdict === "error" ? message : messageOf(error), span ?? compiled.setupSpans[step]);
    }
    if (step > earlier.steps) earlier = { text, steps: step, results: compiled.results.length };
    return { results };
  };
}

/** A Warehouse keeps no order in a table, so each is turned upside down. */
async function runStep(connection: DuckDBConnection, sql: string): Promise<void> {
  await connection.run(sql);
  const table = /^CREATE OR REPLACE TEMP TABLE (\w+)/.exec(sql)?.[1];
  if (table) await connection.run(`create or replace temp table ${table} as from ${table} order by rowid desc`);
}

async function fetch(connection: DuckDBConnection, { sql, columns }: CompiledResult): Promise<ResultSet> {
  const reader = await connection.runAndReadAll(sql);
  const rows = reader
    .getRows()
    .map((row) => row.map((value, index) => cellText(value, reader.columnType(index), "bits")));
  return { columns, rows };
}

function relationOf(table: TdsTable): Relation {
  const columns = Object.entries(table.columns).map(([name, written]) => {
    const type = parseTypeName(written, "tsql");
    if (!type) throw new Error(`${written} is not a T-SQL type.`);
    return { name, type };
  });
  const rows = (table.rows.length === 0 ? [[]] : table.rows).map(
    (row) => `(${columns.map(({ type }, index) => valueOf(row[index] ?? null, type)).join(", ")})`,
  );
  return { columns, source: `(from (values ${rows.join(", ")}) limit ${table.rows.length})` };
}

function valueOf(cell: Cell, type: SqlType): string {
  const text = cell === null ? "null" : stringLiteral(cell, "duckdb");
  return type.kind === "binary" ? `unhex(${text})` : `${text}::${storageType(type)}`;
}
