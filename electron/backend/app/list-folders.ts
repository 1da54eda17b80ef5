import type { Dirent } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { FolderListing } from "../../../shared/api/backend.ts";
import { explainingFailure } from "../files/file-errors.ts";
import { looksLikeProject } from "../project/load-project.ts";

const BY_NAME = new Intl.Collator("en", { numeric: true });

/** What the browser's folder picker shows: folders only, less the hidden ones. `~` is the home folder. */
export async function listFolders(requested: string | null): Promise<FolderListing> {
  const path = resolve(homedir(), (requested ?? "").replace(/^~(?=$|[/\\])/, "."));
  const entries = await explainingFailure(`list ${path}`, () => readdir(path, { withFileTypes: true }));
  const described = await Promise.all(
    entries
      .filter(({ name }) => !name.startsWith("."))
      .map(async (entry) => {
        const folder = join(path, entry.name);
        if (!(await isFolder(entry, folder))) return [];
        return [{ name: entry.name, path: folder, isProject: looksLikeProject(folder) }];
      }),
  );
  return {
    path,
    parent: dirname(path) === path ? null : dirname(path),
    isProject: looksLikeProject(path),
    folders: described.flat().sort((a, b) => BY_NAME.compare(a.name, b.name)),
  };
}

async function isFolder(entry: Dirent, place: string): Promise<boolean> {
  const target = entry.isSymbolicLink() ? await stat(place).catch(() => null) : entry;
  return target?.isDirectory() ?? false;
}
