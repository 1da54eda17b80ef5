import type { PipelineRequests } from "../../../shared/api/pipelines.ts";
import type { Session } from "../session/session.ts";

const notYet = (): Promise<never> => Promise.reject(new Error("Not written yet"));

export function pipelineHandlers(_session: Session): PipelineRequests {
  return {
    listPipelines: notYet,
    createPipeline: notYet,
    listDeactivated: notYet,
    setActive: notYet,
    describeDeployment: notYet,
    deployPipeline: notYet,
    runPipeline: notYet,
    resumeRun: notYet,
    abandonRun: notYet,
    listRuns: notYet,
    showRun: notYet,
  };
}
