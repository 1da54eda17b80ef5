import { sampleSlotOf, type Input } from "../../../../shared/preview/inputs.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import type { Previewer } from "../../../backend/preview/previewer.ts";
import type { Run } from "../../../backend/preview/run.ts";
import { loadProject } from "../../../backend/project/load-project.ts";
import { listSampleFiles } from "../../../backend/samples/sample-files.ts";
import { requireProject } from "../../locate-project.ts";
import type { Outcome, TrustOptions } from "../../outcome.ts";
import { withPreviewer } from "../../with-previewer.ts";

/** Lends a run on the command's project. */
export async function withRun(
  { project, trust }: TrustOptions,
  task: (run: Run, previewer: Previewer) => Promise<Outcome>,
): Promise<Outcome> {
  const root = await requireProject(project);
  return withPreviewer({ root, trust }, async (previewer, work) =>
    task(await previewer.startRun(await loadProject(root), work), previewer),
  );
}

/** Refuses a table that has a sample file. */
export async function requireNoSample({ places }: Run, table: Input): Promise<void> {
  const [file] = await listSampleFiles(places.root, sampleSlotOf(table).samplePath);
  if (file === undefined) return;
  throw new Refusal("already-exists", `${table.name} already has the sample ${file}. Add --replace to replace it.`);
}
