import type { AssumptionPlan } from "../../../shared/api/backend.ts";
import type { Expectation } from "../../../shared/expectation/expectation.ts";
import { withExpectation } from "../../../shared/expectation/read.ts";
import type { Project } from "../../../shared/project/model.ts";
import { compileExpectation } from "../../backend/preview/compile-expectation.ts";
import { withPreviewer } from "../with-previewer.ts";

/** A plan whose text has the expectation compiled into it. */
export async function planWithExpectation(
  root: string,
  project: Project,
  plan: AssumptionPlan,
  expectation: Expectation,
): Promise<AssumptionPlan> {
  if (plan.kind === "refused") return plan;
  return withPreviewer({ root }, async (previewer, work) => {
    const run = await previewer.startRun(project, work);
    const text = await compileExpectation(run, plan.path, withExpectation(plan.text, expectation));
    work.signal.throwIfAborted();
    return { ...plan, text };
  });
}
