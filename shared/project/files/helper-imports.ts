import type { Node } from "web-tree-sitter";
import { findSyntaxError, partsOf, withPythonTree, type PythonParser } from "../../document/python/syntax.ts";
import type { Content } from "./file-facts.ts";

/** Reads a module under lib/ for what Weaver takes from it: whether it parses, and which others it imports. */
export function readHelper(path: string, text: string, python: PythonParser): Content {
  return withPythonTree(python, text, (module) => {
    const helperFault = findSyntaxError(module, text);
    return { findings: [], helpers: helpersIn(module, path), ...(helperFault && { helperFault }) };
  });
}

/** The paths under lib/ that a Python document's imports could name, whether or not a file is there. */
export function helpersOfDocument(path: string, text: string, python: PythonParser): string[] {
  return /\blib\b/.test(text) ? withPythonTree(python, text, (module) => helpersIn(module, path)) : [];
}

function helpersIn(module: Node, path: string): string[] {
  const [type, item, ...folders] = path.split("/").slice(0, -1);
  return module
    .descendantsOfType(["import_statement", "import_from_statement"])
    .flatMap((statement) => modulesNamedBy(statement, folders))
    .filter((parts) => parts[0] === "lib")
    .map((parts) => `${type}/${item}/${parts.join("/")}.py`);
}

function modulesNamedBy(statement: Node, folders: readonly string[]): string[][] {
  const source = statement.childForFieldName("module_name");
  const names = partsOf(statement)
    .filter((node) => node.id !== source?.id)
    .map((node) => wordsOf(node.childForFieldName("name") ?? node));
  if (!source) return names;
  const dots = /^[.\s]*/.exec(source.text)?.[0].replaceAll(/\s/g, "").length ?? 0;
  if (dots > folders.length + 1) return [];
  const base = [...(dots === 0 ? [] : folders.slice(0, folders.length + 1 - dots)), ...wordsOf(source)];
  return [base, ...names.map((name) => [...base, ...name])];
}

function wordsOf(dottedName: Node): string[] {
  return dottedName.text.match(/[^.\s\\]+/g) ?? [];
}
