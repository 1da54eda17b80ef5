import { sampleSlotOf } from "../../../../shared/preview/inputs.ts";
import { SETTINGS_PATH } from "../../../../shared/preview/settings.ts";
import { loadProject } from "../../../backend/project/load-project.ts";
import { settleSample } from "../../../backend/samples/settle.ts";
import { parseAnswer } from "../../answers.ts";
import { findTable } from "../../find-table.ts";
import { requireProject } from "../../locate-project.ts";
import { EXIT, type CommonOptions, type Outcome } from "../../outcome.ts";
import { printable } from "../../output/terminal-text.ts";

/** Remembers answers about a table's sample in the project's settings. */
export async function settle(name: string, answerTexts: readonly string[], options: CommonOptions): Promise<Outcome> {
  const answers = answerTexts.map(parseAnswer);
  const root = await requireProject(options.project);
  const table = findTable({ project: await loadProject(root), places: { root } }, name);
  await settleSample(root, sampleSlotOf(table).samplePath, answers);
  return {
    exitCode: EXIT.ok,
    json: { id: table.id, path: SETTINGS_PATH, answers },
    lines: () => [`Settled for ${printable(table.id)}, in ${SETTINGS_PATH}.`],
  };
}
