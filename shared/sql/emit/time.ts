import { unsupported, type Span } from "../failure.ts";
import { text } from "./value.ts";

/** The length of each unit of time that has a fixed one. */
export const MICROSECONDS: Record<string, number> = {
  microsecond: 1,
  millisecond: 1e3,
  second: 1e6,
  minute: 6e7,
  hour: 36e8,
  day: 864e8,
  week: 6048e8,
};

/** The months in each unit of time that has no fixed length. */
export const MONTHS: Record<string, number> = { month: 1, quarter: 3, year: 12 };

/** Adds whole units to a date or timestamp, giving a timestamp. A day past the end of a month becomes its last. */
export function addUnits(sql: string, amount: string, unit: string, span: Span): string {
  const months = MONTHS[unit];
  if (months) return `(CAST(${sql} AS TIMESTAMP) + to_months(${amount} * ${months}))`;
  const length = MICROSECONDS[unit] ?? unsupported(`The unit ${unit}`, span);
  return `make_timestamp(epoch_us(CAST(${sql} AS TIMESTAMP)) + CAST(${amount} AS BIGINT) * ${length})`;
}

/** Whether text is a real `YYYY-MM-DD`, which every engine reads alike. */
export function isIsoDate(literal: string | undefined): literal is string {
  if (!literal || !/^[12]\d{3}-\d\d-\d\d$/.test(literal)) return false;
  const date = new Date(literal);
  return !Number.isNaN(date.getTime()) && date.toISOString().startsWith(literal);
}

/** Writes a date or timestamp by a pattern that `strftimeFormat` can translate. */
export function formatTime(sql: string, pattern: string, fields: Record<string, string>, span: Span): string {
  return `strftime(${sql}, ${text(strftimeFormat(pattern, fields, span))})`;
}

/** Translates a pattern made of runs of letters, which `fields` maps to strftime's, and of quoted or plain text. */
function strftimeFormat(pattern: string, fields: Record<string, string>, span: Span): string {
  const format = pattern.replaceAll(
    /'([^']+)'(?!')|([A-Za-z])\2*|[^-/:., _]/g,
    (piece, quoted: string | undefined) =>
      quoted?.replaceAll("%", "%%") ?? fields[piece] ?? unsupported(`"${piece}" in a date pattern`, span),
  );
  return format || unsupported("An empty date pattern", span);
}

/** The pattern letters on which Java and .NET agree. */
export const COMMON_FIELDS = {
  yyyy: "%Y",
  yy: "%y",
  MMMM: "%B",
  MMM: "%b",
  MM: "%m",
  M: "%-m",
  dd: "%d",
  d: "%-d",
  HH: "%H",
  H: "%-H",
  hh: "%I",
  h: "%-I",
  mm: "%M",
  ss: "%S",
};
