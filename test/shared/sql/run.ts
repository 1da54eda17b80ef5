import { readFileSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";
import {
  compileProgram,
  explainEngineError,
  isFailure,
  parseProgram,
  type CompileContext,
} from "../../../shared/sql/compile.ts";
import { stringLiteral } from "../../../shared/sql/quote.ts";
import { parseTypeName, storageType, typeName, type DialectName } from "../../../shared/sql/types.ts";

export type Cell = string | number | boolean | null;
export type Table = { columns: { name: string; spark: string; tsql?: string }[]; rows: Cell[][] };

export function fixture(name: string) {
  return JSON.parse(readFileSync(new URL(`../../fixtures/cases/${name}.json`, import.meta.url), "utf8"));
}

const tables: [string, Table][] = [];
const instance = await DuckDBInstance.create(":memory:", {
  autoinstall_known_extensions: "false",
  autoload_known_extensions: "false",
});
const connection = await instance.connect();
for (const [name, table] of Object.entries<Table>(fixture("tables"))) await addTable(name, table);

/** Makes a table that every later program can read. */
export async function addTable(name: string, { columns, rows }: Table) {
  const index = tables.push([name, { columns, rows }]) - 1;
  const definitions = columns.map(
    (column, position) => `c${position} ${storageType(parseTypeName(column.spark, "spark")!)}`,
  );
  const tuples = rows.map(
    (row) => `(${row.map((cell) => (cell === null ? "NULL" : stringLiteral(String(cell), "duckdb"))).join()})`,
  );
  await connection.run(
    `CREATE TABLE sample${index} (${definitions.join()}); INSERT INTO sample${index} VALUES ${tuples.join()}`,
  );
}

export function contextFor(dialect: DialectName): CompileContext {
  const fold = (name: string) => (dialect === "spark" ? name.toLowerCase() : name);
  return {
    now: "2025-06-15 12:30:45.123456",
    resolve(parts) {
      const index = tables.findIndex(([name]) => fold(name) === fold(parts.join(".")));
      const columns = tables[index]?.[1].columns.map((column) => ({
        name: column.name,
        type: parseTypeName(column[dialect]!, dialect)!,
      }));
      return columns && { columns, source: `sample${index}` };
    },
  };
}

export function compile(sql: string, dialect: DialectName) {
  const program = parseProgram(sql, dialect);
  return isFailure(program) ? program : compileProgram(program, contextFor(dialect));
}

/** Runs a program on DuckDB and gives its last result, having checked that DuckDB's types are the binder's. */
export async function execute(sql: string, dialect: DialectName) {
  const compiled = compile(sql, dialect);
  if (isFailure(compiled)) return compiled;
  const result = compiled.results.at(-1)!;
  await connection.run("BEGIN");
  let reader;
  try {
    for (const statement of compiled.setup) await connection.run(statement);
    reader = await connection.runAndReadAll(`SELECT * FROM (${result.sql})`);
  } catch (error) {
    const engineMessage = error instanceof Error ? error.message : "";
    if (/^(Parser|Binder|Catalog) Error/.test(engineMessage)) throw error;
    return explainEngineError(engineMessage);
  } finally {
    await connection.run("ROLLBACK");
  }
  const [actual, declared] = [reader.columnTypes().join(), result.columns.map(({ type }) => storageType(type)).join()];
  if (actual !== declared) throw new Error(`DuckDB gave ${actual} where the binder said ${declared}`);
  return { rows: reader.getRows(), columns: result.columns };
}

/** As `execute`, with cells and types as text. */
export async function run(sql: string, dialect: DialectName) {
  const result = await execute(sql, dialect);
  if ("verdict" in result) return result;
  return {
    rows: result.rows.map((row) => row.map((cell) => (cell === null ? null : String(cell)))),
    types: result.columns.map(({ type }) => typeName(type, dialect)),
  };
}

/** One line for a whole outcome: `1,a; 2,NULL`, or `error: …`. */
export async function outcome(sql: string, dialect: DialectName) {
  const result = await run(sql, dialect);
  if ("verdict" in result) return `${result.verdict}: ${result.message}`;
  return result.rows.map((row) => row.map((cell) => cell ?? "NULL").join()).join("; ");
}
