import { readdir, rename, stat, unlink } from "node:fs/promises";
import { basename, dirname } from "node:path";
import type { Draft } from "../../../shared/api/backend.ts";
import { planRename, type RenamePlan } from "../../../shared/authoring/plan.ts";
import { renameDocument } from "../../../shared/document/rename.ts";
import type { ProjectDocument } from "../../../shared/project/model.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { explainingFailure, unlessMissing } from "../files/file-errors.ts";
import { hashOf, requireUnchanged } from "../files/file-version.ts";
import { resolveInProject } from "../files/project-path.ts";
import { createAtomically, writeAtomically } from "../files/write-atomically.ts";
import type { OpenProject } from "../session/session.ts";

/** Renames a saved file and its draft. Each is written under the new name before it is dropped under the old. */
export async function renameAssumption(
  { root, live, drafts }: OpenProject,
  path: string,
  name: string,
): Promise<string> {
  const from = await resolveInProject(root, path);
  await live.refresh([path]);
  const project = live.current();
  const document = project.documentAt(path);
  if (!document) throw new Refusal("not-found", `There is no document at ${path}. It may have been moved or deleted.`);
  const plan = planRename(project, path, name);
  const to = await resolveInProject(root, plan.path);
  const isMove = plan.path !== path;
  if (isMove && (await drafts.find(plan.path))) {
    throw new Refusal(
      "draft-in-the-way",
      `${plan.path} has unsaved edits. Save or discard them, or choose another name.`,
    );
  }

  const draft = await drafts.find(path);
  if (draft) await drafts.keep(renameDraft(draft, document, name, plan));
  try {
    await explainingFailure(`rename ${path}`, () => moveAndRewrite(from, to, hashOf(document.text), plan.text));
  } catch (error) {
    if (draft) await (isMove ? drafts.discard(plan.path) : drafts.keep(draft));
    throw error;
  }
  if (isMove) await drafts.discard(path);
  await live.refresh([path, plan.path]);
  return plan.path;
}

function renameDraft(draft: Draft, document: ProjectDocument, name: string, plan: RenamePlan): Draft {
  try {
    return {
      path: plan.path,
      text: renameDocument(draft.text, document.language, document.name, name),
      // A draft that was behind the disk stays behind it, so that saving it still shows the conflict.
      baseHash: draft.baseHash === hashOf(document.text) ? hashOf(plan.text) : draft.baseHash,
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const message = `The unsaved edits to ${draft.path} cannot take the new name. Save or discard them first. ${error.message}`;
    throw new Refusal("draft-not-renamable", message);
  }
}

async function moveAndRewrite(from: string, to: string, hash: string, text: string): Promise<void> {
  if (await isSameFile(from, to)) {
    await rename(from, to);
    return undoingOnFailure(
      () => writeAtomically(to, text, () => requireUnchanged(to, hash)),
      () => rename(to, from),
    );
  }
  await createAtomically(to, text, (await stat(from)).mode & 0o7777);
  await undoingOnFailure(
    () => requireUnchanged(from, hash).then(() => unlink(from)),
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
