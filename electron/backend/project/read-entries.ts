import { setImmediate } from "node:timers/promises";
import { placeOf } from "../../../shared/project/layout.ts";
import type { ProjectEntry } from "../../../shared/project/model.ts";
import { MAX_DOCUMENTS, MAX_ENTRIES, tooLarge } from "./limits.ts";
import { listFiles, type Listed } from "./list-files.ts";
import { readFile } from "./read-file.ts";

const ENTRIES_BETWEEN_PAUSES = 500;

/**
 * Reads what is at each path and below it. A path with nothing there gives nothing, and `""` is the whole project.
 * Small files read several times faster synchronously, so that is how they are read, with pauses for other work.
 */
export async function readEntries(root: string, paths: readonly string[]): Promise<ProjectEntry[]> {
  const entries: ProjectEntry[] = [];
  for (const listed of await listWithinLimits(root, paths)) {
    const entry = listed.kind === "file" ? readFile(root, listed.path) : listed;
    if (entry && entries.push(entry) % ENTRIES_BETWEEN_PAUSES === 0) await setImmediate();
  }
  return entries;
}

/** Listing comes first, so that a project that is too large is refused before any of it is read. */
async function listWithinLimits(root: string, paths: readonly string[]): Promise<Listed[]> {
  const listing: Listed[] = [];
  for (const listed of listFiles(root, paths)) {
    if (listing.push(listed) > MAX_ENTRIES) throw tooLarge(root, MAX_ENTRIES, "files and folders");
    if (listing.length % ENTRIES_BETWEEN_PAUSES === 0) await setImmediate();
  }
  if (listing.length > MAX_DOCUMENTS && listing.filter(isDocument).length > MAX_DOCUMENTS) {
    throw tooLarge(root, MAX_DOCUMENTS, "documents");
  }
  return listing;
}

function isDocument({ kind, path }: Listed): boolean {
  return kind === "file" && placeOf(path, false).role === "document";
}
