import type { DuckDBConnection } from "@duckdb/node-api";

/** DuckDB forgets an interrupt that arrives between two statements, so it is repeated until the task ends. */
const INTERVAL_MILLISECONDS = 20;

/** Runs a task, and interrupts whatever it runs on the connection once the signal aborts. */
export async function interruptibly<Result>(
  connection: DuckDBConnection,
  signal: AbortSignal,
  task: () => Promise<Result>,
): Promise<Result> {
  let repeating: NodeJS.Timeout | undefined;
  const interrupt = (): void => {
    connection.interrupt();
    repeating = setInterval(() => connection.interrupt(), INTERVAL_MILLISECONDS);
  };
  if (signal.aborted) interrupt();
  else signal.addEventListener("abort", interrupt);
  try {
    return await task();
  } finally {
    signal.removeEventListener("abort", interrupt);
    clearInterval(repeating);
  }
}
