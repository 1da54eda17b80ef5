import { lstatSync, readdirSync, realpathSync, statSync, type Dirent, type Stats } from "node:fs";
import { dirname, join, sep } from "node:path";
import { isSkipped, placeOf } from "../../../shared/project/layout.ts";
import type { ProjectEntry } from "../../../shared/project/model.ts";
import { errorCodeOf } from "../files/file-errors.ts";
import { MAX_FOLDER_DEPTH, MAX_FOLDER_LINKS, tooLarge } from "./limits.ts";
import { failureToRead, unreadable } from "./read-file.ts";

/** An ordinary file that is still to be read, or an entry of which there is no more to learn. */
export type Listed = ProjectEntry | { readonly kind: "file"; readonly path: string };

/** A link to a folder, as real paths: the folder that holds it, and the one that it leads to. */
interface Hop {
  readonly from: string;
  readonly to: string;
}

interface Visit {
  readonly path: string;
  /** Null for a path that was asked for, and not found in a listing. */
  readonly listed: Dirent | null;
  /** The links that were followed on the way here. */
  readonly hops: readonly Hop[];
}

interface Walk {
  readonly root: string;
  readonly pending: Visit[];
  /** The real folders on a loop that has been reported. A loop has many ways in, and one problem is enough. */
  readonly looping: Set<string>;
  linksFollowed: number;
}

/** Lists what is at each path and below it, following links as Weaver does. `""` is the whole project. */
export function* listFiles(root: string, paths: readonly string[]): Generator<Listed> {
  const pending = paths.toReversed().map((path): Visit => ({ path, listed: null, hops: [] }));
  const walk: Walk = { root, pending, looping: new Set(), linksFollowed: 0 };
  for (let visit = pending.pop(); visit; visit = pending.pop()) {
    if (isSkipped(visit.path)) continue;
    const found = examine(walk, visit);
    if (walk.linksFollowed > MAX_FOLDER_LINKS) throw tooLarge(root, MAX_FOLDER_LINKS, "links to folders");
    if (found) yield found;
  }
}

function examine(walk: Walk, visit: Visit): Listed | null {
  const { path, listed } = visit;
  const location = `${walk.root}/${path}`;
  try {
    if (path === "") return enterFolder(walk, visit, location);
    // Node spells the bytes of a name that is not UTF-8 as U+FFFD, and by that spelling nothing can be found.
    const found = listed && !listed.name.includes("\uFFFD") ? listed : lstatSync(location);
    if (found.isSymbolicLink()) return followLink(walk, visit, location);
    return found.isDirectory() ? enterFolder(walk, visit, location) : fileAt(path, found);
  } catch (error) {
    return listed && errorCodeOf(error) === "ENOENT" && listed.name.includes("\uFFFD")
      ? misnamed(path, listed)
      : failureToRead(path, error);
  }
}

/** Weaver trips over such a name only inside an item. */
function misnamed(path: string, listed: Dirent): ProjectEntry | null {
  if (placeOf(path, listed.isDirectory()).owner === null) return null;
  return unreadable(path, "file-unreadable", "This name is not UTF-8 text, which Weaver cannot take. Rename it.");
}

/** Weaver copies the whole project before it checks it, so it refuses a pipe even where it reads nothing. */
function fileAt(path: string, found: Dirent | Stats): Listed {
  if (found.isFile()) return { kind: "file", path };
  return unreadable(path, "file-unreadable", "This is a pipe, a socket or a device, and not a file. Remove it.");
}

function enterFolder({ pending }: Walk, { path, hops }: Visit, location: string): ProjectEntry | null {
  if (path.split("/").length > MAX_FOLDER_DEPTH) {
    const message = `This folder is nested over the limit of ${MAX_FOLDER_DEPTH} deep, so it is not checked. Move it up.`;
    return unreadable(path, "file-too-large", message);
  }
  const prefix = path === "" ? "" : `${path}/`;
  for (const listed of readdirSync(location, { withFileTypes: true }).toReversed()) {
    pending.push({ path: prefix + listed.name, listed, hops });
  }
  return path === "" ? null : { kind: "folder", path };
}

function followLink(walk: Walk, visit: Visit, location: string): Listed | null {
  const { path } = visit;
  let target: Stats;
  try {
    target = statSync(location);
  } catch (error) {
    if (errorCodeOf(error) === "ELOOP") return loopAt(path, "leads round a loop of links");
    const message = "This link leads to nothing. Restore what it pointed to, or remove the link.";
    return failureToRead(path, error) ?? unreadable(path, "file-unreadable", message);
  }
  if (!target.isDirectory()) return fileAt(path, target);

  const hop = { from: realFolder(dirname(location)), to: realFolder(location) };
  const hops = [...visit.hops, hop];
  const loopStart = hops.findIndex(({ from }) => from.startsWith(hop.to));
  if (loopStart !== -1) {
    if (hops[loopStart] !== hop) for (const { to } of hops.slice(loopStart)) walk.looping.add(to);
    return loopAt(path, "leads back to a folder that contains it");
  }
  if (walk.looping.has(hop.to)) return { kind: "folder", path };
  walk.linksFollowed++;
  return enterFolder(walk, { ...visit, hops }, location);
}

/** It ends in a separator, so that it begins only the paths that are inside it. */
function realFolder(location: string): string {
  return join(realpathSync.native(location), sep);
}

function loopAt(path: string, fault: string): ProjectEntry {
  return unreadable(path, "symlink-loop", `This link ${fault}. Remove the link.`);
}
