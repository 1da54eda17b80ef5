import { lstat, readdir, readFile, rename, stat, unlink } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { Refusal } from "../../../shared/refusal.ts";
import type { OpenProject } from "../session/session.ts";
import { explainingFailure, unlessMissing } from "./file-errors.ts";
import { hashOf, requireUnchanged } from "./file-version.ts";
import { resolveInProject } from "./project-path.ts";
import { createAtomically, removeEmptyFolders, writeAtomically } from "./write-atomically.ts";

/** Moves a file with its bytes unchanged, and never onto another. A draft at either path would be orphaned. */
export async function moveFile({ root, drafts }: OpenProject, path: string, newPath: string): Promise<void> {
  const [from, to] = [await resolveInProject(root, path), await resolveInProject(root, newPath)];
  for (const drafted of [path, newPath]) {
    if (await drafts.find(drafted)) {
      throw new Refusal("draft-in-the-way", `${drafted} has unsaved edits. Save or discard them first.`);
    }
  }
  await explainingFailure(`move ${path}`, async () => {
    if (!(await lstat(from)).isFile()) {
      throw new Refusal("not-a-file", `${path} is not an ordinary file. Move it with your file manager.`);
    }
    const bytes = await readFile(from);
    await moveAndRewrite(from, to, hashOf(bytes), bytes);
  });
  // Weaver refuses even an empty folder inside `assumptions/`.
  const [top, ...rest] = path.split("/");
  if (top && rest.length > 0) await removeEmptyFolders(dirname(from), join(root, top));
}

/**
 * Puts `content` at `to`, and removes `from` if it still has `hash`. At no instant is there neither.
 * `meanwhile` runs while there are both, or on a disk that takes them for one file, once it has the new name.
 */
export async function moveAndRewrite(
  from: string,
  to: string,
  hash: string,
  content: string | Uint8Array,
  meanwhile = (): Promise<void> => Promise.resolve(),
): Promise<void> {
  if (await isSameFile(from, to)) {
    await rename(from, to);
    return undoingOnFailure(
      () => meanwhile().then(() => writeAtomically(to, content, () => requireUnchanged(to, hash))),
      () => rename(to, from),
    );
  }
  await createAtomically(to, content, (await stat(from)).mode & 0o7777);
  await undoingOnFailure(
    async () => {
      await meanwhile();
      await requireUnchanged(from, hash);
      await unlink(from);
    },
    () => unlink(to),
  );
}

/** True of two spellings on a disk that ignores case: the new one opens, and yet is not listed. */
async function isSameFile(from: string, to: string): Promise<boolean> {
  if (from === to) return true;
  if (from.toLowerCase() !== to.toLowerCase() || !(await unlessMissing(stat(to)))) return false;
  return !(await readdir(dirname(to))).includes(basename(to));
}

async function undoingOnFailure(step: () => Promise<void>, undo: () => Promise<void>): Promise<void> {
  try {
    await step();
  } catch (error) {
    await undo();
    throw error;
  }
}
