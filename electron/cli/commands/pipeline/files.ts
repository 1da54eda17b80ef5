import type { PipelineSummary } from "../../../../shared/api/pipelines.ts";
import { createPipeline } from "../../../backend/pipelines/files/create-pipeline.ts";
import { listPipelines } from "../../../backend/pipelines/files/list-pipelines.ts";
import { loadProject } from "../../../backend/project/load-project.ts";
import { requireProject } from "../../locate-project.ts";
import { EXIT, type CommonOptions, type Outcome } from "../../outcome.ts";
import { printable, styled } from "../../output/terminal-text.ts";

const NONE = 'The project has no pipeline. Make one with "selvedge pipeline new NAME".';

/** Lists the saved pipelines, deployed or not. */
export async function list(options: CommonOptions): Promise<Outcome> {
  const pipelines = await listPipelines(await requireProject(options.project));
  return {
    exitCode: EXIT.ok,
    json: { pipelines },
    lines: () => (pipelines.length > 0 ? pipelines.flatMap(pipelineLines) : [NONE]),
  };
}

/** Writes a pipeline's file, and never replaces one. */
export async function create(name: string, options: CommonOptions & { readonly item?: string }): Promise<Outcome> {
  const root = await requireProject(options.project);
  const path = await createPipeline(root, await loadProject(root), name, options.item ?? null);
  return { exitCode: EXIT.ok, json: { name, path }, lines: () => [`Created ${printable(path)}.`] };
}

function pipelineLines({ name, path, attachments }: PipelineSummary): string[] {
  return [
    `${styled("bold", printable(name))}  ${styled("dim", printable(path))}`,
    ...attachments.map(({ step, timing, assumption, policy }) =>
      printable(`  ${timing} ${step}: ${assumption} (${policy})`),
    ),
  ];
}
