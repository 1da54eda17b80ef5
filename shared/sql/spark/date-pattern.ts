import { choose, literalOf, once, raiseUnsupported, text, type Value } from "../emit/value.ts";
import { fail, unsupported, type Span } from "../failure.ts";

/** A run of one pattern letter, text that stands for itself, or an end of an optional section. */
export type PatternPiece = { kind: "field" | "text" | "bracket"; written: string };

const LETTERS = "GyDMLdQqEFahKkHmsSVzOXxZ";
/** Spark dropped these in version 3. */
const WEEK_BASED = "YWwuec";
/** Letters that Java does not know, or that Spark forbids. */
const REFUSED = "ABCIJNPRTUbfijlnoprt";

/** Splits one of Spark's date patterns into its pieces, and stops at a letter that Spark refuses. */
export function patternPieces(pattern: Value): PatternPiece[] {
  const { span } = pattern;
  const pieces = literalOf(pattern, "A date pattern").match(/'(?:[^']|'')*'|([A-Za-z])\1*|./gsu) ?? [];
  return pieces.map((written): PatternPiece => {
    const letter = written.charAt(0);
    if (/^['{}#]$/.test(written)) unsupported(`A lone ${written} in a date pattern`, span);
    if (letter === "'") return { kind: "text", written: written.slice(1, -1).replaceAll("''", "'") || "'" };
    if (letter === "[" || letter === "]") return { kind: "bracket", written };
    if (!/[A-Za-z]/.test(letter)) return { kind: "text", written };
    if (WEEK_BASED.includes(letter))
      fail(`Spark refuses the week-based ${written} in a date pattern. Write yyyy for the year.`, span);
    if (REFUSED.includes(letter)) fail(`Spark has no pattern letter ${letter}. Put plain text in single quotes.`, span);
    return LETTERS.includes(letter) ? { kind: "field", written } : unsupportedField(written, span);
  });
}

/** Refuses a field that may be valid. */
export function unsupportedField(written: string, span: Span): never {
  return unsupported(`"${written}" in a date pattern`, span);
}

/** Pairs of Spark's spellings and strftime's. Every zone is UTC. */
const STRFTIME = new Map(
  Object.entries({
    yyyy: "%Y",
    yy: "%y",
    "MMMM LLLL": "%B",
    "MMM LLL": "%b",
    "MM LL": "%m",
    "M L": "%-m",
    dd: "%d",
    d: "%-d",
    DDD: "%j",
    D: "%-j",
    "E EE EEE": "%a",
    EEEE: "%A",
    a: "%p",
    HH: "%H",
    H: "%-H",
    hh: "%I",
    h: "%-I",
    mm: "%M",
    m: "%-M",
    ss: "%S",
    s: "%-S",
    SSS: "%g",
    SSSSSS: "%f",
    "G GG GGG": "AD",
    "VV z zz zzz": "UTC",
    "X XX XXX XXXX XXXXX ZZZZZ": "Z",
    "Z ZZ ZZZ xx xxxx": "+0000",
    x: "+00",
    "xxx xxxxx": "+00:00",
  }).flatMap(([spellings, format]) => spellings.split(" ").map((spelling) => [spelling, format] as const)),
);

/** The fields that strftime lacks. */
function computedField(written: string, x: string): string | undefined {
  const padded = (sql: string): string => `printf('%0${written.length}d', ${sql})`;
  if (/^y{1,3}$/.test(written)) return padded(`year(${x})`);
  if (/^(QQ?|qq?)$/.test(written)) return padded(`quarter(${x})`);
  if (written === "QQQ") return `'Q' || quarter(${x})`;
  if (written === "QQQQ") return `['1st', '2nd', '3rd', '4th'][quarter(${x})] || ' quarter'`;
  if (written === "DD") return padded(`dayofyear(${x})`);
  if (/^KK?$/.test(written)) return padded(`hour(${x}) % 12`);
  if (/^kk?$/.test(written)) return padded(`(hour(${x}) + 23) % 24 + 1`);
  return /^S{1,9}$/.test(written) ? `left(strftime(${x}, '%f000'), ${written.length})` : undefined;
}

/** SQL that writes a timestamp by one of Spark's patterns. */
export function writeTimestamp(sql: string, pattern: Value): string {
  const { span } = pattern;
  const pieces = patternPieces(pattern);
  if (pieces.some(({ kind }) => kind === "bracket")) unsupported("Writing an optional section of a date pattern", span);
  if (pieces.length === 0) unsupported("An empty date pattern", span);
  return once([sql], (x) => {
    const parts: string[] = [];
    let format = "";
    const flush = (): void => {
      if (format) parts.push(`strftime(${x}, ${text(format)})`);
      format = "";
    };
    for (const { kind, written } of pieces) {
      const known = kind === "text" ? written.replaceAll("%", "%%") : STRFTIME.get(written);
      if (known === undefined) {
        flush();
        parts.push(computedField(written, x) ?? unsupportedField(written, span));
      } else format += known;
    }
    flush();
    const beyond = raiseUnsupported("Writing a year outside 1 to 9999", span, x);
    return choose([[`year(${x}) NOT BETWEEN 1 AND 9999`, beyond]], parts.join(" || "));
  });
}
