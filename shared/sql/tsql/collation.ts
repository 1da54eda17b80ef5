import { choose, once, raiseUnsupported, text } from "../emit/value.ts";
import { unsupported, type Span } from "../failure.ts";

/** Text as SQL. A key of a GROUP BY or a set operator has no place of its own in the source. */
type Text = { sql: string; literal?: string; span?: Span };

/** How a Warehouse compares text. Trailing spaces are the same under both collations, and are not its concern. */
export type Collation = {
  name: string;
  ignoresCase: boolean;
  /** Text of the same length, in which characters that the collation holds equal are the same. */
  fold: (value: Text) => string;
  /** Text whose code points sort as the collation sorts the value. */
  foldForOrder: (value: Text) => string;
  /** A LIKE pattern, and the value that it is matched with, both folded. */
  foldMatch: (value: Text, pattern: string, span: Span) => { sql: string; pattern: string };
};

/** SQL that gives `result`, but refuses text in which the RE2 pattern `awkward` is found. */
export function unlessAwkward(
  { sql, span = { start: 0, end: 0 } }: Text,
  awkward: string,
  construct: string,
  result = (x: string): string => x,
): string {
  return once([sql], (x) =>
    choose([[`regexp_matches(${x}, ${text(awkward)})`, raiseUnsupported(construct, span, x)]], result(x)),
  );
}

/** Text whose characters are counted. Only `_SC` collations promise to count an emoji as one, and not as two. */
export function counted(value: Text, result?: (x: string) => string): string {
  return unlessAwkward(value, String.raw`[\x{10000}-\x{10FFFF}]`, "Counting characters beyond U+FFFF", result);
}

/** The default collation, which compares code points. */
export const BINARY: Collation = {
  name: "Latin1_General_100_BIN2_UTF8",
  ignoresCase: false,
  fold: ({ sql }) => sql,
  foldForOrder: ({ sql }) => sql,
  foldMatch: ({ sql }, pattern) => ({ sql, pattern }),
};

const ASCII = String.raw`\t\n\r -~`;
/** Letters that equal only their other case. ß, æ and þ are left out, as each also equals two other letters. */
const ACCENTED = "À-ÅÇ-ÏÑ-ÖØ-Ýà-åç-ïñ-öø-ý";
/** A space sorts before digits, and digits before letters. Hyphens and other marks follow rules of their own. */
const ORDERED = " 0-9A-Za-z";

function lowered(value: Text, certain: string, construct: string): string {
  const awkward = `[^${certain}]`;
  if (value.literal !== undefined && !new RegExp(awkward, "u").test(value.literal))
    return text(value.literal.toLowerCase());
  return unlessAwkward(value, awkward, `Under the case-insensitive collation, ${construct}`, (x) => `lower(${x})`);
}

/** The case-insensitive collation, for the characters whose weights are beyond doubt. */
export const CASE_INSENSITIVE: Collation = {
  name: "Latin1_General_100_CI_AS_KS_WS_SC_UTF8",
  ignoresCase: true,
  fold: (value) => lowered(value, ASCII + ACCENTED, "comparing text with this character"),
  foldForOrder: (value) => lowered(value, ORDERED, "ordering text that is not all ASCII letters, digits and spaces"),
  foldMatch: (value, written, span) => {
    if (new RegExp(`[^${ASCII}${ACCENTED}]`, "u").test(written))
      unsupported("Under the case-insensitive collation, a pattern with this character", span);
    const pattern = written.toLowerCase();
    const ranges = (pattern.match(/\[[^\]]*\]/g) ?? []).flatMap((set) => set.match(/[^[^]-[^\]]/g) ?? []);
    const strange = ranges.find((range) => !/^(\d-\d|[a-z]-[a-z])$/.test(range));
    if (strange) unsupported(`Under the case-insensitive collation, the range ${strange}`, span);
    // A range follows the sort order, so a-z takes in accented letters.
    const certain = ranges.some((range) => /[a-z]/.test(range)) ? ASCII : ASCII + ACCENTED;
    return { sql: lowered(value, certain, "matching text with this character"), pattern };
  },
};
