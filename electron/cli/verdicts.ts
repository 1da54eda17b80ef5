import type { Verdict } from "../../shared/preview/result.ts";
import { EXIT } from "./outcome.ts";

/** Whether the query ran, so that its expectation either held or did not. */
export function isJudged(verdict: Verdict): boolean {
  return verdict === "passed" || verdict === "failed";
}

/** One that could not be judged outranks one that failed. */
export function exitCodeOfVerdicts(verdicts: readonly Verdict[]): number {
  if (!verdicts.every(isJudged)) return EXIT.notJudged;
  return verdicts.includes("failed") ? EXIT.failed : EXIT.ok;
}
