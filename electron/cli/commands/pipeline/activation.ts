import type { Project } from "../../../../shared/project/model.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { setActive } from "../../../backend/pipelines/files/deactivated.ts";
import { loadProject } from "../../../backend/project/load-project.ts";
import { requireProject } from "../../locate-project.ts";
import { EXIT, type CommonOptions, type Outcome } from "../../outcome.ts";
import { printable } from "../../output/terminal-text.ts";

/** Says, in the project's settings, whether gates run an Assumption. It holds from the next run, with no deploy. */
export async function changeActivation(given: string, active: boolean, options: CommonOptions): Promise<Outcome> {
  const root = await requireProject(options.project);
  const project = await loadProject(root);
  const id = idOf(project, given);
  await setActive(root, project, id, active);
  const state = active
    ? "is active: its gates run it."
    : 'is deactivated: its gates record "not checked". Weaver\'s own Test still runs it.';
  return { exitCode: EXIT.ok, json: { id, active }, lines: () => [`${printable(id)} ${state}`] };
}

/** A `Schema.Object` that only one item has, or a file's path, stands for the full id. */
function idOf({ documents }: Project, given: string): string {
  const ids = documents
    .filter(({ kind, name, path }) => kind === "Assumption" && (name === given || path === given))
    .map(({ id }) => id);
  if (ids.length <= 1) return ids[0] ?? given;
  throw new Refusal("usage", `${given} could be any of ${ids.join(", ")}. Give its full id.`);
}
