import { readSavedText } from "../../../backend/pipelines/attachments.ts";
import { unknownPipeline } from "../../../backend/pipelines/deploy.ts";
import { workspaceNameOf } from "../../find-workspace.ts";
import { EXIT, type Outcome } from "../../outcome.ts";
import { historyLines } from "../../output/run-lines.ts";
import { printable } from "../../output/terminal-text.ts";
import type { WorkspaceOptions } from "../../with-workspace.ts";
import { withPipelines } from "./with-pipelines.ts";

/** Lists a pipeline's runs in one workspace. They outlast its file. */
export function runs(name: string, options: WorkspaceOptions): Promise<Outcome> {
  return withPipelines(options, async ({ pipelines, context }) => {
    const workspace = workspaceNameOf(context.root, options.workspace);
    const listed = await pipelines.listRuns(workspace, name);
    if (listed.length === 0 && (await readSavedText(context.root, name)) === null) throw unknownPipeline(name);
    return {
      exitCode: EXIT.ok,
      json: { runs: listed },
      lines: () => (listed.length > 0 ? historyLines(listed) : [printable(`${name} has no runs in ${workspace}.`)]),
    };
  });
}
