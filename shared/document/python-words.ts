import type { Span } from "../text.ts";

/** One place where Python code uses a name, other than as an attribute. */
export interface NameUse extends Span {
  /** "import" is a name that an import binds, and "import-source" any other name in an import. */
  readonly role: "class" | "import" | "import-source" | "use";
}

const STRING = String.raw`(?<prefix>[a-zA-Z]{0,2})(?<string>"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|"(?:\\[^]|[^\\"\n])*"|'(?:\\[^]|[^\\'\n])*')`;
const IMPORT = String.raw`(?<import>(?:from[ \t]+[\p{XID_Continue}.]+[ \t]+)?import\b[ \t]*(?:\((?:#.*|[^)#])*\)|(?:\\\r?\n|[^\n;#])*))`;
const TOKEN = new RegExp(String.raw`#.*|${STRING}|${IMPORT}|\.?\p{XID_Continue}+`, "gu");
const IMPORT_WORD = /#.*|[\p{XID_Continue}.]+/gu;

/** The string literals of some Python. A light scan, for edits that must work without a parser and on broken code. */
export function stringSpans(code: string): Span[] {
  return Array.from(code.matchAll(TOKEN))
    .filter((token) => token.groups?.string !== undefined)
    .map((token) => ({ from: token.index, to: token.index + token[0].length }));
}

/** Every use of a name, inside an f-string's braces too. `offset` is where the code starts in its file. */
export function nameUses(code: string, name: string, offset = 0): NameUse[] {
  let previous = "";
  return Array.from(code.matchAll(TOKEN)).flatMap(({ 0: token, index, groups }): NameUse[] => {
    const from = offset + index;
    const role = previous === "class" ? "class" : "use";
    previous = token;
    if (token === name) return [{ from, to: from + name.length, role }];
    if (groups?.import !== undefined) return importUses(token, name, from);
    if (!/f/i.test(groups?.prefix ?? "")) return [];
    return Array.from(token.matchAll(/\{\{|\{([^{}]*)\}/g)).flatMap((field) =>
      nameUses(field[1] ?? "", name, from + field.index + 1),
    );
  });
}

function importUses(statement: string, name: string, offset: number): NameUse[] {
  const words = Array.from(statement.matchAll(IMPORT_WORD));
  return words.flatMap(({ 0: word, index }, position): NameUse[] => {
    if (word !== name) return [];
    const next = words[position + 1]?.[0];
    const from = offset + index;
    return [{ from, to: from + name.length, role: next === "as" || next === "import" ? "import-source" : "import" }];
  });
}
