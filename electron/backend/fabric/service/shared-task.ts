import { unlessAborted } from "../../engines/engine.ts";

/** Gives the task's result, starting it only if it is not under way. It throws the signal's reason on a cancel. */
export type SharedTask<Value> = (signal: AbortSignal) => Promise<Value>;

interface Flight<Value> {
  readonly result: Promise<Value>;
  readonly controller: AbortController;
  waiting: number;
}

/** A task that runs once for all who wait on it, and is given up only when the last of them cancels. */
export function shareTask<Value>(task: (signal: AbortSignal) => Promise<Value>): SharedTask<Value> {
  let current: Flight<Value> | null = null;

  function start(): Flight<Value> {
    const controller = new AbortController();
    return { result: task(controller.signal), controller, waiting: 0 };
  }

  return async (signal) => {
    signal.throwIfAborted();
    const flight = (current ??= start());
    flight.waiting += 1;
    try {
      return await unlessAborted(flight.result, signal);
    } finally {
      flight.waiting -= 1;
      if (flight.waiting === 0) {
        current = null;
        flight.controller.abort();
      }
    }
  };
}
