import { z } from "zod";
import type { PipelineRequests } from "../../../shared/api/pipelines.ts";
import { text, type ArgumentShapes } from "../session/argument-shapes.ts";

export const PIPELINE_ARGUMENTS: ArgumentShapes<PipelineRequests> = {
  listPipelines: z.tuple([]),
  createPipeline: z.tuple([text, text.nullable()]),
  listDeactivated: z.tuple([]),
  setActive: z.tuple([text, z.boolean()]),
  describeDeployment: z.tuple([text, text]),
  deployPipeline: z.tuple([text, text]),
  runPipeline: z.tuple([text, text, text]),
  resumeRun: z.tuple([text, text]),
  abandonRun: z.tuple([text]),
  listRuns: z.tuple([text, text]),
  showRun: z.tuple([text]),
};
