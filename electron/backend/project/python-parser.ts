import { createRequire } from "node:module";
import { Language, Parser } from "web-tree-sitter";
import type { PythonParser } from "../../../shared/document/python/syntax.ts";

let loading: Promise<PythonParser> | undefined;

/** The process's one Python parser. It is WebAssembly, so it needs no Python. */
export function loadPythonParser(): Promise<PythonParser> {
  loading ??= createParser();
  return loading;
}

async function createParser(): Promise<PythonParser> {
  await Parser.init();
  const grammar = createRequire(import.meta.url).resolve("tree-sitter-python/tree-sitter-python.wasm");
  return new Parser().setLanguage(await Language.load(grammar));
}
