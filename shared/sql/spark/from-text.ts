import { textToDecimal } from "../emit/number.ts";
import { isIsoDate } from "../emit/time.ts";
import { choose, matches, once, raiseUnsupported, stored, storedOrNull, text, type Value } from "../emit/value.ts";
import { unsupported, type Span } from "../failure.ts";
import type { SqlType } from "../types.ts";

/** How text becomes one type: `plain` is the usual form, which DuckDB reads alike; `read` takes any trimmed text. */
type Reader = { plain: string; read: (trimmed: string) => string };

const NUMBER = String.raw`[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?`;
const PLAIN_NUMBER = String.raw`-?\d+(\.\d+)?`;
const PLAIN_DAY = String.raw`\d{4}-\d\d-\d\d`;
const DAY = String.raw`\+?\d{4}-\d\d?-\d\d?`;
const HOUR = String.raw`(?:[01]?\d|2[0-3])`;
const SIXTY = String.raw`[0-5]?\d`;
const OFFSET = String.raw`[+-](?:(?:0?\d|1[0-7])(?::[0-5]\d)?|(?:0\d|1[0-7])[0-5]\d)`;
const ZONE = String.raw` *(?:Z|UTC|GMT|(?:UTC|GMT)?${OFFSET})`;

/** Spark's reading of text, which is NULL where the text does not parse. `strict` is for `try_cast`. */
export function fromText({ sql, span, literal }: Value, to: SqlType, strict: boolean): string | undefined {
  if (to.kind === "binary") return `encode(${sql})`;
  if (to.kind === "date" || to.kind === "timestamp") {
    if (isIsoDate(literal)) return stored(sql, to);
    if (/^\s*(epoch|now|today|yesterday|tomorrow)\b/i.test(literal ?? "")) unsupported(`The date '${literal}'`, span);
  }
  const reader = readerOf(to, strict, span);
  if (!reader) return undefined;
  // Java's own parsers, which read fractions, leave the DELETE character that Spark's trim off.
  const blank = to.kind === "decimal" || to.kind === "float" ? String.raw`[\x00-\x20]+` : String.raw`[\x00-\x20\x7f]+`;
  const trimmed = (x: string): string => `regexp_replace(${x}, '^${blank}|${blank}$', '', 'g')`;
  return once([sql], (x) => choose([[matches(x, reader.plain), storedOrNull(x, to)]], once([trimmed(x)], reader.read)));
}

function readerOf(to: SqlType, strict: boolean, span: Span): Reader | undefined {
  switch (to.kind) {
    case "integer": {
      const form = strict ? String.raw`[+-]?\d+` : String.raw`[+-]?(\d+|\d*\.\d*)`;
      const wholePart = (x: string): string => `regexp_replace(${x}, '^([+-]?)(\\d*).*', '\\10\\2')`;
      return { plain: String.raw`-?\d+`, read: (x) => choose([[matches(x, form), storedOrNull(wholePart(x), to)]]) };
    }
    case "decimal":
      return {
        plain: PLAIN_NUMBER,
        read: (x) =>
          choose([
            [matches(x, NUMBER), textToDecimal(x, to)],
            [`regexp_matches(${x}, '[^\\PN0-9]')`, raiseUnsupported("Reading digits other than 0 to 9", span, x)],
          ]),
      };
    case "float":
      return {
        plain: PLAIN_NUMBER,
        read: (x) =>
          choose([
            [matches(x, `${NUMBER}[dDfF]?`), storedOrNull(`rtrim(${x}, 'dDfF')`, to)],
            [matches(x, "(?i)[+-]?inf(inity)?|nan"), storedOrNull(x, to)],
            [matches(x, "(?i)[+-]?0x.*p.*|[+-]nan"), raiseUnsupported("Reading this form of number", span, x)],
          ]),
      };
    case "boolean":
      return {
        plain: "true|false",
        read: (x) =>
          choose([
            [matches(x, "(?i)t|true|y|yes|1"), "true"],
            [matches(x, "(?i)f|false|n|no|0"), "false"],
          ]),
      };
    case "date":
      return { plain: PLAIN_DAY, read: (x) => readDate(x, to, span) };
    case "timestamp":
      return {
        plain: String.raw`${PLAIN_DAY}([ T]([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,6})?)?`,
        read: (x) => readTimestamp(x, to, span),
      };
    default:
      return undefined;
  }
}

/** A year or a month stands for its first day. Years that are negative or have over four digits are refused. */
function partialDates(x: string, to: SqlType, span: Span): [string, string][] {
  const longestYear = to.kind === "date" ? 7 : 6;
  const farYear = String.raw`(?s)(-\d{4,${longestYear}}|\+?\d{5,${longestYear}})(-.*)?`;
  return [
    [matches(x, String.raw`\+?\d{4}(-\d\d?)?`), storedOrNull(dayOf(`${x} || '-01-01'`), to)],
    [matches(x, farYear), raiseUnsupported("Reading a year that is not from 0000 to 9999", span, x)],
  ];
}

function dayOf(x: string): string {
  return `ltrim(regexp_extract(${x}, ${text(DAY)}), '+')`;
}

/** Spark ignores whatever follows a whole date and a space or a T. */
function readDate(x: string, to: SqlType, span: Span): string {
  return choose([[matches(x, `(?s)${DAY}([ T].*)?`), storedOrNull(dayOf(x), to)], ...partialDates(x, to, span)]);
}

/** A time may stop after its hours or minutes, and only one with seconds may have a zone, which timestamp_ntz drops. */
function readTimestamp(x: string, to: Extract<SqlType, { kind: "timestamp" }>, span: Span): string {
  const seconds = String.raw`${DAY}[ T]${HOUR}:${SIXTY}:${SIXTY}`;
  const toSeconds = String.raw`${seconds}(?:\.\d*)?`;
  const upTo = (pattern: string, sql: string): string => `trim(regexp_extract(${sql}, ${text(pattern)}), '+')`;
  const local = storedOrNull(upTo(String.raw`${seconds}(?:\.\d{1,6})?`, x), to);
  const offset = (group: number): string =>
    `coalesce(TRY_CAST(regexp_extract(${x}, ${text(String.raw`:.*(([+-])\d\d?):?(\d\d)?$`)}, ${group}) AS INTEGER), 0)`;
  const minutes = `(abs(${offset(1)}) * 60 + ${offset(3)}) * ${choose([[matches(x, ".*:.*-.*"), "-1"]], "1")}`;
  // The zone may be a region, or an offset in a rarer form. A time alone is on the day when the query runs.
  const unsure = String.raw`(?s)${toSeconds} *[A-Za-z+-].*` + (to.variant ? "" : String.raw`|T\d.*|\d\d?:.*`);
  return choose([
    [matches(x, `${toSeconds}(?:${ZONE})?`), to.variant ? local : `${local} - to_minutes(${minutes})`],
    [matches(x, `${DAY}[ T]${HOUR}(:${SIXTY})?`), storedOrNull(upTo(seconds, `${x} || ':00:00'`), to)],
    [matches(x, DAY), storedOrNull(dayOf(x), to)],
    ...partialDates(x, to, span),
    [matches(x, `${toSeconds} *[AP]M`), "NULL"],
    [matches(x, unsure), raiseUnsupported("Reading this form of time or time zone", span, x)],
  ]);
}
