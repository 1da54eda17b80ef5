import { isIsoDate } from "../emit/time.ts";
import { choose, matches, once, raiseUnsupported, stored, storedOrNull, text, type Value } from "../emit/value.ts";
import { unsupported, type Span } from "../failure.ts";
import { TIMESTAMP, type SqlType } from "../types.ts";
import { fitTime, isDatetime } from "./times.ts";

/** A way to write a day, and its rewriting as year-month-day. */
type Form = [pattern: string, rewrite: string];

const MONTH =
  "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const [YEAR, SHORT_YEAR, ANY_YEAR] = [String.raw`(\d{4})`, String.raw`(\d\d)`, String.raw`(\d{4}|\d\d)`];
const NUMBER = String.raw`(\d\d?)`;
const [YMD, MDY, DMY] = [String.raw`\1-\2-\3`, String.raw`\3-\1-\2`, String.raw`\3-\2-\1`];

function separated(parts: string[], rewrite: string): Form[] {
  return ["-", "/", String.raw`\.`].map((separator) => [parts.join(separator), rewrite]);
}

const UNSEPARATED: Form = [String.raw`${YEAR}(\d\d)(\d\d)`, YMD];
const YEAR_FIRST = separated([YEAR, NUMBER, NUMBER], YMD);
const NAMED: Form[] = [
  [`${MONTH} +${NUMBER},? +${ANY_YEAR}`, MDY],
  [`${NUMBER} +${MONTH},? +${ANY_YEAR}`, DMY],
  [`${NUMBER}-${MONTH}-${ANY_YEAR}`, DMY],
  [`${MONTH},? +${YEAR}`, String.raw`\2-\1-1`],
];

/** The forms that `us_english` reads with no style: the month comes before the day. */
const DEFAULT_FORMS: Form[] = [
  ...YEAR_FIRST,
  ...separated([NUMBER, NUMBER, ANY_YEAR], MDY),
  [String.raw`${ANY_YEAR}(\d\d)(\d\d)`, YMD],
  [YEAR, String.raw`\1-1-1`],
  ...NAMED,
];

const STYLES: [styles: number[], forms: Form[]][] = [
  [[0], DEFAULT_FORMS],
  [[20, 21, 23, 25, 102, 111, 112, 120, 121, 126, 127], YEAR_FIRST],
  [[101, 110], separated([NUMBER, NUMBER, YEAR], MDY)],
  [[103, 104, 105], separated([NUMBER, NUMBER, YEAR], DMY)],
  [[1, 10], separated([NUMBER, NUMBER, SHORT_YEAR], MDY)],
  [[3, 4, 5], separated([NUMBER, NUMBER, SHORT_YEAR], DMY)],
  [[100, 106, 107, 113], NAMED],
  [[8, 24, 108], []],
];

const SECONDS = String.raw`:[0-5]\d(?:\.\d{1,7})?`;
const SPACED_CLOCK = String.raw`(?:^| +)(?:(?:[01]?\d|2[0-3]):[0-5]\d(?:${SECONDS})?|(?:0?[1-9]|1[0-2]):[0-5]\d(?:${SECONDS})? ?[AaPp][Mm])$`;
const ISO_DAY = String.raw`\d{4}-\d\d-\d\d`;
const ISO_CLOCK = String.raw`(?:[01]\d|2[0-3]):[0-5]\d${SECONDS}`;

/** Reads text as a date, a time or a timestamp: NULL where the engine fails, and a refusal where we are unsure. */
export function readTime({ sql, literal, span }: Value, to: SqlType, style = 0): string {
  const [, forms] =
    STYLES.find(([styles]) => styles.includes(style)) ?? unsupported(`Style ${style} for reading a date`, span);
  const readsIso = forms === DEFAULT_FORMS || forms === YEAR_FIRST;
  if (readsIso && to.kind !== "time" && isIsoDate(literal) && literal > "1753") return stored(sql, to);
  const read = (x: string): string => {
    const common: [string, string][] = readsIso
      ? [[matches(x, String.raw`[12]\d{3}-\d\d-\d\d( ([01]\d|2[0-3]):[0-5]\d:[0-5]\d)?`), storedOrNull(x, TIMESTAMP)]]
      : [];
    const spaced = readsIso ? withSpacedClock(x, to) : x;
    return choose(
      [...common, ...tooPrecise(x, to, span), [neverTime(x), "NULL"]],
      once([spaced], (whole) => dayAndClock(whole, [...forms, UNSEPARATED], span)),
    );
  };
  return fitTime(once([`trim(${sql}, ' ')`], read), to, span);
}

/** ISO 8601's T becomes a space. Z changes nothing, and a date ignores any offset. */
function withSpacedClock(x: string, to: SqlType): string {
  const zone = to.kind === "date" ? String.raw`Z|[+-](?:0\d|1[0-3]):[0-5]\d` : "Z";
  return String.raw`regexp_replace(${x}, '^(${ISO_DAY})T(${ISO_CLOCK})(?:${zone})?$', '\1 \2')`;
}

/** A datetime rejects a fourth digit of a second. Other types take a seventh, which DuckDB cannot hold. */
function tooPrecise(x: string, to: SqlType, span: Span): [string, string][] {
  if (to.kind === "date") return [];
  if (isDatetime(to)) return [[String.raw`regexp_matches(${x}, ':\d\d\.\d{4}')`, "NULL"]];
  const refusal = raiseUnsupported("A time finer than a microsecond", span, x);
  return [[String.raw`regexp_matches(${x}, ':\d\d\.\d{6}[1-9]')`, refusal]];
}

/** Whether text is in no form at all: it has no digit, or a word that no date has, or only a year and a month. */
function neverTime(x: string): string {
  const rest = String.raw`regexp_replace(${x}, '(?i)^\{.*|${MONTH}|[ap]m|[tz]', '', 'g')`;
  return String.raw`(${matches(x, String.raw`[!-/:-~][ -/:-~]*|\d{4}-\d\d`)} OR regexp_matches(${rest}, '[A-Za-z]'))`;
}

function dayAndClock(x: string, forms: Form[], span: Span): string {
  const parts = [`regexp_replace(${x}, '${SPACED_CLOCK}', '')`, `upper(trim(regexp_extract(${x}, '${SPACED_CLOCK}')))`];
  return once(parts, (day, clock) => {
    const rewritten = choose(
      [
        [`${day} = ''`, "'1900-1-1'"],
        ...forms.map(([pattern, rewrite]): [string, string] => [
          matches(day, `(?i)${pattern}`),
          `regexp_replace(${day}, ${text(`(?i)^${pattern}$`)}, '${rewrite}')`,
        ]),
        [`${day} IS NOT NULL`, raiseUnsupported("Reading this form of date", span, `trim(${day} || ' ' || ${clock})`)],
      ],
      "NULL",
    );
    return `(try_strptime(${withCentury(rewritten)}, ['%Y-%m-%d', '%Y-%b-%d', '%Y-%B-%d']) + ${sinceMidnight(clock)})`;
  });
}

/** Two-digit years run from 1950 to 2049, and there is no year 0. */
function withCentury(day: string): string {
  const rewrites = [
    [String.raw`^([0-4]\d-)`, String.raw`20\1`],
    [String.raw`^([5-9]\d-)`, String.raw`19\1`],
    ["^0000", "none"],
  ];
  return rewrites.reduce((sql, [pattern, rewrite]) => `regexp_replace(${sql}, '${pattern}', '${rewrite}')`, day);
}

function sinceMidnight(clock: string): string {
  const digits = `regexp_replace(regexp_replace(${clock}, '^12(.*M)$', '0\\1'), ' ?[AP]M', '')`;
  const afternoon = choose([[`suffix(${clock}, 'PM')`, "12"]], "0");
  return `to_microseconds(coalesce(epoch_us(TRY_CAST(${digits} AS TIME)), 0)) + to_hours(${afternoon})`;
}
