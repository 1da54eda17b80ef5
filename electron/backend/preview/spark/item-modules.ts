import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { itemIdOf, objectId } from "../../../../shared/document/identity.ts";
import { readImports } from "../../../../shared/document/python/imports.ts";
import { withPythonTree } from "../../../../shared/document/python/syntax.ts";
import { Halt, USE_FABRIC } from "../../../../shared/preview/halt.ts";
import { readPythonShortcuts } from "../../../../shared/project/files/python-shortcuts.ts";
import type { Shortcut } from "../../../../shared/project/files/shortcut.ts";
import type { ProjectDocument } from "../../../../shared/project/model.ts";
import type { Span } from "../../../../shared/text.ts";
import type { Program } from "../../engines/spark/protocol.ts";
import { explainingFailure, unlessMissing } from "../../files/file-errors.ts";
import { loadPythonParser } from "../../project/python-parser.ts";
import type { Run } from "../run.ts";

/** A table or folder that a Python document imports. */
export interface Import {
  readonly area: "table" | "folder";
  readonly name: string;
  readonly span: Span;
}

/** A Python document as the runner takes it, and the data that its imports stand for. */
export async function programOf(run: Run, document: ProjectDocument): Promise<{ program: Program; imports: Import[] }> {
  const { itemId, path, text, kind } = document;
  const shortcuts = await shortcutsOf(run, itemId);
  const root = await run.codeRoot();
  const sql = run.project
    .relationsOf(itemId)
    .flatMap((relation) =>
      "document" in relation && relation.document.language !== "python" ? relation.document : [],
    );
  const program: Program = {
    itemFolder: join(root, itemId),
    file: join(root, path),
    text,
    sqlTables: sql.filter(hasModule).map(({ name }) => name),
    withoutModule: sql.filter((other) => !hasModule(other)).map(({ name }) => name),
    shortcuts: shortcuts.map(({ name, type, logical, target }) => ({
      name,
      type,
      source: logical ? (target?.value ?? null) : null,
    })),
  };
  const folder = kind === "Table" ? ["Tables"] : kind === "Folder" ? ["Files"] : [];
  const { mentions } = withPythonTree(await loadPythonParser(), text, (module) => readImports(module, folder));
  const imports = mentions.flatMap(({ name, span, origin }): Import[] => {
    if (origin === "folder-import") return [{ area: "folder", name, span }];
    if (origin === "table-import") return program.withoutModule.includes(name) ? [] : [{ area: "table", name, span }];
    const shortcut = shortcuts.find((candidate) => candidate.name.replace(".", "__") === name);
    if (!shortcut || shortcut.type === "schema") return [];
    return [{ area: shortcut.type === "folder" ? "folder" : "table", name: shortcut.name, span }];
  });
  return { program, imports };
}

/** The Folder that an id means, through any shortcuts. Null where there is none. */
export async function findFolder(run: Run, id: string, seen: readonly string[] = []): Promise<ProjectDocument | null> {
  const own = run.project.documents.find((document) => document.id === id && document.kind === "Folder");
  if (own || seen.includes(id)) return own ?? null;
  const itemId = itemIdOf(id);
  if (!run.project.items.some((item) => item.id === itemId)) return null;
  const shortcut = (await shortcutsOf(run, itemId)).find(
    ({ name, type }) => type === "folder" && objectId(itemId, name, "Files") === id,
  );
  if (!shortcut?.target) return null;
  if (shortcut.logical) return findFolder(run, shortcut.target.value, [...seen, id]);
  const message = `${shortcut.name} is a shortcut to files outside the project, which the local Spark cannot reach.`;
  throw new Halt("unsupported", `${message} ${USE_FABRIC}`);
}

function hasModule({ kind, declaration }: ProjectDocument): boolean {
  return kind === "Table" && declaration?.hasLoadProcedure !== false;
}

/** The project's model lists only the shortcuts that SQL can read, and not those to folders and schemas. */
async function shortcutsOf(run: Run, itemId: string): Promise<readonly Shortcut[]> {
  const path = `${itemId}/shortcuts.py`;
  const root = await run.codeRoot();
  const read = () => unlessMissing(readFile(join(root, path), "utf8"));
  const text = await explainingFailure(`read ${path}`, read);
  return text ? readPythonShortcuts(text, itemId, await loadPythonParser()).shortcuts : [];
}
