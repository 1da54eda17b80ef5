import type { Cell, Column } from "../preview/result.ts";
import type { Edge, Gate, Step } from "./model.ts";

export type RunStatus = "running" | "succeeded" | "failed" | "paused" | "interrupted" | "abandoned";
export type StepStatus = "pending" | "running" | "succeeded" | "failed" | "paused" | "skipped";
export type GateOutcome = "passed" | "failed" | "error" | "not checked";

/** A gate that has been run. */
export interface GateRecord extends Gate {
  readonly outcome: GateOutcome;
  readonly reason: string | null;
  /** Set where its expectation is `unset`, so that an `error` is only a warning. */
  readonly canNeverFail?: boolean;
  /** Counts every row that the author's query found, however few are in `rows`. */
  readonly rowCount: number | null;
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
}

export interface StepRecord {
  readonly name: string;
  readonly action: Step["action"];
  /** The gates that the deployed version gives it. */
  readonly attached: readonly Gate[];
  readonly status: StepStatus;
  /** Why it failed, or was skipped. */
  readonly message: string | null;
  /** The rows that it wrote. */
  readonly rowCount: number | null;
  /** Those that have been run, in that order. */
  readonly gates: readonly GateRecord[];
}

/** Times are ISO 8601, in UTC. */
export interface RunSummary {
  readonly run: string;
  readonly pipeline: string;
  readonly workspace: string;
  readonly version: number;
  readonly status: RunStatus;
  /** Gates that did not pass and did not stop it. */
  readonly warningCount: number;
  readonly startedAt: string;
  readonly endedAt: string | null;
}

export interface PipelineRun extends RunSummary {
  readonly steps: readonly StepRecord[];
  readonly edges: readonly Edge[];
  readonly resumes: readonly { readonly by: string; readonly at: string }[];
}
