import type { Progress } from "../../shared/api/progress.ts";

/** What a long task is given: the way that it is stopped, and the way to say how it is going. */
export interface Work {
  readonly signal: AbortSignal;
  readonly report: (progress: Progress) => void;
}

/** For a task that nobody watches or stops. */
export const UNWATCHED: Work = { signal: new AbortController().signal, report: () => {} };
