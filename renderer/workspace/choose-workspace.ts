import { LOCAL_WORKSPACE } from "../../shared/workspace/model.ts";
import { useOpenProject } from "../project/project-store.ts";
import { useSteps } from "./build-store.ts";
import { useWorkspace } from "./workspace-store.ts";

function storageKey(): string {
  return `workspace:${useOpenProject.getState()?.root}`;
}

/** Remembers the choice for this project. The last Build's page goes, since it spoke of another workspace. */
export function chooseWorkspace(name: string): void {
  localStorage.setItem(storageKey(), name);
  if (name !== useWorkspace.getState()) restoreWorkspace();
}

/** Goes to the workspace last chosen in the open project. */
export function restoreWorkspace(): void {
  useSteps.setState([], true);
  useWorkspace.setState(localStorage.getItem(storageKey()) ?? LOCAL_WORKSPACE, true);
}
