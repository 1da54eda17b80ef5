export interface MissingProgram {
  readonly name: "Python" | "Java";
  /** What was found instead, and how to get it on this system. */
  readonly advice: string;
}

/** Whether this machine can run a local Spark. */
export type SparkReadiness =
  | { readonly kind: "ready"; readonly sparkVersion: string }
  /** Python and Java are here, so `setUpSpark` can do the rest. */
  | { readonly kind: "installable"; readonly sparkVersion: string }
  | { readonly kind: "lacking"; readonly missing: readonly [MissingProgram, ...MissingProgram[]] };

/** One Python Table or Folder that a local run met. */
export interface LocalStep {
  readonly id: string;
  readonly name: string;
  readonly path: string;
  /** `kept`: its cached result still holds. */
  readonly outcome: "ran" | "kept" | "failed";
  /** A Table's rows, or a Folder's files. */
  readonly count: number | null;
  readonly message: string | null;
  /** Where in `path` it raised, from 1. */
  readonly line: number | null;
  /** What it printed, and then any traceback. */
  readonly output: string;
}

/** Upstream first. */
export interface LocalRun {
  readonly ok: boolean;
  readonly steps: readonly LocalStep[];
}

/** The code of the refusal when a project's code would run before the user has trusted it. */
export const UNTRUSTED = "untrusted";

/** The code of the refusal when the local Spark is not set up. */
export const NO_SPARK = "no-spark";

/** Trust in the project, and the private environment that the local Spark runs in. */
export interface PythonRequests {
  isTrusted(): Promise<boolean>;
  setTrusted(isTrusted: boolean): Promise<void>;
  describeSpark(): Promise<SparkReadiness>;
  setUpSpark(channel: string): Promise<SparkReadiness | null>;
}
