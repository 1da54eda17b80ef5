import type { DuckDBConnection } from "@duckdb/node-api";
import type { Cell } from "../../../../shared/preview/result.ts";
import { messageOf } from "../../../../shared/refusal.ts";
import { BYTE_ORDER_MARK } from "../../../../shared/text.ts";
import type { Query, QueryFailure, QueryRows } from "../engine-api.ts";
import { cellText } from "./cell-text.ts";

/**
 * A result of up to this many rows is counted as it is fetched, in one pass. For a larger one the fetch stops here,
 * and an aggregate does the counting on every core and in constant memory.
 */
const FETCHED_ROWS = 20_000;

/** One flag for each column, as the driver drops a byte order mark from the start of any text that it decodes. */
const STARTS_WITH_MARK = "typeof(columns(*)) = 'VARCHAR' and starts_with(columns(*)::varchar, chr(65279))";

/** Runs a query inside a transaction that is never committed. The caller's closing the connection rolls it back. */
export async function runQuery(
  connection: DuckDBConnection,
  query: Query,
  signal: AbortSignal,
): Promise<QueryRows | QueryFailure> {
  let statement = 0;
  try {
    await connection.run("begin");
    for (const sql of query.setup) {
      signal.throwIfAborted();
      await connection.run(sql);
      statement++;
    }
    signal.throwIfAborted();
    const cap = Math.max(query.limit, FETCHED_ROWS) + 1;
    const { rows, rowCount } = await fetchRows(connection, query, cap);
    signal.throwIfAborted();
    return { kind: "rows", rows, rowCount: rowCount < cap ? rowCount : await countRows(connection, query.sql) };
  } catch (error) {
    return { kind: "failure", message: messageOf(error), statement };
  }
}

async function fetchRows(connection: DuckDBConnection, { sql, sort, limit, booleans }: Query, cap: number) {
  const order = sort ? `order by ${sort.column + 1} ${sort.descending ? "desc nulls last" : "asc nulls first"}` : "";
  const result = await connection.run(`select *, ${STARTS_WITH_MARK} from (\n${sql}\n) ${order} limit ${cap}`);
  const types = result.columnTypes().slice(0, result.columnCount / 2);
  const rows: Cell[][] = [];
  while (rows.length < Math.min(limit, result.rowCount)) {
    const chunk = await result.fetchChunk();
    if (!chunk || chunk.rowCount === 0) break;
    for (let row = 0; row < chunk.rowCount && rows.length < limit; row++) {
      const valueAt = (column: number) => chunk.getColumnVector(column).getItem(row);
      rows.push(
        types.map((type, column) => {
          const cell = cellText(valueAt(column), type, booleans);
          return valueAt(types.length + column) ? BYTE_ORDER_MARK + cell : cell;
        }),
      );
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
