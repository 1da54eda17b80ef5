import { isIsoDate } from "../emit/time.ts";
import { choose, matches, once, raiseUnsupported, stored, storedOrNull, text, type Value } from "../emit/value.ts";
import { unsupported, type Span } from "../failure.ts";
import { TIMESTAMP, type SqlType } from "../types.ts";

const CLOCK = String.raw`( ([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,6}0?)?)?|T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,6}0?)?)?`;
const ISO_STYLES = [20, 21, 23, 102, 111, 112, 120, 121, 126];

/** Reads text as a date or a timestamp under `us_english`: NULL where the engine fails, and a refusal where we are unsure. */
export function readTime({ sql, literal, span }: Value, to: SqlType, style: number | undefined): string {
  const dayFirst = style === 103 || style === 104 || style === 105;
  if (style !== undefined && !dayFirst && style !== 101 && !ISO_STYLES.includes(style))
    unsupported(`Style ${style} for reading a date`, span);
  if (style === undefined && isIsoDate(literal) && literal > "1753") return stored(sql, to);
  const read = (x: string): string => {
    const form = (date: string, rewrite: string): [string, string] => [
      matches(x, date + CLOCK),
      storedOrNull(
        `regexp_replace(regexp_replace(${x}, ${text(`^${date}`)}, '${rewrite}'), '( \\d+:\\d+)$', '\\1:00')`,
        TIMESTAMP,
      ),
    ];
    const year = String.raw`([1-9]\d{3})`;
    const forms = [form(String.raw`${year}(\d\d)(\d\d)`, "\\1-\\2-\\3")];
    if (style === undefined || ISO_STYLES.includes(style))
      forms.push(form(String.raw`${year}[-/.](\d\d?)[-/.](\d\d?)`, "\\1-\\2-\\3"));
    if (style === undefined || !ISO_STYLES.includes(style))
      forms.push(form(String.raw`(\d\d?)[-/.](\d\d?)[-/.]${year}`, dayFirst ? "\\3-\\2-\\1" : "\\3-\\1-\\2"));
    return choose([
      [`${x} = ''`, "TIMESTAMP '1900-01-01'"],
      ...forms,
      [`regexp_matches(${x}, '\\d')`, raiseUnsupported("Reading this form of date", span, x)],
    ]);
  };
  return fitTime(once([`trim(${sql}, ' ')`], read), to, span);
}

/** Brings a timestamp to the precision of a date, `datetime2` or `datetime`. */
export function fitTime(sql: string, to: SqlType, span: Span): string {
  if (to.kind !== "timestamp") return stored(sql, to);
  if (to.variant === "datetime") {
    // datetime counts three-hundredths of a second, which microseconds hold exactly only at each hundredth.
    const refusal = (x: string): string =>
      raiseUnsupported("A datetime before 1753, or finer than a hundredth of a second,", span, x);
    return once([stored(sql, to)], (x) =>
      choose([[`epoch_us(${x}) % 10000 <> 0 OR year(${x}) < 1753`, refusal(x)]], x),
    );
  }
  if (to.precision >= 6) return stored(sql, to);
  const step = 10 ** (6 - to.precision);
  return `make_timestamp((${sinceYearOne(sql)} + ${step / 2}) // ${step} * ${step} - ${YEAR_ONE})`;
}

const YEAR_ONE = "62135596800000000";

/** Microseconds since 0001-01-01, a Monday. They are never negative, so dividing them rounds down. */
export function sinceYearOne(sql: string): string {
  return `(epoch_us(${stored(sql, TIMESTAMP)}) + ${YEAR_ONE})`;
}

const DATE_STYLES: Record<number, string> = {
  23: "%Y-%m-%d",
  101: "%m/%d/%Y",
  102: "%Y.%m.%d",
  103: "%d/%m/%Y",
  104: "%d.%m.%Y",
  105: "%d-%m-%Y",
  110: "%m-%d-%Y",
  111: "%Y/%m/%d",
  112: "%Y%m%d",
};

/** Writes a date or a timestamp in one of CONVERT's styles. */
export function writeTime({ type, sql, span }: Value, style: number | undefined): string {
  const format = DATE_STYLES[style ?? -1];
  if (format) return `strftime(${sql}, '${format}')`;
  if (type.kind !== "timestamp") {
    return style === undefined || [20, 21, 120, 121, 126].includes(style)
      ? `strftime(${sql}, '%Y-%m-%d')`
      : unsupported(`Style ${style} for writing a date`, span);
  }
  if (style === 20 || style === 120) return `strftime(${sql}, '%Y-%m-%d %H:%M:%S')`;
  if (style === 8 || style === 108) return `strftime(${sql}, '%H:%M:%S')`;
  if (style === 21 || style === 121 || (style === undefined && !type.variant)) {
    return `left(strftime(${sql}, '%Y-%m-%d %H:%M:%S.%f0'), ${type.precision === 0 ? 19 : 20 + type.precision})`;
  }
  return unsupported(`Style ${style ?? 0} for writing a timestamp`, span);
}
