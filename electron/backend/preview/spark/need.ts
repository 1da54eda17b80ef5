import { NO_SPARK, UNTRUSTED } from "../../../../shared/api/python.ts";
import type { PreviewResult } from "../../../../shared/preview/result.ts";
import { Refusal } from "../../../../shared/refusal.ts";

type Need = NonNullable<PreviewResult["needs"]>;

const NEEDS = new Map<string, Need>([
  [UNTRUSTED, "trust"],
  [NO_SPARK, "spark"],
]);

/** What stands in the way of the local Spark. Null for an error that is about anything else. */
export function needOf(error: unknown): Need | null {
  return error instanceof Refusal ? (NEEDS.get(error.code) ?? null) : null;
}
