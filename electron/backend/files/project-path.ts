import { lstat, realpath } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { Refusal } from "../../../shared/refusal.ts";
import { explainingFailure, unlessMissing } from "./file-errors.ts";

/** Windows reads `\` as a separator, and `:` as a drive or a hidden stream. */
const FORBIDDEN_CHARACTERS = process.platform === "win32" ? ["\0", "\\", ":"] : ["\0", "\\"];

/** Windows drops a name's trailing dots and spaces. */
const GIT_FOLDER = /^\.git[. ]*$/i;

/** A place on disk as a project path: `""` for the root itself, and null for a place outside it. */
export function toProjectPath(root: string, place: string): string | null {
  const path = relative(root, place);
  const parts = path.split(sep);
  return isAbsolute(path) || parts[0] === ".." ? null : parts.join("/");
}

/** Refuses a path that, as written, leaves the project or enters `.git`. */
export function requireProjectPath(path: string): void {
  const parts = path.split("/");
  const isPlain =
    parts.every((part) => part !== "" && part !== "." && part !== "..") &&
    !FORBIDDEN_CHARACTERS.some((character) => path.includes(character));
  if (!isPlain) throw outside(path, "is not a path inside the project. Give it from the project's folder, with /");
  if (parts.some((part) => GIT_FOLDER.test(part))) throw outside(path, "belongs to git. Use git to change it");
}

/** The place on disk of a project path, which need not exist. Also refuses one that symbolic links lead astray. */
export async function resolveInProject(root: string, path: string): Promise<string> {
  requireProjectPath(path);
  const place = join(root, path);
  await explainingFailure(`reach ${path}`, async () => {
    let existing = place;
    while (existing !== root && !(await unlessMissing(lstat(existing)))) existing = dirname(existing);
    const target = await unlessMissing(realpath(existing));
    if (target === null && existing === root) {
      throw new Refusal("project-missing", `The project's folder ${root} has gone. Put it back and try again.`);
    }
    const targetPath = target === null ? null : toProjectPath(root, target);
    if (targetPath === null || targetPath.split("/").some((part) => GIT_FOLDER.test(part))) {
      throw outside(path, "is behind a link that leads out of the project's files. Replace the link with a copy");
    }
  });
  return place;
}

function outside(path: string, reason: string): Refusal {
  return new Refusal("outside-project", `"${path}" ${reason}.`);
}
