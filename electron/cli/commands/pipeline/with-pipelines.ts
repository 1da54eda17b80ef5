import { openPipelines, type Pipelines } from "../../../backend/pipelines/pipelines.ts";
import type { TrustOptions } from "../../outcome.ts";
import { withContext, type InContext } from "../../with-context.ts";

/** What a command is lent. */
export interface InPipelines extends InContext {
  readonly pipelines: Pipelines;
}

/** Lends the project's deployed versions and runs, and closes them afterwards. */
export function withPipelines<Result>(
  options: TrustOptions,
  task: (lent: InPipelines) => Promise<Result>,
): Promise<Result> {
  return withContext(options, async (lent) => {
    const pipelines = await openPipelines(lent.context);
    try {
      return await task({ ...lent, pipelines });
    } finally {
      pipelines.close();
    }
  });
}
