import type { HeaderBlock } from "./block.ts";
import { implicitType } from "./yaml-scalars.ts";

/** How to spell text for one header. */
export interface Spelling extends Pick<HeaderBlock, "closer" | "escapes"> {
  /** False keeps every value on one line, for places where a `|` block would swallow what follows it. */
  readonly blocks: boolean;
}

/** Characters that YAML refuses or takes for line ends, that a docstring expands, or that a reviewer could not see. */
const NEEDS_ESCAPE = /(?!\n)[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]/gu;
const NOT_PLAIN = /^[\s\-?:,[\]{}#&*!|>'"%@`]|[\s:]$|: | #|\n/;
const FOLDED_LINE = /(.{1,78}|[^ ]+)(?: |$)/g;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { "\t": "\\t", "\r": "\\r" };

/** Text as a YAML scalar, in the plainest style that reads back the same. `indent` is that of a block's lines. */
export function spellText(text: string, spelling: Spelling, indent: string): string {
  if (!spelling.blocks || !text.includes("\n") || needsEscapes(text, spelling) || /^\s|\s$|[^\S\n]\n/.test(text)) {
    return spellInline(text, spelling, NOT_PLAIN.test(text));
  }
  return `|\n${indent}${text.replace(/\n(?!\n)/g, `\n${indent}`)}`;
}

/** As `spellText`, but one paragraph goes in a `>` block, wrapped for reading. */
export function spellFolded(text: string, spelling: Spelling, indent: string): string {
  if (!spelling.blocks || needsEscapes(text, spelling) || /^\s|\s$|\s\s|\n/.test(text)) {
    return spellText(text, spelling, indent);
  }
  return `>${text.replace(FOLDED_LINE, (_, line: string) => `\n${indent}${line}`)}`;
}

/** Text as an item between square brackets, where more punctuation has a meaning. */
export function spellFlowItem(text: string, spelling: Spelling): string {
  return spellInline(text, spelling, NOT_PLAIN.test(text) || /[,?[\]{}]/.test(text));
}

/** YAML as it must be typed inside the comment or docstring for Weaver to extract it unchanged. */
export function embed(
  yaml: string,
  block: Pick<HeaderBlock, "closer" | "escapes" | "margin">,
  lineEnd: string,
): string {
  const indented = yaml.replace(/\n(?!\n)/g, `\n${block.margin}`);
  if (!block.escapes) return indented.replaceAll("\n", lineEnd);
  const escaped = indented.replaceAll("\\", "\\\\").replaceAll(block.closer, block.closer.replace(/./g, "\\$&"));
  return escaped.replaceAll("\n", block.closer.length === 1 ? "\\n" : lineEnd);
}

function spellInline(text: string, spelling: Spelling, quoted: boolean): string {
  if (text.includes("\n") || needsEscapes(text, spelling)) return doubleQuoted(text, spelling);
  if (!quoted && implicitType(text) === "str") return text;
  return /["\\]/.test(text) && !text.includes("'") ? `'${text}'` : doubleQuoted(text, spelling);
}

function needsEscapes(text: string, { closer }: Spelling): boolean {
  // Weaver would not mind a comment opening inside the header, but SQL editors and engines nest comments.
  return text.search(NEEDS_ESCAPE) !== -1 || text.includes(closer) || (closer === "*/" && text.includes("/*"));
}

function doubleQuoted(text: string, { closer }: Spelling): string {
  const escaped = text
    .replace(/["\\]/g, "\\$&")
    .replaceAll("\n", "\\n")
    .replace(NEEDS_ESCAPE, (character) => SHORT_ESCAPES[character] ?? numericEscape(character));
  if (closer === "*/") return `"${escaped.replaceAll("*/", "*\\/").replaceAll("/*", `/${numericEscape("*")}`)}"`;
  return `"${closer.startsWith("'") ? escaped.replaceAll(closer, closer.replace(/./g, numericEscape)) : escaped}"`;
}

function numericEscape(character: string): string {
  const code = character.charCodeAt(0).toString(16).toUpperCase();
  return code.length <= 2 ? `\\x${code.padStart(2, "0")}` : `\\u${code.padStart(4, "0")}`;
}
