import { useEffect } from "react";
import { NO_RECORDS } from "../../shared/expectation/expectation.ts";
import { withExpectation } from "../../shared/expectation/read.ts";
import type { Column, PreviewResult } from "../../shared/preview/result.ts";

const seen = new Map<string, { readonly text: string; readonly columns: readonly Column[] }>();

/** Whether two texts differ in their expectation at most. */
export function isSameQuery(one: string, other: string): boolean {
  return withExpectation(one, NO_RECORDS) === withExpectation(other, NO_RECORDS);
}

/** Keeps the columns of a text's own result. They are all that a save can learn of a query that only Spark runs. */
export function useSeenColumns(path: string, text: string, result: PreviewResult | null): void {
  useEffect(() => {
    if (result?.columns.length) seen.set(path, { text, columns: result.columns });
  }, [path, text, result]);
}

/** Null where this query has not been previewed. */
export function seenColumns(path: string, text: string): readonly Column[] | null {
  const last = seen.get(path);
  return last && isSameQuery(last.text, text) ? last.columns : null;
}
