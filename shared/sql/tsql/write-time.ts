import { choose, once, stored, type Value } from "../emit/value.ts";
import { unsupported } from "../failure.ts";
import { TIMESTAMP } from "../types.ts";
import { isDatetime } from "./times.ts";

/** The styles that write only the day. A hundred less is the same without the century. */
const DAY_STYLES: Record<number, string> = {
  101: "%m/%d/%Y",
  102: "%Y.%m.%d",
  103: "%d/%m/%Y",
  104: "%d.%m.%Y",
  105: "%d-%m-%Y",
  106: "%d %b %Y",
  107: "%b %d, %Y",
  110: "%m-%d-%Y",
  111: "%Y/%m/%d",
  112: "%Y%m%d",
};
const [ISO_DAY, CLOCK] = ["%Y-%m-%d", "%H:%M:%S"];

/** Writes a date, a time or a timestamp in one of CONVERT's styles. Only `datetime` defaults to style 0. */
export function writeTime(value: Value, style = isDatetime(value.type) ? 0 : 121): string {
  return written(value, style) ?? unsupported(`Style ${style} for writing this kind of date or time`, value.span);
}

function written({ type, sql }: Value, style: number): string | undefined {
  const moment = type.kind === "time" ? `(DATE '1900-01-01' + ${sql})` : sql;
  const is = (...styles: number[]): boolean => styles.includes(style);
  const format = (pattern: string, x = moment): string => `strftime(${x}, '${pattern}')`;
  const precision = "precision" in type ? type.precision : 0;
  const withFraction = (pattern: string, x = moment): string =>
    precision === 0 ? format(pattern, x) : `left(${format(`${pattern}.%f00`, x)}, ${precision - 8})`;

  if (type.kind !== "date" && is(8, 24, 108)) return format(CLOCK);
  if (type.kind === "time") return is(21, 25, 121) ? withFraction(CLOCK) : undefined;
  const day = is(23) ? ISO_DAY : (DAY_STYLES[style] ?? DAY_STYLES[style + 100]?.replace("%Y", "%y"));
  if (day) return format(day);
  if (type.kind === "date") return is(20, 21, 25, 120, 121, 126, 127) ? format(ISO_DAY) : undefined;
  if (is(20, 120)) return format(`${ISO_DAY} ${CLOCK}`);
  if (is(21, 25, 121)) return withFraction(`${ISO_DAY} ${CLOCK}`);
  if (is(126, 127)) {
    const pattern = `${ISO_DAY}T${CLOCK}`;
    return once([stored(sql, TIMESTAMP)], (x) =>
      choose([[`epoch_us(${x}) % 1000000 = 0`, format(pattern, x)]], withFraction(pattern, x)),
    );
  }
  // The day and the hour are padded with a space: "Feb  8 2003  1:39PM".
  if (is(0, 100)) return String.raw`regexp_replace(${format("%b %d %Y %I:%M%p")}, ' 0(\d[ :])', '  \1', 'g')`;
  if (is(22)) return String.raw`regexp_replace(${format("%m/%d/%y %I:%M:%S %p")}, ' 0', '  ')`;
  return isDatetime(type) && is(14, 114) ? format(`${CLOCK}:%g`) : undefined;
}
