import { foldCase } from "../../../../shared/document/spelling.ts";
import { pipelineNameFault } from "../../../../shared/pipeline/faults.ts";
import { pipelineOfItem } from "../../../../shared/pipeline/from-item.ts";
import { pipelinePath } from "../../../../shared/pipeline/model.ts";
import { writePipeline } from "../../../../shared/pipeline/write.ts";
import type { Project } from "../../../../shared/project/model.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { resolveInProject } from "../../files/project-path.ts";
import { createAtomically } from "../../files/write-atomically.ts";
import { listPipelineNames } from "./list-pipelines.ts";

/** Writes a new pipeline, empty or from an item's dependency graph, and gives its path. It never replaces a file. */
export async function createPipeline(
  root: string,
  project: Project,
  name: string,
  itemId: string | null,
): Promise<string> {
  const fault = pipelineNameFault(name);
  if (fault !== null) throw new Refusal("invalid-name", fault);
  // Names that differ only by case would be one file on Windows and macOS.
  const taken = (await listPipelineNames(root)).find(
    (each) => foldCase(each.normalize()) === foldCase(name.normalize()),
  );
  if (taken) throw new Refusal("already-exists", `There is already a pipeline ${taken}. Choose another name.`);
  const pipeline = itemId === null ? { steps: [], edges: [] } : pipelineOfItem(project, itemId);
  const path = pipelinePath(name);
  await createAtomically(await resolveInProject(root, path), writePipeline(pipeline));
  return path;
}
