import type { Draft, SaveOutcome } from "../../../shared/api/backend.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { requireCompiled } from "./editor-form.ts";
import { hashOf, readFileVersion, requireStorable, requireUnchanged } from "./file-version.ts";
import { resolveInProject } from "./project-path.ts";
import { createAtomically, writeAtomically } from "./write-atomically.ts";

/** Writes an edit, unless the file is no longer the version that the edit started from. */
export async function saveFile(root: string, { path, text, baseHash }: Draft): Promise<SaveOutcome> {
  const file = await resolveInProject(root, path);
  requireStorable(path, text);
  requireCompiled(path, text);
  const hash = hashOf(text);
  const disk = await readFileVersion(file);
  // A save that is repeated because its answer was lost finds its own text, which is no conflict.
  if (disk?.hash === hash) return { kind: "saved", hash };
  if ((disk?.hash ?? null) !== baseHash) return { kind: "conflict", disk };

  try {
    if (disk) await writeAtomically(file, text, () => requireUnchanged(file, disk.hash));
    else await createAtomically(file, text);
    return { kind: "saved", hash };
  } catch (error) {
    const overtaken = error instanceof Refusal && ["changed-on-disk", "already-exists"].includes(error.code);
    if (!overtaken) throw error;
    return { kind: "conflict", disk: await readFileVersion(file) };
  }
}
