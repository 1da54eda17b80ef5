import { readExpectation } from "../../../shared/expectation/read.ts";
import type { GateResult } from "../../../shared/pipeline/machine.ts";
import type { Standing } from "./attachments.ts";
import { languageOf, type Pinned } from "./pins.ts";
import type { Site } from "./sites/site.ts";

const NOT_CHECKED = {
  deleted: "this assertion no longer exists",
  deactivated: "deactivated",
  unpinned: "it had no text that could run when this version was deployed, so deploy again",
};

/** Runs an Assumption's pinned text, unless it has been deleted or deactivated. */
export async function runGate(
  site: Site,
  standing: Standing,
  id: string,
  pinned: Pinned | undefined,
): Promise<GateResult> {
  const staleness = standing.stalenessOf(id);
  if (staleness !== null || !pinned) {
    return {
      outcome: "not checked",
      reason: NOT_CHECKED[staleness ?? "unpinned"],
      rowCount: null,
      columns: [],
      rows: [],
    };
  }
  const { verdict, message, expectation, rowCount, columns, rows } = await site.judge(pinned);
  const outcome = verdict === "passed" || verdict === "failed" ? verdict : "error";
  const isHarmless = outcome === "error" && isUnset(pinned);
  const reason = message ?? expectation?.summary ?? null;
  return { outcome, reason, rowCount, columns, rows, ...(isHarmless && { canNeverFail: true }) };
}

/** Only a compiled one counts: in a file, the editor's line is a comment. */
function isUnset(pinned: Pinned): boolean {
  const reading = readExpectation(pinned.text, languageOf(pinned));
  return reading.kind === "compiled" && reading.expectation.kind === "unset";
}
