import type { DeclaredShortcut, Project, ProjectFile } from "../project/model.ts";

/** SHA-256 of text as UTF-8, in lower-case hex. */
export type Sha256 = (text: string) => string;

/** A file's content hash. */
export type HashOf = (file: ProjectFile) => string;

/** Weaver's hash of a file's text, which ignores a byte order mark and the kind of line end. */
export function contentHash(text: string, sha256: Sha256): string {
  return sha256((text.startsWith("\uFEFF") ? text.slice(1) : text).replaceAll("\r\n", "\n"));
}

/** A signature as the Registry has it: bound to the version of the code by which Weaver installs the object. */
export function salted(signature: string, version: number, sha256: Sha256): string {
  return sha256(`${signature}\0${version}`);
}

/** The modules under lib/ that a document imports, directly or not, in the order of their module paths. */
export function importedHelpers(project: Project, document: ProjectFile): ProjectFile[] {
  if (document.helpers.length === 0) return [];
  const paths = new Set(document.helpers);
  const helpers: ProjectFile[] = [];
  for (const path of paths) {
    const helper = project.fileAt(document.itemId, path);
    if (!helper) continue;
    helpers.push(helper);
    for (const next of helper.helpers) paths.add(next);
  }
  const keyOf = ({ entry }: ProjectFile): string => entry.path.slice(0, -".py".length).replaceAll("/", "\0");
  return helpers.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
}

/** What `_.TestDictionary` and `_.Dependency` hold for a document. */
export function documentSignature(
  document: ProjectFile,
  helpers: readonly ProjectFile[],
  hashOf: HashOf,
  sha256: Sha256,
): string {
  if (helpers.length === 0) return hashOf(document);
  return sha256([document, ...helpers].map((file) => `${file.entry.path}\0${hashOf(file)}\n`).join(""));
}

/** A shortcut is signed by what it declares, and not by what it leads to. */
export function shortcutSignature(itemId: string, shortcut: DeclaredShortcut, sha256: Sha256): string {
  const { name, type, logical, target, workspace } = shortcut;
  const fields = [itemId, name.replace(".", "__"), type, logical ? "logical" : "physical", target, workspace ?? ""];
  return sha256(fields.join("\0"));
}
