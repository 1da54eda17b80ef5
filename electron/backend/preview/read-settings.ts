import { readFile } from "node:fs/promises";
import { parseSettings, SETTINGS_PATH, type Settings } from "../../../shared/preview/settings.ts";
import { explainingFailure, unlessMissing } from "../files/file-errors.ts";
import { resolveInProject } from "../files/project-path.ts";

/** The project's settings as they are on disk now. Refuses a file that is not valid. */
export async function readSettings(root: string): Promise<Settings> {
  const file = await resolveInProject(root, SETTINGS_PATH);
  const text = await explainingFailure(`read ${SETTINGS_PATH}`, () => unlessMissing(readFile(file, "utf8")));
  return parseSettings(text ?? "", process.env.SELVEDGE_NOW);
}
