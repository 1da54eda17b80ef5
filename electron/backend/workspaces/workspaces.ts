import { LOCAL_WORKSPACE } from "../../../shared/workspace/model.ts";
import type { Workspace, WorkspaceContext } from "./workspace.ts";

/** Loads a workspace's code only now: SQLite's binding crashes an older Node, on which other commands still run. */
export async function openWorkspace(name: string, context: WorkspaceContext): Promise<Workspace> {
  if (name !== LOCAL_WORKSPACE) {
    const { openFabricWorkspace } = await import("./fabric/fabric-workspace.ts");
    return openFabricWorkspace(context, name);
  }
  const { openLocalWorkspace } = await import("./local/local-workspace.ts");
  return openLocalWorkspace(context);
}

/** The workspaces that one window has used. */
export interface Workspaces {
  get(name: string): Promise<Workspace>;
  close(): void;
}

/** Opens each on first use, and again after a failure to. */
export function holdWorkspaces(context: WorkspaceContext, onChange: () => void): Workspaces {
  const held = new Map<string, Promise<Workspace>>();

  async function open(name: string): Promise<Workspace> {
    try {
      const workspace = await openWorkspace(name, context);
      workspace.watch(onChange);
      return workspace;
    } catch (error) {
      held.delete(name);
      throw error;
    }
  }

  return {
    get(name) {
      const workspace = held.get(name) ?? open(name);
      held.set(name, workspace);
      return workspace;
    },
    close() {
      for (const workspace of held.values()) workspace.then((opened) => opened.close()).catch(() => {});
    },
  };
}
