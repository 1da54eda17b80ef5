import { literalCharacter } from "../emit/pattern.ts";

/** Inclusive ranges of code points, in order. */
type Ranges = [from: number, to: number][];

const LAST_CODE_POINT = 0x10ffff;

/** Java's classes that have a fixed membership, as pairs of first and last character. */
const FIXED_CLASSES = new Map(
  Object.entries({
    d: "09",
    w: "09AZ__az",
    s: "\t\r  ",
    h: "\t\t  \xa0\xa0\u1680\u1680\u180e\u180e\u2000\u200a\u202f\u202f\u205f\u205f\u3000\u3000",
    v: "\n\r\x85\x85\u2028\u2029",
    ASCII: "\x00\x7f",
    Alnum: "09AZaz",
    Alpha: "AZaz",
    Blank: "\t\t  ",
    Cntrl: "\x00\x1f\x7f\x7f",
    Digit: "09",
    Graph: "!~",
    Lower: "az",
    Print: " ~",
    Punct: "!/:@[`{~",
    Space: "\t\r  ",
    Upper: "AZ",
    XDigit: "09AFaf",
  }),
);

const CATEGORY = /^(?:Is)?(L[ultmo]?|M[nce]?|N[dlo]?|P[cdseifo]?|S[mcko]?|Z[slp]?|C[cf])$/;
const SCRIPT = /^Is(Latin|Greek|Cyrillic|Han|Arabic|Hebrew|Hiragana|Katakana|Hangul|Thai)$/;
const CONTROLS = new Map(Object.entries({ t: 9, n: 10, f: 12, r: 13, a: 7, e: 27 }));

/** The code point that a character or an escape stands for, if it stands for one. */
export function codePointOf(token: string): number | undefined {
  if (!token.startsWith("\\")) return token.codePointAt(0);
  const [, digits] = /^\\[xu]\{?([\da-f]+)\}?$/i.exec(token) ?? [];
  if (!digits) return /^\\[^A-Za-z\d]$/u.test(token) ? token.codePointAt(1) : CONTROLS.get(token.slice(1));
  const point = Number.parseInt(digits, 16);
  const isSurrogate = point >= 0xd800 && point <= 0xdfff;
  return isSurrogate || point > LAST_CODE_POINT ? undefined : point;
}

/** RE2 class members for a range. Java ignores the case of ASCII letters only, where RE2's flag would fold them all. */
export function rangeMembers(from: number, to: number, ignoreCase: boolean): string {
  const otherCase = (first: number, shift: number): Ranges => {
    const [low, high] = [Math.max(from, first), Math.min(to, first + 25)];
    return ignoreCase && low <= high ? [[low + shift, high + shift]] : [];
  };
  return members([[from, to], ...otherCase(65, 32), ...otherCase(97, -32)]);
}

/** RE2 class members for an escape such as `\s` or `\P{Alpha}`, if RE2 has the same class. */
export function classMembers(token: string, ignoreCase: boolean): string | undefined {
  const [, letter = "", property] = /^\\([dwshv]$|p)\{?(\w+)?\}?$/i.exec(token) ?? [];
  if (!letter || (property !== undefined && /^[dwshv]$/.test(property))) return undefined;
  const name = property ?? letter.toLowerCase();
  if (ignoreCase && /^(Lower|Upper|(Is)?L[ult])$/.test(name)) return undefined;
  const fixed = FIXED_CLASSES.get(name);
  if (fixed === undefined) {
    const [, unicode] = CATEGORY.exec(name) ?? SCRIPT.exec(name) ?? [];
    return unicode && `\\${letter}{${unicode}}`;
  }
  const ranges: Ranges = (fixed.match(/../gs) ?? []).map((pair) => [pair.charCodeAt(0), pair.charCodeAt(1)]);
  return members(letter === letter.toLowerCase() ? ranges : complement(ranges));
}

function complement(ranges: Ranges): Ranges {
  const starts = [0, ...ranges.map(([, to]) => to + 1)];
  const gaps: Ranges = starts.map((start, index) => [start, (ranges[index]?.[0] ?? LAST_CODE_POINT + 1) - 1]);
  return gaps.filter(([from, to]) => from <= to);
}

function members(ranges: Ranges): string {
  return ranges
    .map((ends) => [...new Set(ends)].map((point) => literalCharacter(String.fromCodePoint(point))).join("-"))
    .join("");
}
