import { choose, once, raiseUnsupported, stored } from "../emit/value.ts";
import type { Span } from "../failure.ts";
import { TIMESTAMP, type SqlType } from "../types.ts";

const YEAR_ONE = "62135596800000000";

/** Whether a type is a date or a timestamp. */
export function isTime({ kind }: SqlType): boolean {
  return kind === "date" || kind === "timestamp";
}

/** Whether a type is the old `datetime`, which counts ticks of 1/300 second and shows them as milliseconds. */
export function isDatetime(type: SqlType): boolean {
  return type.kind === "timestamp" && type.variant === "datetime";
}

/** Microseconds since 0001-01-01, a Monday. They are never negative, so dividing them rounds down. */
export function sinceYearOne(sql: string): string {
  return `(epoch_us(${stored(sql, TIMESTAMP)}) + ${YEAR_ONE})`;
}

/** The reverse of `sinceYearOne`. */
export function fromYearOne(microseconds: string): string {
  return `make_timestamp(${microseconds} - ${YEAR_ONE})`;
}

/** Brings a timestamp to the precision of a date, `time`, `datetime2` or `datetime`. NULL where it is out of range. */
export function fitTime(sql: string, to: SqlType, span: Span): string {
  if (isDatetime(to)) return once([stored(sql, to)], (x) => toDatetime(x, span));
  if (!("precision" in to) || to.precision >= 6) return stored(sql, to);
  const step = 10 ** (6 - to.precision);
  const rounded = (x: string): string => fromYearOne(`(${sinceYearOne(x)} + ${step / 2}) // ${step} * ${step}`);
  // Rounding up past the end of the day, for a time, or of the year 9999 is not documented.
  const period = to.kind === "time" ? "day" : "year";
  return once([sql], (x) => {
    const spills = `${period}(${rounded(x)}) ${to.kind === "time" ? `<> day(${x})` : "> 9999"}`;
    return choose(
      [[spills, raiseUnsupported("Rounding a time up past its last value", span, x)]],
      stored(rounded(x), to),
    );
  });
}

function nearestTick(microseconds: string): string {
  return `((${microseconds} * 3 + 5000) // 10000)`;
}

/** Rounds to .000, .003 or .007. Microsoft says both that finer digits are cut and that they are rounded. */
function toDatetime(x: string, span: Span): string {
  const micros = sinceYearOne(x);
  const tick = nearestTick(micros);
  return choose(
    [
      [`year(${x}) < 1753 OR ${x} >= TIMESTAMP '9999-12-31 23:59:59.9985'`, "NULL"],
      [
        `${tick} <> ${nearestTick(`${micros} // 1000 * 1000`)}`,
        raiseUnsupported("Rounding microseconds to a datetime", span, x),
      ],
    ],
    fromYearOne(`(${tick} * 10 + 1) // 3 * 1000`),
  );
}

/** The moment that a datetime stands for: .997 is .996667 once it meets a finer type. */
export function exactMoment({ type, sql }: { type: SqlType; sql: string }): string {
  return isDatetime(type) ? fromYearOne(`(${nearestTick(sinceYearOne(sql))} * 10000 + 1) // 3`) : sql;
}
