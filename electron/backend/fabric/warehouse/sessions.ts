import { Refusal } from "../../../../shared/refusal.ts";
import type { Fabric, FabricWork } from "../fabric.ts";
import { runBatch, type Answer } from "./batch.ts";
import { logIn } from "./login.ts";

/** A Warehouse, by its own name and its workspace's in Fabric. */
export interface Place {
  readonly workspace: string;
  readonly warehouse: string;
}

/** One connection. Await each batch before the next. */
export interface Session {
  readonly warehouse: string;
  run(sql: string, mostRows?: number): Promise<Answer>;
}

type Task<Result> = (session: Session) => Promise<Result>;

export interface Sessions {
  /** Gives a task a connection of its own, so that no table, setting or transaction outlives it. */
  use<Result>(place: Place, work: FabricWork, task: Task<Result>): Promise<Result>;
  /** Cancels the tasks that are running, and waits for them. */
  close(): Promise<void>;
}

const TIME_LIMIT_SECONDS = 600;

/** The way to a user's Warehouses. The time limit is for each task, once it has logged in. */
export function createSessions(fabric: Fabric, timeLimitSeconds = TIME_LIMIT_SECONDS): Sessions {
  const running = new Map<AbortController, Promise<unknown>>();

  async function perform<Result>(place: Place, work: FabricWork, stop: AbortController, task: Task<Result>) {
    const { workspace, warehouse } = place;
    work.report({ label: `Connecting to ${warehouse}`, fraction: null });
    const item = await fabric.findItem(workspace, "Warehouse", warehouse, work);
    const connection = await logIn(fabric, await fabric.sqlAddressOf(item, work), work);
    const timer = setTimeout(() => stop.abort(tooSlow(warehouse, timeLimitSeconds)), timeLimitSeconds * 1000);
    try {
      work.report({ label: `Querying ${warehouse}`, fraction: null });
      return await task({
        warehouse,
        run: (sql, mostRows = Infinity) => runBatch(connection, { sql, mostRows, warehouse }, work.signal),
      });
    } finally {
      clearTimeout(timer);
      connection.close();
    }
  }

  return {
    use(place, work, task) {
      const stop = new AbortController();
      const signal = AbortSignal.any([work.signal, stop.signal]);
      const result = perform(place, { ...work, signal }, stop, task).finally(() => running.delete(stop));
      running.set(stop, result);
      return result;
    },
    async close() {
      for (const stop of running.keys()) stop.abort();
      await Promise.allSettled(running.values());
    },
  };
}

function tooSlow(warehouse: string, seconds: number): Refusal {
  const advice = "Narrow the query, or try again later.";
  return new Refusal("time-limit", `The Warehouse ${warehouse} was stopped after ${seconds} s. ${advice}`);
}
