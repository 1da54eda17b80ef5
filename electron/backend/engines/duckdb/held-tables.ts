import type { DuckDBInstance } from "@duckdb/node-api";
import type { HeldTable } from "../engine-api.ts";

/** Past this many, the table that has gone unread for longest is dropped. */
const MOST_TABLES = 64;

/** Makes sure that the database has these tables for as long as `read` lasts. */
export type HoldTables = <Result>(tables: readonly HeldTable[], read: () => Promise<Result>) => Promise<Result>;

/** Keeps small tables in memory between queries, as DuckDB plans a query over one in half the time. */
export function tableHolder(database: DuckDBInstance): HoldTables {
  /** In the order of their last use. */
  const held = new Map<string, Promise<void>>();
  /** The tables of each query that is running. */
  const inUse = new Set<ReadonlySet<string>>();
  let queue = Promise.resolve();

  /** One at a time, so that a table's drop cannot overtake its return. */
  function change(sql: string): Promise<void> {
    const done = queue.then(async () => {
      const connection = await database.connect();
      await connection.run(sql).finally(() => connection.closeSync());
    });
    queue = done.catch(() => undefined);
    return done;
  }

  function hold({ name, sql }: HeldTable): Promise<void> {
    const ready =
      held.get(name) ??
      change(`create or replace table ${name} as ${sql}`).catch((error: unknown) => {
        held.delete(name);
        throw error;
      });
    held.delete(name);
    held.set(name, ready);
    return ready;
  }

  function holdAll(tables: readonly HeldTable[]): Promise<unknown> {
    const changes = tables.map(hold);
    for (const name of held.keys()) {
      if (held.size <= MOST_TABLES) break;
      if ([...inUse].some((names) => names.has(name))) continue;
      held.delete(name);
      changes.push(change(`drop table if exists ${name}`));
    }
    return Promise.all(changes);
  }

  return async (tables, read) => {
    const names = new Set(tables.map(({ name }) => name));
    inUse.add(names);
    try {
      await holdAll(tables);
      return await read();
    } finally {
      inUse.delete(names);
    }
  };
}
