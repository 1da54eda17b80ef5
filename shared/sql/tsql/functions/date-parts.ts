import type { Call, Emitted, FunctionTable } from "../../dialect.ts";
import { custom } from "../../emit/entries.ts";
import { choose, integerOf, once, raise, storedOrNull } from "../../emit/value.ts";
import { fail, unsupported } from "../../failure.ts";
import { DATE, DATETIME, TIMESTAMP, type SqlType } from "../../types.ts";
import { fitTime } from "../times.ts";

/** A part's least and greatest values, and the printf format that writes it after the part before. */
type Part = [least: number, most: number, format: string];

const DAY: Part[] = [
  [1, 9999, "%04d"],
  [1, 12, "-%d"],
  [1, 31, "-%d"],
];
const CLOCK: Part[] = [
  [0, 23, " %02d"],
  [0, 59, ":%02d"],
  [0, 59, ":%02d"],
];

function fraction(digits: number): Part {
  return [0, 10 ** digits - 1, `.%0${Math.max(1, digits)}d`];
}

/** Builds a value from its parts: NULL if any is NULL, and an error if they name no real moment. */
function fromParts(call: Call, parts: Part[], type: SqlType): Emitted {
  const build = (...values: string[]): string => {
    const inRange = parts.map(([least, most], index) => `${values[index]} BETWEEN ${least} AND ${most}`);
    const format = (type.kind === "time" ? "1900-01-01" : "") + parts.map((part) => part[2]).join("");
    const moment = storedOrNull(`printf('${format}', ${values.join(", ")})`, TIMESTAMP);
    const failure = raise(`${call.name.toUpperCase()} was not given a real date or time.`, call.span);
    const allGiven = values.map((value) => `${value} IS NOT NULL`).join(" AND ");
    return `coalesce(${fitTime(choose([[inRange.join(" AND "), moment]]), type, call.span)}, ${choose([[allGiven, failure]])})`;
  };
  return {
    type,
    sql: once(
      parts.map((_, index) => call.arg(index, "int").sql),
      build,
    ),
  };
}

function withPrecision(call: Call, parts: Part[], kind: "time" | "timestamp"): Emitted {
  const argument = call.arg(parts.length + 1);
  const precision = integerOf(argument, "A precision");
  if (precision < 0 || precision > 7) fail("A precision is from 0 to 7.", argument.span);
  if (precision === 7 && !call.arg(parts.length).literal?.endsWith("0"))
    unsupported("A time finer than a microsecond", call.span);
  return fromParts(call, [...parts, fraction(precision)], { kind, precision });
}

/** T-SQL's functions that build a date or a time from numbers. */
export const datePartsFunctions: FunctionTable = {
  datefromparts: custom(3, 3, (call) => fromParts(call, DAY, DATE)),
  datetimefromparts: custom(7, 7, (call) => fromParts(call, [...DAY, ...CLOCK, fraction(3)], DATETIME)),
  datetime2fromparts: custom(8, 8, (call) => withPrecision(call, [...DAY, ...CLOCK], "timestamp")),
  timefromparts: custom(5, 5, (call) => withPrecision(call, CLOCK, "time")),
};
