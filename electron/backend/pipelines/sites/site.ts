import type { Database } from "better-sqlite3";
import type { Action } from "../../../../shared/pipeline/model.ts";
import type { ObjectReport } from "../../../../shared/workspace/model.ts";
import type { Outcome } from "../../preview/outcome.ts";
import type { Pinned } from "../pins.ts";

/** The most rows that a gate keeps. */
export const GATE_ROWS = 1000;

/** How a step's action came out. */
export type Ending =
  | { readonly kind: "succeeded"; readonly rowCount: number; readonly message: string | null }
  | { readonly kind: "failed"; readonly message: string };

/** How a load step's progress is kept in the very transactions that switch its tables. */
export interface Ledger {
  /** The rows of each object that the step had loaded before it was interrupted. */
  finished(): Promise<ReadonlyMap<string, number>>;
  noteLoaded(database: Database, id: string, rowCount: number): void;
  noteEnded(database: Database, ending: Ending): void;
}

export type Export = Extract<Action, { kind: "export" }>;

/** A workspace, as one run uses it. A `Refusal` or a `Halt` fails the step. */
export interface Site {
  /** The place of a load's target, such that one inside another begins with it. */
  placeOf(target: string): string;
  load(target: string, ledger: Ledger): Promise<Ending>;
  /** Gives the number of rows. */
  export(action: Export): Promise<number>;
  judge(pinned: Pinned): Promise<Outcome>;
}

/** What went wrong with a load's objects, naming each where the step has more than its target. */
export function failureOf(target: string, failed: readonly ObjectReport[]): Ending {
  const lines = failed.map(({ id, outcome, message }) => (id === target ? "" : `${id}: `) + (message ?? outcome));
  return { kind: "failed", message: lines.join("\n") };
}
