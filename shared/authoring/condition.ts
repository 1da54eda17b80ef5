import type { Language } from "../document/kinds.ts";
import { findTableNames } from "../document/scan/table-names.ts";
import { scanTokens } from "../document/scan/tokens.ts";
import { Refusal } from "../refusal.ts";

/** A condition that a user typed, known to stay inside the parentheses that it is put in. */
export interface Condition {
  readonly text: string;
  /** On one line and without comments, for a description. */
  readonly prose: string;
  /** Each word and quoted name in it, unquoted: its columns are among these. */
  readonly names: readonly string[];
  readonly endsInLineComment: boolean;
}

const SPARK = /--.*|\/\*[^]*?\*\/|\/\*|'(?:\\[^]|[^'\\])*'|"(?:\\[^]|[^"\\])*"|`(?:``|[^`])*`|[\p{L}\p{N}_]+|[^]/gu;
const TSQL = /(?:--|\/\/).*|\/\*[^]*?\*\/|\/\*|'(?:''|[^'])*'|"(?:""|[^"])*"|\[(?:\]\]|[^\]])*\]|[\p{L}\p{N}_]+|[^]/gu;

/** Refuses what would escape the condition or mislead Weaver. Whether it is valid SQL is for the preview to say. */
export function parseCondition(given: string, language: Language): Condition {
  const spark = language === "spark" || language === "python";
  const text = given
    .replaceAll(/\r\n?/g, "\n")
    .trim()
    .replace(/^where\b\s*/i, "")
    .replace(/\s*;$/, "");
  const tokens: readonly string[] = text.match(spark ? SPARK : TSQL) ?? [];
  const code = tokens.map((token) => (/^(--|\/\/|\/\*.)/s.test(token) || token.trim() === "" ? " " : token));
  const unclosed = ["'", '"', "/*", spark ? "`" : "["];
  const fault = faultIn(code, language, unclosed) ?? misreadingIn(text, language);
  if (fault !== null) throw new Refusal("bad-condition", fault);
  return {
    text,
    prose: code
      .filter((token, index) => token !== " " || code[index - 1] !== " ")
      .join("")
      .trim(),
    names: code.flatMap(nameIn),
    endsInLineComment: /^(--|\/\/)/.test(tokens.at(-1) ?? ""),
  };
}

/** The condition in parentheses, with any further lines indented. */
export function parenthesised({ text, endsInLineComment }: Condition, indent: string): string {
  return `(${text}${endsInLineComment ? "\n" : ""})`.replaceAll("\n", `\n${indent}`);
}

function faultIn(code: readonly string[], language: Language, openers: readonly string[]): string | null {
  if (code.every((token) => token === " ")) return "it holds no condition. Write one, such as Weight > 0.";
  let depth = 0;
  for (const token of code) {
    if (token === "(") depth++;
    if (token === ")" && --depth < 0) return "it has a ) with no ( before it.";
    if (openers.includes(token)) return `a ${token} is never closed.`;
    if (token === ";") return "it must be one condition, with no semicolon. Use the blank template for more.";
    if (token.includes("\n")) return "quoted text must stay on one line, since indentation would become part of it.";
    if (language === "tsql" && token.startsWith("'") && token.includes("\\'")) {
      return "Weaver misreads a backslash before a quote. Write char(92) for that backslash.";
    }
    if (language === "python" && token.toLowerCase() === "select") {
      return "a Python Assumption cannot name a table inside SQL text. Use Spark SQL, or the relationship template.";
    }
  }
  return depth > 0 ? "a ( is never closed." : null;
}

function misreadingIn(text: string, language: Language): string | null {
  if (language === "python" || language === "dax") return null;
  const misread = findTableNames(text, scanTokens(text)).find(({ misreading }) => misreading === "distinct-from");
  if (!misread) return null;
  const name = text.slice(misread.span.from, misread.span.to);
  return `Weaver would take ${name} for a table, as it follows FROM. Write (${name}).`;
}

function nameIn(token: string): string[] {
  if (/^[\p{L}_]/u.test(token)) return [token];
  const closer = token.slice(-1);
  return /^["`[]./.test(token) ? [token.slice(1, -1).replaceAll(closer + closer, closer)] : [];
}
