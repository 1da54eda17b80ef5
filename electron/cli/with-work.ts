import { Refusal } from "../../shared/refusal.ts";
import type { Work } from "../backend/work.ts";
import { createProgressLine } from "./output/progress-line.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Runs a long task, with its progress on a terminal's standard error. Ctrl+C cancels it, and lets it tidy up. */
export async function withWork<Result>(task: (work: Work) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const { signal } = controller;
  const line = createProgressLine(process.stderr);
  // Under npm one Ctrl+C arrives twice, so a second signal must not cut the tidying short.
  const cancel = (): void => controller.abort(new Refusal("cancelled", "Cancelled."));
  for (const name of SIGNALS) process.on(name, cancel);
  try {
    return await task({ signal, report: line.show });
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    line.close();
    for (const name of SIGNALS) process.off(name, cancel);
  }
}
