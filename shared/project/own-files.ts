import type { Problem, Project, ProjectEntry } from "./model.ts";

export const SETTINGS_PATH = "selvedge/settings.yml";

/** The part of a project that a pipeline can name. */
export interface Nameable extends Pick<Project, "items" | "relationsOf"> {
  readonly documentsOf: (itemId: string) => Project["documents"];
}

/** What Check knows of a project's pipelines at one moment. */
export interface PipelineChecks {
  readonly problems: readonly Problem[];
  /** `project` is the one after the update. */
  update(changed: readonly ProjectEntry[], removed: readonly string[], project: Nameable): PipelineChecks;
  inspect(path: string, text: string, project: Nameable): readonly Problem[];
}

/** Whether a file is a pipeline, or looks meant for one. */
export function isPipelineLike(path: string): boolean {
  return /^selvedge\/pipelines\/.*\.ya?ml$/is.test(path);
}

/** Whether Check reads this file for Selvedge's sake, though Weaver only copies it. */
export function isOwnFile(path: string): boolean {
  return path === SETTINGS_PATH || isPipelineLike(path);
}
