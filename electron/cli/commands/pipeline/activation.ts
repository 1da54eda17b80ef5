import { setActive } from "../../../backend/pipelines/files/deactivated.ts";
import { loadProject } from "../../../backend/project/load-project.ts";
import { requireProject } from "../../locate-project.ts";
import { EXIT, type CommonOptions, type Outcome } from "../../outcome.ts";
import { printable } from "../../output/terminal-text.ts";

/** Says, in the project's settings, whether gates run an Assumption. It holds from the next run, with no deploy. */
export async function changeActivation(id: string, active: boolean, options: CommonOptions): Promise<Outcome> {
  const root = await requireProject(options.project);
  await setActive(root, await loadProject(root), id, active);
  const state = active
    ? "is active: its gates run it."
    : 'is deactivated: its gates record "not checked". Weaver\'s own Test still runs it.';
  return { exitCode: EXIT.ok, json: { id, active }, lines: () => [`${printable(id)} ${state}`] };
}
