import { readFile } from "node:fs/promises";
import { Refusal } from "../../../../shared/refusal.ts";
import { explainingFailure, unlessMissing } from "../../files/file-errors.ts";
import { decodeText } from "../../files/file-version.ts";
import { resolveInProject } from "../../files/project-path.ts";
import { writeAtomically } from "../../files/write-atomically.ts";
import { inTurn } from "../../in-turn.ts";

/** The text of a project's file, which is empty where there is none. */
export async function readText(root: string, path: string): Promise<string> {
  const file = await resolveInProject(root, path);
  const bytes = await explainingFailure(`read ${path}`, () => unlessMissing(readFile(file)));
  return bytes ? decodeText(path, bytes) : "";
}

/** Changes a file whole or not at all, and never over another program's change. Gives the text before and after. */
export async function rewriteFile(
  root: string,
  path: string,
  edit: (text: string) => string,
): Promise<[string, string]> {
  const file = await resolveInProject(root, path);
  return inTurn(file, async () => {
    const before = await readText(root, path);
    const after = edit(before);
    if (after === before) return [before, after];
    await writeAtomically(file, after, async () => {
      if ((await readText(root, path)) === before) return;
      throw new Refusal("conflict", `${path} changed while it was being saved. Try again.`);
    });
    return [before, after];
  });
}
