import { readPipeline } from "../../../shared/pipeline/read.ts";
import { pipelinePath, type Gate, type Pipeline } from "../../../shared/pipeline/model.ts";
import type { Project, ProjectDocument } from "../../../shared/project/model.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { readFileVersion } from "../files/file-version.ts";
import { resolveInProject } from "../files/project-path.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { listDeactivated } from "./files/deactivated.ts";
import type { Version } from "./versions.ts";

/** How the project's Assumptions stand at one moment. */
export interface Standing {
  readonly project: Project;
  documentOf(assumption: string): ProjectDocument | undefined;
  /** Null for one that gates run. */
  stalenessOf(assumption: string): "deleted" | "deactivated" | null;
}

/** A file that no longer parses still counts as there. */
export async function readStanding(context: WorkspaceContext): Promise<Standing> {
  const [project, inactive] = await Promise.all([context.project(), listDeactivated(context.root)]);
  const deactivated = new Set(inactive);
  const documents = new Map(project.documents.filter(({ kind }) => kind === "Assumption").map((one) => [one.id, one]));
  return {
    project,
    documentOf: (id) => documents.get(id),
    stalenessOf: (id) => (!documents.has(id) ? "deleted" : deactivated.has(id) ? "deactivated" : null),
  };
}

/** Null where there is no such file. */
export async function readSavedText(root: string, name: string): Promise<string | null> {
  return (await readFileVersion(await resolveInProject(root, pipelinePath(name))))?.text ?? null;
}

/** Null where the file has gone or cannot be read, neither of which stops a deployed version. */
export async function readSaved(root: string, name: string): Promise<{ pipeline: Pipeline; isSound: boolean } | null> {
  try {
    const { pipeline, findings } = readPipeline((await readSavedText(root, name)) ?? "");
    const isSound = findings.every(({ code }) => code === "pipeline-repeated-attachment");
    return pipeline?.steps.length ? { pipeline, isSound } : null;
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/**
 * What the next run of a version runs: all of it, less the stale attachments that the saved file has cleared. One that
 * a run has found cleared stays so when its Assumption comes back, for as long as the file lacks it.
 */
export function withoutCleared(
  version: Version,
  saved: Awaited<ReturnType<typeof readSaved>>,
  standing: Standing,
): { definition: Pipeline; cleared: string[] } {
  const deployed = version.definition;
  const cleared: string[] = [];
  const steps = deployed.steps.map((step, place) => ({
    ...step,
    gates: step.gates.filter((gate, at) => {
      const key = `${place}.${at}`;
      const wasCleared = version.cleared.includes(key);
      if (!wasCleared && standing.stalenessOf(gate.assumption) === null) return true;
      // A slip in the file can hide an attachment that nobody chose to clear.
      const isCleared = saved?.isSound ? !holds(saved.pipeline, deployed, step.name, gate) : wasCleared;
      if (isCleared) cleared.push(key);
      return !isCleared;
    }),
  }));
  return { definition: { ...deployed, steps }, cleared };
}

/** An attachment is still held where only its timing, its policy or its step's name has changed. */
function holds(saved: Pipeline, deployed: Pipeline, name: string, { assumption, timing }: Gate): boolean {
  const timingsIn = (steps: Pipeline["steps"]) =>
    steps.flatMap(({ gates }) => gates.filter((gate) => gate.assumption === assumption).map((gate) => gate.timing));
  const named = ({ steps }: Pipeline, wanted: string) => steps.filter((step) => step.name === wanted);
  const same = named(saved, name);
  const now = timingsIn(same.length > 0 ? same : saved.steps.filter((step) => named(deployed, step.name).length === 0));
  const before = timingsIn(named(deployed, name));
  return now.some((other) => other === timing || !before.includes(other));
}

/** The ids of the Assumptions that a pipeline attaches, each once. */
export function attachedTo({ steps }: Pipeline): string[] {
  return [...new Set(steps.flatMap(({ gates }) => gates.map(({ assumption }) => assumption)))];
}
