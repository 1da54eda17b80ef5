import type { DuckDBInstance } from "@duckdb/node-api";
import { connect, type Channel } from "../../../../shared/api/wire.ts";
import type { Confines, EngineApi } from "../engine-api.ts";
import { tableHolder, type HoldTables } from "./held-tables.ts";
import { openDatabase } from "./open-database.ts";
import { runQuery } from "./run-query.ts";

/** DuckDB forgets an interrupt that arrives between two statements, so it is repeated until the query ends. */
const INTERRUPT_INTERVAL_MILLISECONDS = 20;

interface Database {
  readonly instance: DuckDBInstance;
  readonly holdTables: HoldTables;
}

/** Answers the backend's requests. Runs inside the engine's own process. */
export function serveEngine(channel: Channel): void {
  const queries = new Map<number, AbortController>();
  let current: { readonly key: string; readonly database: Promise<Database> } | null = null;

  /** A database's settings are locked, so new limits take a new database. */
  function databaseFor(confines: Confines): Promise<Database> {
    const key = JSON.stringify(confines);
    if (current?.key !== key) {
      const database = openDatabase(confines).then((instance) => ({ instance, holdTables: tableHolder(instance) }));
      current = { key, database };
      current.database.catch(() => (current = null));
    }
    return current.database;
  }

  const api: EngineApi = {
    async prepare(confines) {
      await databaseFor(confines);
    },
    async query(id, confines, query) {
      const controller = new AbortController();
      queries.set(id, controller);
      const { instance, holdTables } = await databaseFor(confines);
      const connection = await instance.connect();
      let interrupting: NodeJS.Timeout | undefined;
      controller.signal.addEventListener("abort", () => {
        connection.interrupt();
        interrupting = setInterval(() => connection.interrupt(), INTERRUPT_INTERVAL_MILLISECONDS);
      });
      try {
        return await runQuery(connection, holdTables, query, controller.signal);
      } finally {
        queries.delete(id);
        clearInterval(interrupting);
        connection.closeSync();
      }
    },
    interrupt: (id) => queries.get(id)?.abort(),
    async convertSample(confines, conversion) {
      // Loaded late, as the engine that runs queries never converts.
      const { convertSample } = await import("../../samples/convert-sample.ts");
      return convertSample(confines, conversion);
    },
  };
  connect(channel, api);
}
