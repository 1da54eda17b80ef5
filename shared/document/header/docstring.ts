import { BYTE_ORDER_MARK } from "../../text.ts";
import { type HeaderBlock, type HeaderFailure, restOfLine } from "./block.ts";
import { concatenate, excerpt, type MappedText, rewrite, withLineFeeds } from "./mapped-text.ts";
import { PYTHON_SPACE } from "./prose.ts";

interface Literal {
  readonly value: MappedText;
  readonly quotes: string;
  readonly raw: boolean;
  readonly end: number;
}

const OPENING = /[rRuU]?(?:"""|'''|"|')/y;
const LINE_GAP = /(?:[ \t\f]+|\\\r?\n)*/y;
const GAP = /(?:[ \t\f\r\n]+|\\\r?\n|#[^\r\n]*)*/y;
const ESCAPE = /\\(?:[0-7]{1,3}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|N\{[\w -]+\}|[^])/g;
const SHORT_ESCAPES = new Map(
  Object.entries({
    "\n": "",
    "\\": "\\",
    "'": "'",
    '"': '"',
    a: "\x07",
    b: "\b",
    f: "\f",
    n: "\n",
    r: "\r",
    t: "\t",
    v: "\v",
  }),
);
const INLINE_SPACE = `(?:(?!\\n)[${PYTHON_SPACE}])`;
const INDENTS = new RegExp(`\\n${INLINE_SPACE}*(?=[^${PYTHON_SPACE}])`, "g");
const FIRST_INDENT = new RegExp(`^${INLINE_SPACE}+`, "g");

/** Finds a Python module's docstring, and evaluates and cleans it as `ast.get_docstring` does. */
export function findDocstring(text: string): HeaderBlock | HeaderFailure {
  const from = skip(GAP, text, text.startsWith(BYTE_ORDER_MARK) ? 1 : 0);
  let offset = from;
  let depth = 0;
  for (; text[offset] === "("; depth++) offset = skip(GAP, text, offset + 1);

  const literals: Literal[] = [];
  let to = offset;
  for (let start = skip(OPENING, text, offset); start > offset; start = skip(OPENING, text, offset)) {
    const literal = readLiteral(text, offset, start);
    if ("code" in literal) return literal;
    literals.push(literal);
    to = literal.end;
    offset = skip(depth > 0 ? GAP : LINE_GAP, text, to);
  }
  for (; depth > 0 && text[offset] === ")"; depth--) {
    to = offset + 1;
    offset = skip(depth > 1 ? GAP : LINE_GAP, text, to);
  }

  const [first, ...others] = literals;
  if (!first || depth > 0 || /[^\r\n;#]/.test(text.charAt(offset))) {
    const message =
      'The file must open with a """ docstring that holds its header. Add one, or move the code before it below it. An f-string or an expression does not count.';
    return { code: "header-missing", message, span: restOfLine(text, from) };
  }
  return {
    span: { from, to },
    bodyOffset: to + text.slice(to).search(/\S|$/),
    ...clean(concatenate([first.value, ...others.map((literal) => literal.value)])),
    closer: first.quotes,
    escapes: !first.raw,
  };
}

function readLiteral(text: string, from: number, start: number): Literal | HeaderFailure {
  const opening = text.slice(from, start);
  const quotes = opening.replace(/^\w/, "");
  const raw = /^r/i.test(opening);
  const stops = new RegExp(`\\\\(?:\\r\\n|[^])|${quotes}${quotes.length === 1 ? "|[\\r\\n]" : ""}`, "g");
  stops.lastIndex = start;
  let stop = stops.exec(text);
  while (stop?.[0].startsWith("\\")) stop = stops.exec(text);
  if (stop?.[0] !== quotes) {
    const message = `The docstring is never closed. Add ${quotes} after its last key.`;
    return { code: "header-unclosed", message, span: { from, to: start } };
  }
  const source = withLineFeeds(excerpt(text, start, stop.index));
  const end = stop.index + quotes.length;
  if (raw || !source.text.includes("\\")) return { value: source, quotes, raw, end };

  const broken = Array.from(source.text.matchAll(ESCAPE)).find(([escape]) => /^\\[xuUN]$/.test(escape));
  if (broken) {
    const offset = source.fileOffset(broken.index, "start");
    const message = `Python reads ${broken[0]} as the start of an escape. Double the backslash, or put r before the docstring.`;
    return { code: "python-syntax", message, span: { from: offset, to: offset + 2 } };
  }
  return { value: rewrite(source, ESCAPE, evaluate), quotes, raw, end };
}

function evaluate(escape: string): string {
  const letter = escape.charAt(1);
  if (/[0-7]/.test(letter)) return String.fromCodePoint(parseInt(escape.slice(1), 8));
  if (/[xuU]/.test(letter)) return String.fromCodePoint(parseInt(escape.slice(2), 16));
  // JavaScript has no table of Unicode names, so a named character is known only to be one character.
  if (letter === "N") return "\uFFFD";
  return SHORT_ESCAPES.get(letter) ?? escape;
}

function clean(docstring: MappedText): Pick<HeaderBlock, "yaml" | "margin"> {
  const expanded = docstring.text.includes("\t") ? expandTabs(docstring) : docstring;
  const indents = expanded.text.match(INDENTS) ?? ["\n"];
  const width = indents.reduce((least, indent) => Math.min(least, indent.length - 1), Infinity);
  const trimmed = rewrite(expanded, FIRST_INDENT, () => "");
  const dedented = width === 0 ? trimmed : rewrite(trimmed, new RegExp(`(?<=\\n)[^\\n]{1,${width}}`, "g"), () => "");
  return { yaml: rewrite(dedented, /^\n+|(?<!\n)\n+$/g, () => ""), margin: " ".repeat(width) };
}

function expandTabs(source: MappedText): MappedText {
  const widths = new Map<number, number>();
  let column = 0;
  for (const { 0: character, index } of source.text.matchAll(/[^]/gu)) {
    const width = character === "\t" ? 8 - (column % 8) : 1;
    if (character === "\t") widths.set(index, width);
    column = character === "\n" || character === "\r" ? 0 : column + width;
  }
  return rewrite(source, /\t/g, (_, index) => " ".repeat(widths.get(index) ?? 1));
}

function skip(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : from;
}
