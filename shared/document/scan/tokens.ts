import type { Span } from "../../text.ts";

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

const LETTER = String.raw`[\p{L}\p{N}_]`;

// One grammar for both dialects, because Weaver has one: `# ` opens a comment and `\'` escapes a quote in T-SQL too.
const TRIVIA = /\s+|(?:--|# )[^\r\n]*/y;
const WORD = new RegExp(String.raw`${LETTER}[\p{L}\p{N}_$#]*`, "uy");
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
const ALWAYS_KEYWORD = /(?:AS|CASE|FROM|IN|USING|VALUES)(?![\p{L}\p{N}_])/iuy;

/** Words that Weaver reads as one token with what follows them, which hides the second word. */
const SECOND_WORDS = new Map([
  ["END", /\s+(?:IF|WHILE|FOR)\b/iy],
  ["GO", /\s\d+\b/y],
]);

/** Cuts SQL into tokens as Weaver does, from `start` on. It never fails: an unclosed quote is one stray character. */
export function scanTokens(text: string, start = 0): Token[] {
  const tokens: Token[] = [];
  const lastCommentClose = text.lastIndexOf("*/");
  const lastDollarTags = new Map([...text.matchAll(DOLLAR_TAGS)].map((match) => [match[1], match.index]));
  let depth = 0;
  let nextLineFeed = text.indexOf("\n", start);
  for (let from = start; from < text.length;) {
    const opensComment = text.startsWith("/*", from) && lastCommentClose >= from + 2;
    const triviaEnd = opensComment ? text.indexOf("*/", from + 2) + 2 : matchEnd(TRIVIA, text, from);
    if (triviaEnd !== null) {
      from = triviaEnd;
      continue;
    }
    const startsLine = nextLineFeed !== -1 && nextLineFeed < from;
    if (startsLine) nextLineFeed = text.indexOf("\n", from);
    const { to, word, isKeyword } = readToken(text, from, lastDollarTags);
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

function readToken(text: string, from: number, lastDollarTags: TagOffsets): Pick<Token, "to" | "word" | "isKeyword"> {
  const character = text.charAt(from);
  if ("(),;".includes(character)) return { to: from + 1, word: character, isKeyword: false };
  const keywordEnd = matchEnd(ALWAYS_KEYWORD, text, from);
  const wordEnd = keywordEnd ?? matchEnd(WORD, text, from);
  if (wordEnd === null) {
    return {
      to: dollarQuoteEnd(text, from, lastDollarTags) ?? matchEnd(OPAQUE, text, from) ?? from + 1,
      word: "",
      isKeyword: false,
    };
  }
  const word = text.slice(from, wordEnd).toUpperCase();
  const isName = text[from - 1] === "." || matchEnd(NAME_SEQUEL, text, wordEnd) !== null;
  const isKeyword = !isName || keywordEnd !== null;
  const second = isKeyword ? SECOND_WORDS.get(word) : undefined;
  return { to: (second && matchEnd(second, text, wordEnd)) ?? wordEnd, word, isKeyword };
}

function dollarQuoteEnd(text: string, from: number, lastDollarTags: TagOffsets): number | null {
  const openerEnd = matchEnd(DOLLAR_QUOTE, text, from);
  if (openerEnd === null) return null;
  const tag = text.slice(from, openerEnd);
  return (lastDollarTags.get(tag) ?? 0) < openerEnd ? null : text.indexOf(tag, openerEnd) + tag.length;
}
