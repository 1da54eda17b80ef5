import type { PreviewSubject, SampleUpload } from "../../../shared/api/backend.ts";
import type { TableInfo } from "../../../shared/authoring/template.ts";
import type { PreviewResult, Sort } from "../../../shared/preview/result.ts";
import type { Project } from "../../../shared/project/model.ts";
import type { SpawnEngine } from "../engines/engine-process.ts";

export interface PreviewerOptions {
  /** The project's folder. */
  readonly root: string;
  /** A folder of this project's own, outside it. Created on demand. */
  readonly cacheFolder: string;
  readonly spawnEngine: SpawnEngine;
}

export interface PreviewOptions {
  readonly limit: number;
  readonly sort?: Sort | null;
  readonly signal?: AbortSignal;
}

/** Runs one project's SQL on its samples. */
export interface Previewer {
  /** Starts the engine ahead of the first preview. Never fails: that preview reports what is wrong. */
  warmUp(): void;
  /** Null where it was aborted. */
  preview(project: Project, subject: PreviewSubject, options: PreviewOptions): Promise<PreviewResult | null>;
  describeTable(project: Project, relationId: string): Promise<TableInfo>;
  /** Gives the sample's path in the project. */
  addSample(project: Project, upload: SampleUpload): Promise<string>;
  close(): void;
}

export function createPreviewer(options: PreviewerOptions): Previewer {
  throw new Error(`The preview of ${options.root} is not wired yet.`);
}
