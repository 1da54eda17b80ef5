import { Halt } from "../../../shared/preview/halt.ts";
import { helpersOfDocument } from "../../../shared/project/files/helper-imports.ts";
import type { Project, ProjectDocument } from "../../../shared/project/model.ts";
import { loadPythonParser } from "../project/python-parser.ts";

/** The text of each `lib/` module that a Python document imports, however indirectly, by project path. */
export async function helpersOf(project: Project, document: ProjectDocument): Promise<Record<string, string>> {
  const paths = new Set(
    helpersOfDocument(document.path, document.text, await loadPythonParser()).flatMap(withPackages),
  );
  const helpers: Record<string, string> = {};
  for (const path of paths) {
    const file = project.fileAt(document.itemId, path);
    if (file?.entry.kind === "unreadable") throw new Halt("error", `${path}: ${file.entry.message}`);
    if (file?.entry.kind !== "text") continue;
    helpers[path] = file.entry.text;
    for (const next of file.helpers.flatMap(withPackages)) paths.add(next);
  }
  return helpers;
}

/** Importing a module runs each package on the way to it, and the module may be a package itself. */
function withPackages(path: string): string[] {
  const parts = path.slice(0, -".py".length).split("/");
  return [path, ...parts.map((_, index) => `${parts.slice(0, index + 1).join("/")}/__init__.py`)];
}
