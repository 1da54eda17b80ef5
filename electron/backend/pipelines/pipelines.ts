import type { Deployment } from "../../../shared/api/pipelines.ts";
import { transition } from "../../../shared/pipeline/machine.ts";
import type { PipelineRun, RunSummary } from "../../../shared/pipeline/run.ts";
import type { Work } from "../work.ts";
import { openStore } from "../workspaces/local/store.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { deploy, describeVersion } from "./deploy.ts";
import { followRename } from "./follow-rename.ts";
import { openRunLocks } from "./run-locks.ts";
import { readRun, readSummaries, saveTransition, unknownRun, type StoredRun } from "./run-records.ts";
import { resumeRun, runPipeline, settleOrphans } from "./runner.ts";
import { sweepExport } from "./sweep-export.ts";
import { readDeployed } from "./versions.ts";

const POLL_MILLISECONDS = 500;

/** A project's deployments and runs, in every workspace. They are kept beside the local workspace's catalogue. */
export interface Pipelines {
  deploy(workspace: string, name: string): Promise<Deployment>;
  /** Null where it has never been deployed to that workspace. */
  describe(workspace: string, name: string): Promise<Deployment | null>;
  /** Resolves when the run ends or pauses. A cancel rejects, and leaves it interrupted. `onStart` is given its id. */
  run(workspace: string, name: string, work: Work, onStart?: (run: string) => void): Promise<RunSummary>;
  resume(run: string, work: Work): Promise<RunSummary>;
  abandon(run: string): Promise<void>;
  /** The latest 200, the latest first. Null stands for every pipeline. */
  listRuns(workspace: string, name: string | null): Promise<RunSummary[]>;
  show(run: string): Promise<PipelineRun>;
  /** Moves an Assumption's deployed attachments and pins to its new id. */
  followRename(oldId: string, newId: string): Promise<void>;
  /** From now on, `onChange` also hears of what other processes do, and of their deaths. */
  watch(): void;
  close(): void;
}

/** Creates nothing until the first deploy. `onChange` is called after each commit. */
export async function openPipelines(context: WorkspaceContext, onChange = (): void => {}): Promise<Pipelines> {
  const store = await openStore(context.folders.workspace);
  const keeping = { context, store, locks: await openRunLocks(store.folder), onChange };
  let poll: NodeJS.Timeout | undefined;

  async function find(run: string): Promise<StoredRun> {
    await settleOrphans(keeping);
    const stored = await store.read((database) => readRun(database, run));
    if (!stored) throw unknownRun(run);
    return stored;
  }

  return {
    async deploy(workspace, name) {
      const deployment = await deploy(store, context, workspace, name);
      onChange();
      return deployment;
    },
    async describe(workspace, name) {
      const version = await store.read((database) => readDeployed(database, workspace, name));
      return version && describeVersion(context, version);
    },
    run: (workspace, name, work, onStart = () => {}) => runPipeline(keeping, { workspace, name, onStart }, work),
    resume: (run, work) => resumeRun(keeping, run, work),
    async abandon(run) {
      const stored = await find(run);
      await store.transaction((database) => {
        saveTransition(database, run, transition(readRun(database, run).state, { kind: "abandon" }));
      });
      await sweepExport(context.root, stored);
      onChange();
    },
    async listRuns(workspace, name) {
      await settleOrphans(keeping);
      return (await store.read((database) => readSummaries(database, workspace, name))) ?? [];
    },
    async show(run) {
      const { summary, state, definition, resumes } = await find(run);
      const steps = state.steps.map((step) => {
        const { stage: _, ...record } = step;
        return record;
      });
      return { ...summary, steps, edges: definition.edges, resumes };
    },
    async followRename(oldId, newId) {
      if (oldId === newId || !(await store.read(() => true))) return;
      await store.transaction((database) => followRename(database, oldId, newId));
      onChange();
    },
    watch() {
      let seen = store.othersVersion();
      poll ??= setInterval(() => {
        const version = store.othersVersion() ?? seen;
        if (version !== seen) onChange();
        seen = version;
        // Whatever is wrong with the database is for the next request to tell.
        if (keeping.locks.hasAny()) settleOrphans(keeping).catch(() => {});
      }, POLL_MILLISECONDS).unref();
    },
    close() {
      clearInterval(poll);
      store.close();
    },
  };
}
