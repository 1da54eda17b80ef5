import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parseSettings, SETTINGS_PATH, type Settings } from "../../../shared/preview/settings.ts";
import { explainingFailure, unlessMissing } from "../files/file-errors.ts";
import { resolveInProject } from "../files/project-path.ts";
import { stampOf } from "../samples/stamp.ts";

/** Gives a project's settings as they are on disk now. Refuses a file that is not valid. */
export type ReadSettings = (root: string) => Promise<Settings>;

/** Reads the file again only when it has changed, so that an edit to it needs no watcher. */
export function createSettingsReader(): ReadSettings {
  let last: { readonly version: string; readonly settings: Settings } | null = null;
  return async (root) => {
    const place = join(root, SETTINGS_PATH);
    const now = process.env.SELVEDGE_NOW;
    const version = JSON.stringify([place, stampOf(place) ?? existsSync(place), now]);
    if (last?.version === version) return last.settings;
    const file = await resolveInProject(root, SETTINGS_PATH);
    const text = await explainingFailure(`read ${SETTINGS_PATH}`, () => unlessMissing(readFile(file, "utf8")));
    last = { version, settings: parseSettings(text ?? "", now) };
    return last.settings;
  };
}
