import { parseBody, type Body } from "../../../shared/preview/body.ts";
import { planComparison, readDifferences } from "../../../shared/preview/comparison.ts";
import { dialectOfItem } from "../../../shared/preview/inputs.ts";
import { resultColumn } from "../../../shared/preview/result-column.ts";
import { setupSteps } from "../../../shared/preview/step.ts";
import { sidesOf, type TestKey } from "../../../shared/preview/test-sides.ts";
import { TEXT } from "../../../shared/sql/types.ts";
import { provenanceOf, RAN, type Outcome, type Page } from "./outcome.ts";
import { execute, type Run } from "./run.ts";
import type { Tables } from "./tables.ts";

/** Runs a Test's body, for which each row that only one side has is a failure. The limit is for each side. */
export async function compare(
  run: Run,
  tables: Pick<Tables, "prepare">,
  source: Body,
  key: TestKey | null,
  { limit, sort, copyTo }: Page,
): Promise<Outcome> {
  const body = parseBody(run.project, source, run.settings);
  const dialect = dialectOfItem(body.itemId);
  const prepared = await tables.prepare(body);
  const { expected, actual, warnings } = sidesOf(body, prepared.compiled, key);
  const plan = planComparison({ body, expected, actual, key, now: run.now }, limit, sort, copyTo);
  const setup = [...setupSteps(prepared.compiled, body), ...plan.setup];
  const answer = await execute(run, { setup, result: plan.result, limit: plan.limit, sort: null, dialect }, body);

  const { missing, unexpected } = readDifferences(answer.rows, limit);
  const columns = plan.columns.map((column) => resultColumn(column, dialect));
  const rowCount = missing.rowCount + unexpected.rowCount;
  const provenance = provenanceOf(run, body, prepared);
  return {
    ...RAN,
    ...provenance,
    verdict: rowCount === 0 ? "passed" : "failed",
    rowCount,
    columns: [resultColumn({ name: "Side", type: TEXT }, dialect), ...columns],
    rows: [...missing.rows.map((row) => ["missing", ...row]), ...unexpected.rows.map((row) => ["unexpected", ...row])],
    comparison: { columns, missing, unexpected },
    warnings: [...warnings, ...provenance.warnings],
  };
}
