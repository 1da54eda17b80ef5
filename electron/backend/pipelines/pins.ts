import type { Pin } from "../../../shared/api/pipelines.ts";
import { itemIdOf } from "../../../shared/document/identity.ts";
import type { Language } from "../../../shared/document/kinds.ts";
import { dialectOfItem } from "../../../shared/preview/inputs.ts";
import type { Project, ProjectDocument, ProjectEntry } from "../../../shared/project/model.ts";
import { contentHash } from "../../../shared/workspace/signatures.ts";
import { helpersOf } from "../fabric/imported-helpers.ts";
import { sha256 } from "../workspaces/hashes.ts";

/** An Assumption's text at one moment, with that of each `lib/` module that it imports, by path. */
export interface Pinned {
  readonly path: string;
  readonly text: string;
  readonly helpers: Readonly<Record<string, string>>;
}

/** An Assumption's files as they are saved. Halts where a helper cannot be read. */
export async function pin(project: Project, document: ProjectDocument): Promise<Pinned> {
  const { path, text, language } = document;
  return { path, text, helpers: language === "python" ? await helpersOf(project, document) : {} };
}

/** As its path tells. */
export function languageOf({ path }: Pinned): Language {
  if (path.endsWith(".py")) return "python";
  return path.endsWith(".dax") ? "dax" : dialectOfItem(path);
}

/** Changes with the text of any of its files. */
export function signatureOf(pinned: Pinned): string {
  const files = [...filesOf(pinned)];
  if (files.length === 1) return contentHash(pinned.text, sha256);
  return sha256(files.map(([path, text]) => `${path}\0${contentHash(text, sha256)}\n`).join(""));
}

/** Line ends and a byte order mark do not count, as in a Build. */
export function differencesBetween(pinned: Pinned | null, current: Pinned | null): Pin["differences"] {
  const [before, after] = [filesOf(pinned), filesOf(current)];
  const hashOf = (text: string | null) => (text === null ? null : contentHash(text, sha256));
  return [...new Set([...before.keys(), ...after.keys()])]
    .map((path) => ({ path, pinned: before.get(path) ?? null, current: after.get(path) ?? null }))
    .filter((file) => file.pinned !== file.current && hashOf(file.pinned) !== hashOf(file.current));
}

/** The project with a pin's files in place of its own. It is the very same object where they are alike. */
export function withPin(project: Project, pinned: Pinned): Project {
  const changed = [...filesOf(pinned)].flatMap(([path, text]): ProjectEntry[] => {
    const entry = project.fileAt(itemIdOf(path), path)?.entry;
    return entry?.kind === "text" && entry.text === text ? [] : [{ kind: "text", path, text }];
  });
  return changed.length === 0 ? project : project.update(changed, []);
}

function filesOf(pinned: Pinned | null): Map<string, string> {
  if (!pinned) return new Map();
  const helpers = Object.entries(pinned.helpers).toSorted(([a], [b]) => (a < b ? -1 : 1));
  return new Map([[pinned.path, pinned.text], ...helpers]);
}
