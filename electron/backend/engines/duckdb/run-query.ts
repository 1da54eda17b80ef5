import { DuckDBTypeId, type DuckDBConnection } from "@duckdb/node-api";
import { parquetSource } from "../../../../shared/preview/parquet-source.ts";
import type { Cell } from "../../../../shared/preview/result.ts";
import { messageOf } from "../../../../shared/refusal.ts";
import { stringLiteral } from "../../../../shared/sql/quote.ts";
import type { Query, QueryFailure, QueryRows } from "../engine-api.ts";
import { cellText } from "./cell-text.ts";
import type { HoldTables } from "./held-tables.ts";

/**
 * A result of up to this many rows is counted as it is fetched, in one pass. For a larger one the fetch stops here,
 * and an aggregate does the counting on every core and in constant memory. From a LIMIT of 10,000, DuckDB would
 * fetch on one core only.
 */
const FETCHED_ROWS = 9_990;

/** Runs any setup inside a transaction that is never committed. The caller's closing the connection rolls it back. */
export async function runQuery(
  connection: DuckDBConnection,
  holdTables: HoldTables,
  query: Query,
  signal: AbortSignal,
): Promise<QueryRows | QueryFailure> {
  let statement = 0;
  async function read(): Promise<QueryRows> {
    if (query.setup.length > 0) await connection.run("begin");
    for (const sql of query.setup) {
      signal.throwIfAborted();
      await connection.run(sql);
      statement++;
    }
    signal.throwIfAborted();
    if (query.copyTo !== undefined) return copyRows(connection, query, query.copyTo);
    const cap = Math.max(query.limit, FETCHED_ROWS) + 1;
    const { rows, rowCount } = await fetchRows(connection, query, cap);
    signal.throwIfAborted();
    return { kind: "rows", rows, rowCount: rowCount < cap ? rowCount : await countRows(connection, query.sql) };
  }
  try {
    return await holdTables(query.tables, read);
  } catch (error) {
    return { kind: "failure", message: messageOf(error), statement };
  }
}

/** The page is read back from the copy, so that the query runs once and the two cannot differ. */
async function copyRows(connection: DuckDBConnection, query: Query, file: string): Promise<QueryRows> {
  const types = (await connection.run(`select * from (\n${query.sql}\n) limit 0`)).columnTypes();
  const values = types.map(({ typeId }, position) => {
    // Parquet has no 128-bit integer, for which DuckDB would write a double.
    const cast = typeId === DuckDBTypeId.HUGEINT ? "::decimal(38, 0)" : "";
    return `#${position + 1}${cast} as c${position}`;
  });
  const rows = `select ${values.join(", ")} from (\n${query.sql}\n) ${orderBy(query.sort)}`;
  const copied = await connection.runAndReadAll(`copy (${rows}) to ${stringLiteral(file, "duckdb")} (format parquet)`);
  const copy = { ...query, sql: `select * from ${parquetSource(file)}`, sort: null };
  const page = await fetchRows(connection, copy, query.limit);
  return { kind: "rows", rows: page.rows, rowCount: Number(copied.value(0, 0)) };
}

function orderBy(sort: Query["sort"]): string {
  return sort ? `order by ${sort.column + 1} ${sort.descending ? "desc nulls last" : "asc nulls first"}` : "";
}

async function fetchRows(connection: DuckDBConnection, { sql, sort, limit, booleans }: Query, cap: number) {
  const result = await connection.run(`select * from (\n${sql}\n) ${orderBy(sort)} limit ${cap}`);
  const types = result.columnTypes();
  const rows: Cell[][] = [];
  while (rows.length < Math.min(limit, result.rowCount)) {
    const chunk = await result.fetchChunk();
    if (!chunk || chunk.rowCount === 0) break;
    const vectors = types.map((type, column) => ({ type, vector: chunk.getColumnVector(column) }));
    const wanted = Math.min(chunk.rowCount, limit - rows.length);
    for (let row = 0; row < wanted; row++) {
      rows.push(vectors.map(({ type, vector }) => cellText(vector.getItem(row), type, booleans)));
    }
  }
  const { rowCount } = result;
  result.closeSync();
  return { rows, rowCount };
}

/** The hash makes DuckDB compute every column. A bare count would skip a cast that fails on the real engine. */
async function countRows(connection: DuckDBConnection, sql: string): Promise<number> {
  const result = await connection.runAndReadAll(`select count(*), bit_xor(hash(*columns(*))) from (\n${sql}\n)`);
  return Number(result.value(0, 0));
}
