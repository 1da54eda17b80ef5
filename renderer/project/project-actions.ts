import type { ProjectChange } from "../../shared/api/backend.ts";
import { backend } from "../backend/connection.ts";
import { queryClient } from "../backend/queries.ts";
import { closeAllFiles, followDisk, reopenDrafts, resumeFiles } from "../documents/file-actions.ts";
import { forgetVerdicts, stopPreviewingAll } from "../preview/verdicts-store.ts";
import { attempt, clearToasts } from "../ui/toasts.tsx";
import { fromSnapshot, isTouched, withChange } from "./project-state.ts";
import { useOpenProject } from "./project-store.ts";

/** Lets a reload of the page come back to the same project. */
const REMEMBERED_ROOT = "project";

export async function openProject(root: string): Promise<void> {
  await closeProject();
  const snapshot = await backend().openProject(root);
  useOpenProject.setState(fromSnapshot(snapshot, 0), true);
  sessionStorage.setItem(REMEMBERED_ROOT, snapshot.root);
  await reopenDrafts();
}

export async function openExample(): Promise<void> {
  await openProject(await backend().installExample());
}

/** Unsaved edits stay behind as drafts, and come back when the project is next opened. */
export async function closeProject(): Promise<void> {
  if (!useOpenProject.getState()) return;
  await closeAllFiles();
  stopPreviewingAll();
  await backend().closeProject();
  useOpenProject.setState(null, true);
  sessionStorage.setItem(REMEMBERED_ROOT, "");
  forgetVerdicts(() => true);
  clearToasts();
  await queryClient.invalidateQueries({ queryKey: ["describeApp"] });
}

/** Brings a new connection to where the window is: at the start, after a reload, or after the backend has died. */
export async function resumeProject(): Promise<void> {
  const open = useOpenProject.getState();
  if (open) {
    const snapshot = await backend().openProject(open.root);
    useOpenProject.setState(fromSnapshot(snapshot, open.dataVersion + 1), true);
    await resumeFiles();
    attempt(queryClient.invalidateQueries());
    return;
  }
  const root = sessionStorage.getItem(REMEMBERED_ROOT) ?? (await backend().describeApp()).startRoot;
  if (root) await openProject(root);
}

export function projectChanged(change: ProjectChange): void {
  const project = useOpenProject.getState();
  if (project?.root !== change.root) return;
  useOpenProject.setState(withChange(project, change), true);
  forgetVerdicts((path) => isTouched(path, change));
  attempt(followDisk((path) => isTouched(path, change)));
  attempt(queryClient.invalidateQueries());
}
