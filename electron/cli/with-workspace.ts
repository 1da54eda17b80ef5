import { LOCAL_WORKSPACE, type Selection } from "../../shared/workspace/model.ts";
import type { Workspace } from "../backend/workspaces/workspace.ts";
import { openWorkspace } from "../backend/workspaces/workspaces.ts";
import { workspaceNameOf } from "./find-workspace.ts";
import type { TrustOptions } from "./outcome.ts";
import { printNotice } from "./output/print.ts";
import { withContext, type InContext } from "./with-context.ts";

/** The options of each command that uses a workspace. */
export interface WorkspaceOptions extends TrustOptions {
  readonly workspace: string;
}

/** The options of a command that works on part of a workspace. */
export interface SelectingOptions extends WorkspaceOptions {
  readonly item?: readonly string[];
  readonly name?: readonly string[];
}

/** What a command is lent. */
export interface InWorkspace extends InContext {
  readonly workspace: Workspace;
}

/** What `--item` and `--name` ask for. */
export function selectionOf({ item = [], name = [] }: SelectingOptions): Selection {
  return { items: item, names: name };
}

/** Lends the named workspace, of whatever kind, and closes it afterwards with any engine that it started. */
export async function withWorkspace<Result>(
  options: WorkspaceOptions,
  task: (lent: InWorkspace) => Promise<Result>,
): Promise<Result> {
  const isLocal = options.workspace === LOCAL_WORKSPACE;
  const started = performance.now();
  const result = await withContext(options, async (lent) => {
    const workspace = await openWorkspace(workspaceNameOf(lent.context.root, options.workspace), lent.context);
    try {
      return await task({ ...lent, workspace });
    } finally {
      workspace.close();
    }
  });
  if (!isLocal) printNotice(`Elapsed: ${((performance.now() - started) / 1000).toFixed(1)} s`);
  return result;
}
