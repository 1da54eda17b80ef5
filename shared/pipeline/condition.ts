import type { StepRecord } from "./run.ts";

export const DEFAULT_CONDITION = "succeeded";
export const CONDITION_WORDS = [DEFAULT_CONDITION, "failed", "always"] as const;

const COMPARISONS = new Map<string, (rows: bigint, limit: bigint) => boolean>([
  ["=", (rows, limit) => rows === limit],
  ["==", (rows, limit) => rows === limit],
  ["!=", (rows, limit) => rows !== limit],
  ["<>", (rows, limit) => rows !== limit],
  ["<", (rows, limit) => rows < limit],
  ["<=", (rows, limit) => rows <= limit],
  [">", (rows, limit) => rows > limit],
  [">=", (rows, limit) => rows >= limit],
]);

/** Whether an edge holds, given how the step that it leaves has ended. */
export type Condition = (step: Pick<StepRecord, "status" | "rowCount">) => boolean;

/** Null where the text is not a condition. */
export function parseCondition(when: string): Condition | null {
  if (when === "succeeded" || when === "failed") return ({ status }) => status === when;
  if (when === "always") return ({ status }) => status === "succeeded" || status === "failed";
  const [, operator = "", limit = ""] = /^rows *([<>=!]+) *(\d{1,30})$/.exec(when) ?? [];
  const compare = COMPARISONS.get(operator);
  if (!compare) return null;
  return ({ status, rowCount }) =>
    status === "succeeded" && rowCount !== null && compare(BigInt(rowCount), BigInt(limit));
}
