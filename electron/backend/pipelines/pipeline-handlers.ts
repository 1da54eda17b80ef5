import type { PipelineRequests } from "../../../shared/api/pipelines.ts";
import type { RunSummary } from "../../../shared/pipeline/run.ts";
import { SETTINGS_PATH } from "../../../shared/project/own-files.ts";
import type { Session } from "../session/session.ts";
import type { Work } from "../work.ts";
import { createPipeline } from "./files/create-pipeline.ts";
import { listDeactivated, setActive } from "./files/deactivated.ts";
import { listPipelines } from "./files/list-pipelines.ts";
import type { Pipelines } from "./pipelines.ts";

/** Pipelines' files, their deployments and their runs. */
export function pipelineHandlers(session: Session): PipelineRequests {
  const opened = async (): Promise<Pipelines> => (await session.project()).pipelines();

  function going(channel: string, task: (pipelines: Pipelines, work: Work) => Promise<RunSummary>) {
    return session.work(channel, async (work) => {
      // A save that was asked for first may have cleared an attachment.
      const open = await session.withFiles(async (project) => project);
      return task(await open.pipelines(), work);
    });
  }

  return {
    listPipelines: () => session.withFiles(({ root }) => listPipelines(root)),
    createPipeline: (name, itemId) =>
      session.withFiles(async ({ root, live }) => {
        const path = await createPipeline(root, live.current(), name, itemId);
        await live.refresh([path]);
        return path;
      }),
    listDeactivated: () => session.withFiles(({ root }) => listDeactivated(root)),
    setActive: (assumptionId, isActive) =>
      session.withFiles(async ({ root, live }) => {
        await setActive(root, live.current(), assumptionId, isActive);
        await live.refresh([SETTINGS_PATH]);
      }),
    describeDeployment: (workspace, name) =>
      session.withFiles(async (open) => (await open.pipelines()).describe(workspace, name)),
    deployPipeline: (workspace, name) =>
      session.withFiles(async (open) => (await open.pipelines()).deploy(workspace, name)),
    runPipeline: (channel, workspace, name) =>
      going(channel, (pipelines, work) => pipelines.run(workspace, name, work)),
    resumeRun: (channel, run) => going(channel, (pipelines, work) => pipelines.resume(run, work)),
    abandonRun: async (run) => (await opened()).abandon(run),
    listRuns: async (workspace, name) => (await opened()).listRuns(workspace, name),
    showRun: async (run) => (await opened()).show(run),
  };
}
