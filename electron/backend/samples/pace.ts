import type { DuckDBConnection } from "@duckdb/node-api";

/** A conversion's side of `Work`. */
export interface Pace {
  readonly signal: AbortSignal;
  /** Takes the part that is done, from 0 to 1. */
  readonly advance: (fraction: number) => void;
}

/** One progress bar over steps whose number is not known at the start. It never goes back. */
export interface Meter {
  /** Starts a step that takes `share` of what is left. Its function also throws once the work has been stopped. */
  step(share: number): (fraction: number) => void;
  /** Runs a task, with each of its long statements as a step. */
  following<Result>(connection: DuckDBConnection, task: () => Promise<Result>): Promise<Result>;
}

const INTERVAL_MILLISECONDS = 100;
const STATEMENT_SHARE = 0.95;

/** Says nothing of work that ends within the first interval. */
export function meterFor({ signal, advance }: Pace): Meter {
  let done = 0;
  let reportedAt = performance.now();

  const step: Meter["step"] = (share) => {
    const start = done;
    return (fraction) => {
      signal.throwIfAborted();
      done = Math.max(done, start + (1 - start) * share * Math.min(fraction, 1));
      if (performance.now() - reportedAt < INTERVAL_MILLISECONDS) return;
      reportedAt = performance.now();
      advance(done);
    };
  };

  return {
    step,
    async following(connection, task) {
      let [statement, last] = [step(STATEMENT_SHARE), 0];
      const timer = setInterval(() => {
        const fraction = connection.progress.percentage / 100;
        if (signal.aborted || !(fraction > 0)) return;
        if (fraction < last) statement = step(STATEMENT_SHARE);
        statement((last = fraction));
      }, INTERVAL_MILLISECONDS);
      try {
        return await task();
      } finally {
        clearInterval(timer);
      }
    },
  };
}
