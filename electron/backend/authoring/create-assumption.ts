import type { AssumptionPlan } from "../../../shared/api/backend.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { requireCompiled } from "../files/editor-form.ts";
import { requireStorable } from "../files/file-version.ts";
import { resolveInProject } from "../files/project-path.ts";
import { createAtomically } from "../files/write-atomically.ts";

/** Writes a plan's file, never over another. A plan that was refused is thrown, with all of its objections. */
export async function createAssumption(root: string, plan: AssumptionPlan): Promise<{ id: string; path: string }> {
  if (plan.kind === "refused") {
    throw new Refusal(plan.objections[0].code, plan.objections.map(({ message }) => message).join("\n"));
  }
  const { id, path, text } = plan;
  requireStorable(path, text);
  requireCompiled(path, text);
  await createAtomically(await resolveInProject(root, path), text);
  return { id, path };
}
