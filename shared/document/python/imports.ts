import type { Node } from "web-tree-sitter";
import type { Span } from "../../text.ts";
import { error, type Finding } from "../finding.ts";
import { twoPartName } from "../identity.ts";
import type { Mention } from "../mention.ts";
import { partsOf, spanOf } from "./syntax.ts";

/** What a module's imports depend on, and those of them that Weaver cannot follow. */
export interface Imports {
  readonly mentions: Mention[];
  readonly findings: Finding[];
}

/** `folder` is the package that one leading dot means: `["Tables"]` for a Table, `[]` for a validation. */
export function readImports(module: Node, folder: readonly string[]): Imports {
  const statements = module.descendantsOfType(["import_statement", "import_from_statement"]);
  const results = statements.flatMap((statement) => readStatement(statement, folder));
  return {
    mentions: results.filter((result) => "origin" in result),
    findings: results.filter((result) => "code" in result),
  };
}

function readStatement(statement: Node, folder: readonly string[]): (Mention | Finding)[] {
  const source = statement.childForFieldName("module_name");
  const names = partsOf(statement)
    .filter((node) => node.id !== source?.id)
    .map((node) => (node.type === "aliased_import" ? (node.childForFieldName("name") ?? node) : node));
  if (!source) {
    return names.flatMap((name) =>
      name.text === "shortcuts" ? [readShortcut(name)] : readModulePath(componentsOf(name), spanOf(name)),
    );
  }
  if (source.text === "shortcuts") return names.map(readShortcut);

  const dots = /^[.\s]*/.exec(source.text)?.[0].replaceAll(/\s/g, "").length ?? 0;
  if (dots > folder.length + 1) {
    return [error("import-outside-item", spanOf(source), "This import climbs out of the item. Remove a leading dot.")];
  }
  const written = componentsOf(source);
  const path = dots === 0 ? written : [...folder.slice(0, folder.length + 1 - dots), ...written];
  if (written.some((component) => component.includes("__"))) return readModulePath(path, spanOf(source));
  return names.flatMap((name) => readModulePath([...path, name.text], spanOf(name)));
}

function readShortcut(name: Node): Mention | Finding {
  if (name.text !== "shortcuts" && name.text !== "*") {
    return { name: name.text, span: spanOf(name), origin: "shortcut-import" };
  }
  const message = "Weaver needs to see which shortcuts are used. Write from shortcuts import Name for each.";
  return error("import-all-shortcuts", spanOf(name), message);
}

function readModulePath(path: readonly string[], span: Span): (Mention | Finding)[] {
  const [area] = path;
  const last = path.at(-1) ?? "";
  const name = twoPartName(last, "__");
  if (name === null || area === "lib") return [];
  if (path.length === 2 && area === "Tables") return [{ name, span, origin: "table-import" }];
  if (path.length === 2 && area === "Files") return [{ name, span, origin: "folder-import" }];
  const message = `Weaver takes any a__b name for one of the item's objects. Import it from Tables.${last} or Files.${last}, or list Dependencies in the header.`;
  return [error("import-without-area", span, message)];
}

function componentsOf(dottedName: Node): string[] {
  return dottedName.text.split(/[.\s\\]+/).filter((component) => component !== "");
}
