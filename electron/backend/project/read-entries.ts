import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, realpathSync, statSync, type Dirent, type Stats } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { MAX_DOCUMENT_BYTES, MAX_DOCUMENT_SIZE } from "../../../shared/document/size-limit.ts";
import { isSkipped, needsText } from "../../../shared/project/layout.ts";
import type { ProjectEntry } from "../../../shared/project/model.ts";
import { messageOf, Refusal } from "../../../shared/refusal.ts";

const MOST_FILES_READ = 100_000;
const MOST_ENTRIES = 1_000_000;
const ENTRIES_BETWEEN_PAUSES = 500;

/**
 * Reads what is at each path and below it. A path with nothing there gives nothing, and `""` is the whole project.
 * Small files read several times faster synchronously, so that is how they are read, with pauses for other work.
 */
export async function readEntries(root: string, paths: readonly string[]): Promise<ProjectEntry[]> {
  const entries: ProjectEntry[] = [];
  let filesRead = 0;
  for (const path of paths) {
    for (const entry of walk(root, path, null, [])) {
      entries.push(entry);
      if (entry.kind === "text" && ++filesRead > MOST_FILES_READ) throw tooLarge(root, MOST_FILES_READ, "documents");
      if (entries.length > MOST_ENTRIES) throw tooLarge(root, MOST_ENTRIES, "files and folders");
      if (entries.length % ENTRIES_BETWEEN_PAUSES === 0) await setImmediate();
    }
  }
  return entries;
}

function tooLarge(root: string, limit: number, things: string): Refusal {
  const message = `${root} holds more than ${limit.toLocaleString("en")} ${things}, which is the limit. Open the project's own folder, or split the project.`;
  return new Refusal("project-too-large", message);
}

/** `links` are the real folders that symbolic links have led to on the way here. */
function* walk(root: string, path: string, listed: Dirent | null, links: readonly string[]): Generator<ProjectEntry> {
  if (isSkipped(path)) return;
  const location = join(root, path);
  try {
    const isLink = listed?.isSymbolicLink() ?? false;
    const found = listed && !isLink ? listed : statSync(location);
    if (!found.isDirectory()) {
      yield readFile(location, path, found);
      return;
    }
    const target = isLink ? realpathSync(location) : null;
    if (target !== null && (links.includes(target) || leadsToAncestor(location, target))) {
      yield unreadable(path, "symlink-loop", "This link leads back to a folder that contains it. Remove the link.");
      return;
    }
    const children = readdirSync(location, { withFileTypes: true });
    if (path !== "") yield { kind: "folder", path };
    for (const child of children) {
      const childPath = path === "" ? child.name : `${path}/${child.name}`;
      yield* walk(root, childPath, child, target === null ? links : [...links, target]);
    }
  } catch (error) {
    if (isGone(error) && !listed?.isSymbolicLink()) return;
    yield unreadable(path, "file-unreadable", `This cannot be read (${messageOf(error)}). Repair it or remove it.`);
  }
}

function leadsToAncestor(link: string, target: string): boolean {
  return join(realpathSync(join(link, "..")), "/").startsWith(join(target, "/"));
}

function isGone(error: unknown): boolean {
  return error instanceof Error && "code" in error && (error.code === "ENOENT" || error.code === "ENOTDIR");
}

function readFile(location: string, path: string, found: Dirent | Stats): ProjectEntry {
  if (!needsText(path)) return { kind: "listed", path };
  // Reading a pipe or a device would never return.
  if (!found.isFile()) return unreadable(path, "file-unreadable", "This is not an ordinary file. Remove it.");
  if (statSync(location).size > MAX_DOCUMENT_BYTES) {
    const message = `This file is over the limit of ${MAX_DOCUMENT_SIZE}, so it is not checked. Shorten it.`;
    return unreadable(path, "file-too-large", message);
  }
  const bytes = readFileSync(location);
  if (isUtf8(bytes)) return { kind: "text", path, text: bytes.toString("utf8") };
  const isUtf16 = ["fffe", "feff"].includes(bytes.toString("hex", 0, 2));
  return unreadable(path, "file-not-utf8", `This file is ${isUtf16 ? "UTF-16" : "not UTF-8 text"}. Save it as UTF-8.`);
}

function unreadable(path: string, code: string, message: string): ProjectEntry {
  return { kind: "unreadable", path, code, message };
}
