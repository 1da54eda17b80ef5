import type { WorkspaceContext } from "../workspaces/workspace.ts";
import type { Pipelines } from "./pipelines.ts";

/** A run can make hundreds of transitions a second, and the window reads the run again for each announcement. */
const ANNOUNCE_MILLISECONDS = 100;

/** One window's way to a project's deployments and runs. */
export interface HeldPipelines {
  pipelines(): Promise<Pipelines>;
  closePipelines(): void;
}

/** Opens them on first use, and again after a failure to. `onChange` hears of every process's changes. */
export function holdPipelines(context: WorkspaceContext, onChange: () => void): HeldPipelines {
  let held: Promise<Pipelines> | undefined;
  let due: NodeJS.Timeout | undefined;
  let isClosed = false;

  function announce(): void {
    due ??= setTimeout(() => {
      due = undefined;
      if (!isClosed) onChange();
    }, ANNOUNCE_MILLISECONDS).unref();
  }

  async function open(): Promise<Pipelines> {
    const { openPipelines } = await import("./pipelines.ts");
    const pipelines = await openPipelines(context, announce);
    pipelines.watch();
    return pipelines;
  }

  return {
    pipelines: () =>
      (held ??= open().catch((error: unknown) => {
        held = undefined;
        throw error;
      })),
    closePipelines() {
      isClosed = true;
      held?.then((pipelines) => pipelines.close()).catch(() => {});
    },
  };
}
