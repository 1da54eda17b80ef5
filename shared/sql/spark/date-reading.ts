import { choose, matches, once, raiseUnsupported, text, type Value } from "../emit/value.ts";
import { unsupported } from "../failure.ts";
import { patternPieces, unsupportedField, type PatternPiece } from "./date-pattern.ts";
import { rangeMembers } from "./regex-classes.ts";

type Part = "year" | "month" | "day" | "dayOfYear" | "hour" | "half" | "minute" | "second" | "fraction" | "offset";

/** How one field is read: the text that it takes, and the SQL that turns that text into a number. */
type Field = { part: Part; shape: string; value: (found: string) => string };

const MONTHS = "january february march april may june july august september october november december".split(" ");
const asNumber = (found: string): string => `TRY_CAST(${found} AS INTEGER)`;
const within = (found: string, least: number, most: number): string =>
  choose([[`${asNumber(found)} BETWEEN ${least} AND ${most}`, asNumber(found)]]);

const NUMBERS: Record<string, Omit<Field, "shape">> = {
  M: { part: "month", value: (found) => within(found, 1, 12) },
  L: { part: "month", value: (found) => within(found, 1, 12) },
  d: { part: "day", value: (found) => within(found, 1, 31) },
  H: { part: "hour", value: (found) => within(found, 0, 23) },
  h: { part: "hour", value: (found) => `${within(found, 1, 12)} % 12` },
  K: { part: "hour", value: (found) => within(found, 0, 11) },
  m: { part: "minute", value: (found) => within(found, 0, 59) },
  s: { part: "second", value: (found) => within(found, 0, 59) },
};

const OFFSETS = new Map([
  ["X", String.raw`[Zz]|[+-]\d\d(?:[0-5]\d)?`],
  ["XX", String.raw`[Zz]|[+-]\d\d[0-5]\d`],
  ["XXX", String.raw`[Zz]|[+-]\d\d:[0-5]\d`],
  ["Z", String.raw`[+-]\d\d[0-5]\d`],
]);

/** Java reads the letters of a date in either case. */
function anyCase(written: string): string {
  return written.replaceAll(
    /./gsu,
    (one) => `[${rangeMembers(one.codePointAt(0) ?? 0, one.codePointAt(0) ?? 0, true)}]`,
  );
}

function offsetMinutes(found: string): string {
  const digits = `rpad(regexp_replace(${found}, '\\D', '', 'g'), 4, '0')`;
  const size = `${within(digits, 0, 1800)} // 100 * 60 + ${asNumber(digits)} % 100`;
  return `(${size}) * ${choose([[`${found} LIKE '-%'`, "-1"]], "1")}`;
}

function fieldOf(written: string): Field | undefined {
  const width = written.length;
  const number = NUMBERS[written.charAt(0)];
  if (number && width <= 2) return { ...number, shape: width === 1 ? String.raw`\d{1,19}` : String.raw`\d\d` };
  if (written === "yyyy") return { part: "year", shape: String.raw`\d{4}`, value: asNumber };
  if (written === "yy") return { part: "year", shape: String.raw`\d\d`, value: (found) => `2000 + ${asNumber(found)}` };
  if (written === "DDD")
    return { part: "dayOfYear", shape: String.raw`\d{3}`, value: (found) => within(found, 1, 366) };
  if (written === "MMM" || written === "MMMM") {
    const names = MONTHS.map((name) => (width === 3 ? name.slice(0, 3) : name));
    const value = (found: string): string => `list_position([${names.map(text).join(", ")}], lower(${found}))`;
    return { part: "month", shape: names.map(anyCase).join("|"), value };
  }
  if (written === "a")
    return { part: "half", shape: "[AaPp][Mm]", value: (found) => choose([[`lower(${found}) = 'pm'`, "12"]], "0") };
  if (/^S{1,9}$/.test(written))
    return { part: "fraction", shape: `\\d{1,${width}}`, value: (found) => asNumber(`rpad(${found}, 6, '0')`) };
  const offset = OFFSETS.get(written);
  return offset === undefined ? undefined : { part: "offset", shape: offset, value: offsetMinutes };
}

/**
 * The arrangements in which Java's parser, which never steps back, could differ from a regular expression. They are
 * found in an outline of the pattern, in which spaces part the pieces and `-` stands for any text or name.
 */
const AWKWARD: [outline: RegExp, what: string][] = [
  [/\d/, "digits in its pattern"],
  [/(\b[MLdHhKmsX]|S+) ([[\]] )*[yMLdDHhKmsS]/, "a field of varying width right before another"],
  [/yyyy( \w{2,3})* ([MLdHhKms]\b|S)/, "a field of varying width joined to the year"],
  [/\[ (?!- |[XZ]+ \])|\[[^\]]*(\[|$)|^[^[]*\]|\] [^[]/, "an optional section that is not at its end"],
  [/\[.*[yMLdD]/, "an optional year, month or day"],
  [/H.*a|a.*H/, "both H and a"],
  [/D.*[MLd]|[MLd].*D/, "both a day of the year and a month or day"],
];

function checkArrangement(pieces: PatternPiece[], { span }: Value): void {
  const outline = pieces
    .map(({ kind, written }) =>
      kind === "text" || written.startsWith("MMM") ? written.replace(/^\D.*/s, "-") : written,
    )
    .join(" ");
  const [, what] = AWKWARD.find(([shape]) => shape.test(outline)) ?? [];
  if (what) unsupported(`Reading a date with ${what}`, span);
  // Spark raises only once a value reaches the pattern, which may be never.
  if (/[EFQq]/.test(outline))
    unsupported("Reading a date with the letters E, F, Q or q, which Spark can only write,", span);
}

function assemble(part: (name: Part, absent: string) => string, has: (name: Part) => boolean): string {
  const year = part("year", "1970");
  const first = `TRY_CAST(printf('%04d-%d-%d', ${year}, ${part("month", "1")}, ${part("day", "1")}) AS TIMESTAMP)`;
  const later = `${first} + to_days(${part("dayOfYear", "1")} - 1)`;
  const day = has("dayOfYear") ? choose([[`year(${later}) = ${year}`, later]]) : first;
  const minutes = `(${part("hour", "0")} + ${part("half", "0")}) * 60 + ${part("minute", "0")} - ${part("offset", "0")}`;
  const seconds = `CAST((${minutes}) * 60 + ${part("second", "0")} AS BIGINT)`;
  return `(${day} + to_microseconds(${seconds} * 1000000 + ${part("fraction", "0")}))`;
}

/** SQL that reads text by one of Spark's patterns, which must match all of it. Anything else is NULL. */
export function readTimestamp(sql: string, pattern: Value): string {
  const { span } = pattern;
  const pieces = patternPieces(pattern);
  checkArrangement(pieces, pattern);
  const fields = new Map<Part, Field>();
  const shapes = pieces.map(({ kind, written }) => {
    if (kind === "bracket") return written === "[" ? "(?:" : ")?";
    if (kind === "text")
      return /^[\0-\x7f]*$|^\P{Cased}*$/u.test(written) ? anyCase(written) : unsupportedField(written, span);
    const field = fieldOf(written) ?? unsupportedField(written, span);
    if (fields.has(field.part)) unsupported(`Reading the ${field.part} of a date twice`, span);
    fields.set(field.part, field);
    return `(${field.shape})`;
  });
  if (fields.size === 0) unsupported("Reading a date with no field in its pattern", span);
  const shape = shapes.join("");
  const names = [...fields.keys()].map(text).join(", ");
  return once([sql], (x) => {
    const read = once([`regexp_extract(${x}, ${text(`^${shape}$`)}, [${names}])`], (found) =>
      assemble(
        (name, absent) => {
          const value = fields.get(name)?.value(`(${found})."${name}"`);
          return value ? choose([[`(${found})."${name}" <> ''`, value]], absent) : absent;
        },
        (name) => fields.has(name),
      ),
    );
    const oddYear = shape.replace(String.raw`(\d{4})`, String.raw`(0000|[+-]\d{4,})`);
    const refusal = raiseUnsupported("Reading a year outside 1 to 9999", span, x);
    const odd: [string, string][] = oddYear === shape ? [] : [[matches(x, oddYear), refusal]];
    return choose([...odd, [matches(x, shape), read]]);
  });
}
