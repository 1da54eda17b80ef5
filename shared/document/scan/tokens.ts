import type { Span } from "../../text.ts";
import { PYTHON_SPACE } from "../header/prose.ts";

/** A piece of SQL other than white space or a comment. */
export interface Token extends Span {
  /** A bare word in upper case, or one of `( ) , ;`. Empty for strings, quoted names and operators. */
  readonly word: string;
  /** False for a word that touches a dot or an opening parenthesis, which Weaver takes for a name. */
  readonly isKeyword: boolean;
  /** How many parentheses enclose it. A parenthesis does not enclose itself. */
  readonly depth: number;
  readonly startsLine: boolean;
}

/** Where each `$tag$` last occurs, so that an unclosed one costs no search to the end of the text. */
type TagOffsets = ReadonlyMap<string | undefined, number>;

type Reading = Pick<Token, "to" | "word" | "isKeyword">;

const LETTER = String.raw`[\p{L}\p{N}_]`;

// One grammar for both dialects, because Weaver has one: `# ` opens a comment and `\'` escapes a quote in T-SQL too.
const TRIVIA = new RegExp(String.raw`[${PYTHON_SPACE}]+|(?:--|# )[^\r\n]*`, "y");
const WORD = new RegExp(String.raw`${LETTER}[\p{L}\p{N}_$#]*`, "uy");
const PLAIN_WORD = /\w+(?![\w$#\x80-\uffff])/y;
const OPAQUE = new RegExp(
  [
    String.raw`'(?:''|\\'|[^'])*'`,
    String.raw`"(?:""|\\"|[^"])*"`,
    "`(?:``|[^`])*`",
    String.raw`(?<!${LETTER}|[\])])\[[^\][]+\]`,
    String.raw`(?:@|##?)\p{L}${LETTER}+`,
    "::",
    String.raw`(?<!${LETTER})[$:]${LETTER}+`,
    String.raw`[+/@#%^&|][+/@#%^&|-]*`,
  ].join("|"),
  "uy",
);
const DOLLAR_QUOTE = /(?<![\w"$])\$(?:[A-Za-z_]\w*)?\$/y;
const DOLLAR_TAGS = /(?=(\$(?:[A-Za-z_]\w*)?\$))/g;
const NAME_SEQUEL = /\(|\s*\.(?!\d)/y;
const ALWAYS_KEYWORDS = new Set(["AS", "CASE", "FROM", "IN", "USING", "VALUES"]);
const ALWAYS_KEYWORD = new RegExp(`(?:${[...ALWAYS_KEYWORDS].join("|")})(?!${LETTER})`, "iuy");

/** Words that Weaver reads as one token with what follows them, which hides the second word. */
const SECOND_WORDS = new Map([
  ["END", /\s+(?:IF|WHILE|FOR)\b/iy],
  ["GO", /\s\d+\b/y],
]);

/** Cuts SQL into tokens as Weaver does, from `start` on. It never fails: an unclosed quote is one stray character. */
export function scanTokens(text: string, start = 0): Token[] {
  const tokens: Token[] = [];
  const lastCommentClose = text.lastIndexOf("*/");
  const lastDollarTags = new Map(
    text.includes("$", start) ? Array.from(text.matchAll(DOLLAR_TAGS), (match) => [match[1], match.index]) : [],
  );
  let depth = 0;
  let nextLineFeed = text.indexOf("\n", start);
  for (let from = start; from < text.length;) {
    const character = text.charAt(from);
    if (character === " " || character === "\n") {
      from++;
      continue;
    }
    // Most tokens are plain words, which no comment or other blank starts like.
    const plainEnd = matchEnd(PLAIN_WORD, text, from);
    const opensComment = character === "/" && text[from + 1] === "*" && lastCommentClose >= from + 2;
    const triviaEnd = opensComment
      ? text.indexOf("*/", from + 2) + 2
      : plainEnd === null
        ? matchEnd(TRIVIA, text, from)
        : null;
    if (triviaEnd !== null) {
      from = triviaEnd;
      continue;
    }
    const startsLine = nextLineFeed !== -1 && nextLineFeed < from;
    if (startsLine) nextLineFeed = text.indexOf("\n", from);
    const { to, word, isKeyword } =
      plainEnd === null ? readToken(text, from, lastDollarTags) : readWord(text, from, plainEnd);
    if (word === ")" && depth > 0) depth--;
    tokens.push({ from, to, word, isKeyword, depth, startsLine });
    if (word === "(") depth++;
    from = to;
  }
  return tokens;
}

/** Where a sticky pattern's match at `from` ends, or null where it does not match there. */
export function matchEnd(pattern: RegExp, text: string, from: number): number | null {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : null;
}

function readToken(text: string, from: number, lastDollarTags: TagOffsets): Reading {
  const character = text.charAt(from);
  if ("(),;".includes(character)) return { to: from + 1, word: character, isKeyword: false };
  if (character === ".") return { to: from + 1, word: "", isKeyword: false };
  const wordEnd = matchEnd(ALWAYS_KEYWORD, text, from) ?? matchEnd(WORD, text, from);
  if (wordEnd === null) {
    return {
      to: dollarQuoteEnd(text, from, lastDollarTags) ?? matchEnd(OPAQUE, text, from) ?? from + 1,
      word: "",
      isKeyword: false,
    };
  }
  return readWord(text, from, wordEnd);
}

function readWord(text: string, from: number, wordEnd: number): Reading {
  const word = text.slice(from, wordEnd).toUpperCase();
  const isName = text[from - 1] === "." || matchEnd(NAME_SEQUEL, text, wordEnd) !== null;
  const isKeyword = !isName || ALWAYS_KEYWORDS.has(word);
  const second = isKeyword ? SECOND_WORDS.get(word) : undefined;
  return { to: (second && matchEnd(second, text, wordEnd)) ?? wordEnd, word, isKeyword };
}

function dollarQuoteEnd(text: string, from: number, lastDollarTags: TagOffsets): number | null {
  const openerEnd = matchEnd(DOLLAR_QUOTE, text, from);
  if (openerEnd === null) return null;
  const tag = text.slice(from, openerEnd);
  return (lastDollarTags.get(tag) ?? 0) < openerEnd ? null : text.indexOf(tag, openerEnd) + tag.length;
}
