import type { DuckDBInstance } from "@duckdb/node-api";
import { connect, type Channel } from "../../../../shared/api/wire.ts";
import { convertSample } from "../../samples/convert-sample.ts";
import type { Confines, EngineApi } from "../engine-api.ts";
import { openDatabase } from "./open-database.ts";
import { runQuery } from "./run-query.ts";

/** DuckDB forgets an interrupt that arrives between two statements, so it is repeated until the query ends. */
const INTERRUPT_INTERVAL_MILLISECONDS = 20;

/** Answers the backend's requests. Runs inside the engine's own process. */
export function serveEngine(channel: Channel): void {
  const queries = new Map<number, AbortController>();
  let current: { readonly key: string; readonly database: Promise<DuckDBInstance> } | null = null;

  /** A database's settings are locked, so new limits take a new database. */
  function databaseFor(confines: Confines): Promise<DuckDBInstance> {
    const key = JSON.stringify(confines);
    if (current?.key !== key) {
      current = { key, database: openDatabase(confines) };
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
      const connection = await (await databaseFor(confines)).connect();
      let interrupting: NodeJS.Timeout | undefined;
      controller.signal.addEventListener("abort", () => {
        connection.interrupt();
        interrupting = setInterval(() => connection.interrupt(), INTERRUPT_INTERVAL_MILLISECONDS);
      });
      try {
        return await runQuery(connection, query, controller.signal);
      } finally {
        queries.delete(id);
        clearInterval(interrupting);
        connection.closeSync();
      }
    },
    interrupt: (id) => queries.get(id)?.abort(),
    convertSample,
  };
  connect(channel, api);
}
