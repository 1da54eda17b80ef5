import type { Gate } from "../pipeline/model.ts";
import type { PipelineRun, RunSummary } from "../pipeline/run.ts";

/** A saved pipeline. */
export interface PipelineSummary {
  readonly name: string;
  readonly path: string;
  readonly attachments: readonly (Gate & { readonly step: string })[];
}

/** The text of an Assumption that a deployed version runs. */
export interface Pin {
  readonly assumption: string;
  readonly signature: string;
  readonly state: "current" | "behind" | "deleted" | "deactivated";
  /** The files that differ, helpers included. Null stands for a file that one side lacks. */
  readonly differences: readonly {
    readonly path: string;
    readonly pinned: string | null;
    readonly current: string | null;
  }[];
}

export interface Deployment {
  readonly version: number;
  readonly deployedAt: string;
  /** Whether the saved file's steps, edges or gates differ from this version's. */
  readonly isFileChanged: boolean;
  readonly pins: readonly Pin[];
}

/** Each transition of a run is announced by `workspaceChanged`. */
export interface PipelineRequests {
  listPipelines(): Promise<readonly PipelineSummary[]>;
  /** Starts from nothing, or from an item's dependency graph. Gives the new file's path. */
  createPipeline(name: string, itemId: string | null): Promise<string>;
  /** The ids of the Assumptions that no gate runs. */
  listDeactivated(): Promise<readonly string[]>;
  setActive(assumptionId: string, isActive: boolean): Promise<void>;
  /** Null where it has never been deployed to that workspace. */
  describeDeployment(workspace: string, name: string): Promise<Deployment | null>;
  deployPipeline(workspace: string, name: string): Promise<Deployment>;
  /** Resolves when the run ends or pauses. Cancelling leaves it interrupted. */
  runPipeline(channel: string, workspace: string, name: string): Promise<RunSummary | null>;
  resumeRun(channel: string, run: string): Promise<RunSummary | null>;
  abandonRun(run: string): Promise<void>;
  /** The latest 200, the latest first. */
  listRuns(workspace: string, name: string): Promise<readonly RunSummary[]>;
  showRun(run: string): Promise<PipelineRun>;
}
