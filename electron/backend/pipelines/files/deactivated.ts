import { didYouMean } from "../../../../shared/document/spelling.ts";
import { readDeactivated, withActive } from "../../../../shared/pipeline/deactivated.ts";
import type { Project } from "../../../../shared/project/model.ts";
import { SETTINGS_PATH } from "../../../../shared/project/own-files.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { readText, rewriteFile } from "./rewrite-file.ts";

/** The ids of the Assumptions that no gate runs. */
export async function listDeactivated(root: string): Promise<string[]> {
  return readDeactivated(await readText(root, SETTINGS_PATH));
}

/** Records it in the project's settings. An id that is listed there can be activated even if its file has gone. */
export async function setActive(root: string, project: Project, id: string, isActive: boolean): Promise<void> {
  const ids = project.documents.filter(({ kind }) => kind === "Assumption").map((document) => document.id);
  await rewriteFile(root, SETTINGS_PATH, (text) => {
    if (ids.includes(id) || (isActive && readDeactivated(text).includes(id))) return withActive(text, id, isActive);
    throw new Refusal("not-found", `This project has no Assumption ${id}.${didYouMean(id, ids)}`);
  });
}
