import type { Workspace, WorkspaceContext } from "../workspace.ts";

export function openLocalWorkspace(_context: WorkspaceContext): Promise<Workspace> {
  return Promise.reject(new Error("Not written yet"));
}
