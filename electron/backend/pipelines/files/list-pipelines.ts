import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { PipelineSummary } from "../../../../shared/api/pipelines.ts";
import { pipelineNameOf, pipelinePath, PIPELINES_FOLDER } from "../../../../shared/pipeline/model.ts";
import { readPipeline } from "../../../../shared/pipeline/read.ts";
import { compareText } from "../../../../shared/project/order.ts";
import { explainingFailure, unlessMissing } from "../../files/file-errors.ts";
import { readEntries } from "../../project/read-entries.ts";

/** A pipeline's file. `text` is null where it cannot be read, which Check explains. */
export interface SavedPipeline {
  readonly name: string;
  readonly path: string;
  readonly text: string | null;
}

/** The saved pipelines, by name. One that is broken is listed too. */
export async function listPipelines(root: string): Promise<PipelineSummary[]> {
  return (await readSavedPipelines(root)).map(({ name, path, text }) => {
    const steps = readPipeline(text ?? "").pipeline?.steps ?? [];
    return {
      name,
      path,
      attachments: steps.flatMap((step) => step.gates.map((gate) => ({ ...gate, step: step.name }))),
    };
  });
}

/** The pipelines' files, by name. */
export async function readSavedPipelines(root: string): Promise<SavedPipeline[]> {
  const entries = await readEntries(root, (await listPipelineNames(root)).map(pipelinePath));
  return entries.flatMap((entry) => {
    const name = entry.kind === "folder" ? null : pipelineNameOf(entry.path);
    return name === null ? [] : [{ name, path: entry.path, text: entry.kind === "text" ? entry.text : null }];
  });
}

/** The names that pipelines' files have taken, in order. */
export async function listPipelineNames(root: string): Promise<string[]> {
  const files = await explainingFailure(`read ${PIPELINES_FOLDER}`, () =>
    unlessMissing(readdir(join(root, PIPELINES_FOLDER))),
  );
  return (files ?? []).flatMap((file) => pipelineNameOf(`${PIPELINES_FOLDER}/${file}`) ?? []).toSorted(compareText);
}
