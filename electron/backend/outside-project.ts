import { realpath } from "node:fs/promises";
import { dirname } from "node:path";
import { Refusal } from "../../shared/refusal.ts";
import { toProjectPath } from "./files/project-path.ts";

/** Whether the project decides what is at an absolute path, which need not exist: it, or a link on the way, is inside. */
export async function isInProject(root: string | null, place: string): Promise<boolean> {
  if (root === null) return false;
  const real = await realpath(place).catch(() => place);
  if (toProjectPath(root, real) !== null) return true;
  return dirname(place) !== place && isInProject(root, dirname(place));
}

/** Refuses to keep in the data folder what a project must not supply, where that folder is the project's own. */
export async function requireDataOutside(
  { dataFolder, root }: { readonly dataFolder: string; readonly root: string | null },
  action: string,
): Promise<void> {
  if (!(await isInProject(root, dataFolder))) return;
  throw new Refusal(
    "data-in-project",
    `Cannot ${action}: the data folder ${dataFolder} is inside the project. Set SELVEDGE_HOME to a folder outside it.`,
  );
}
