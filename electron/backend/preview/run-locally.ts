import type { LocalRun, LocalStep } from "../../../shared/api/python.ts";
import { orHalt } from "../../../shared/preview/halt.ts";
import { inputById, sampleSlotOf } from "../../../shared/preview/inputs.ts";
import type { Project, ProjectDocument } from "../../../shared/project/model.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { findPulledFile } from "../samples/pulled-files.ts";
import { listSampleFiles } from "../samples/sample-files.ts";
import type { Run } from "./run.ts";
import { createTables } from "./tables.ts";

/** Runs Python Tables and Folders, after whatever they read that has no data. Refuses as `SparkAccess` does. */
export async function runLocally(base: Run, ids: readonly string[]): Promise<LocalRun> {
  const documents = ids.map((id) => runnable(base.project, id));
  const run: Run = { ...base, runsTables: true, localSteps: [] };
  const { onSpark } = createTables(run, ids);
  for (const document of documents) await orHalt(onSpark.resultOf(document, run.project.problems));
  const steps = await Promise.all(run.localSteps.map((step) => notingSample(run, step)));
  return { ok: steps.every(({ outcome }) => outcome !== "failed"), steps };
}

function runnable(project: Project, id: string): ProjectDocument {
  const document = project.documents.find((candidate) => candidate.id === id);
  if (document?.language === "python" && (document.kind === "Table" || document.kind === "Folder")) return document;
  throw new Refusal("not-runnable", `The project has no Python Table or Folder ${id}. Preview anything else.`);
}

async function notingSample(run: Run, step: LocalStep): Promise<LocalStep> {
  const input = step.outcome === "ran" ? inputById(run.project, step.id) : null;
  const [path] = input ? await listSampleFiles(run.places.root, sampleSlotOf(input).samplePath) : [];
  if (input && !path && (await findPulledFile(run.home, input)) !== null) {
    return { ...step, message: "Previews read its pulled sample, and not this result, until you discard that." };
  }
  return path ? { ...step, message: `Previews read ${path}, and not this result, while that file is there.` } : step;
}
