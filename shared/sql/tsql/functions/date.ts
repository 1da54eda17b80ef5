import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { custom, scalar } from "../../emit/entries.ts";
import { addUnits, MICROSECONDS } from "../../emit/time.ts";
import { choose, integerOf, literalOf, once, orRaise, raise, stored, text, type Value } from "../../emit/value.ts";
import { fail, unsupported } from "../../failure.ts";
import { BIGINT, DATE, DATETIME, INT, TIMESTAMP, type SqlType } from "../../types.ts";
import { cast } from "../casts.ts";
import { checked } from "../operators.ts";
import { exactMoment, fitTime, fromYearOne, isDatetime, isTime, sinceYearOne } from "../times.ts";

/** Each unit's spellings, and how DATEPART reads it. Weeks start on Sunday, as they do under `us_english`. */
const UNITS: [spellings: string, read: (x: string) => string][] = [
  ["year yy yyyy", (x) => `year(${x})`],
  ["quarter qq q", (x) => `quarter(${x})`],
  ["month mm m", (x) => `month(${x})`],
  ["dayofyear dy y", (x) => `dayofyear(${x})`],
  ["day dd d", (x) => `day(${x})`],
  ["week wk ww", (x) => `(dayofyear(${x}) + dayofweek(date_trunc('year', ${x})) + 6) // 7`],
  ["iso_week isowk isoww", (x) => `weekofyear(${x})`],
  ["weekday dw w", (x) => `dayofweek(${x}) + 1`],
  ["hour hh", (x) => `hour(${x})`],
  ["minute mi n", (x) => `minute(${x})`],
  ["second ss s", (x) => `second(${x})`],
  ["millisecond ms", (x) => `millisecond(${x}) % 1000`],
  ["microsecond mcs", (x) => `microsecond(${x}) % 1000000`],
];

function unitOf(call: Call, target?: SqlType): { unit: string; read: (x: string) => string } {
  const written = literalOf(call.arg(0), "A unit");
  const [spellings, read] =
    UNITS.find(([names]) => names.split(" ").includes(written)) ?? unsupported(`The unit ${written}`, call.arg(0).span);
  const [unit = ""] = spellings.split(" ");
  if (target?.kind === "date" && /hour|minute|second/.test(unit))
    fail(`${call.name.toUpperCase()} cannot use ${unit} on a date. Cast it to datetime2 first.`, call.span);
  if (target?.kind === "time" && !/hour|minute|second/.test(unit))
    fail(`${call.name.toUpperCase()} cannot use ${unit} on a time.`, call.span);
  return { unit, read };
}

/** An argument as a date or a timestamp. A time falls on 1900-01-01, and keeps its type. */
function momentAt(call: Call, index: number): Value {
  const value = call.arg(index);
  return value.type.kind === "time"
    ? { ...value, sql: `(DATE '1900-01-01' + ${value.sql})` }
    : call.arg(index, "timestamp");
}

function asDuration(unit: string): string {
  return unit === "dayofyear" || unit === "weekday" ? "day" : unit;
}

function dateAdd(call: Call): Emitted {
  const given = call.arg(2);
  const { type, sql } = isTime(given.type) ? given : cast(given, DATETIME);
  const { unit } = unitOf(call, type);
  if (unit === "microsecond" && isDatetime(type)) fail("DATEADD cannot add microseconds to a datetime.", call.span);
  const moved = addUnits(sql, call.arg(1, "int").sql, asDuration(unit), call.span);
  const fitted = (x: string): string => choose([[`year(${x}) BETWEEN 1 AND 9999`, fitTime(x, type, call.span)]]);
  return {
    type,
    sql: orRaise(moved, fitted, () => raise("DATEADD gives a date outside its type's range.", call.span)),
  };
}

/** DATEDIFF counts the boundaries crossed, so it numbers each unit since year 1 and subtracts. */
function dateDiff(type: SqlType): FunctionEntry {
  const bind = (call: Call): Emitted => {
    const unit = asDuration(unitOf(call).unit);
    const number = (x: string): string => {
      if (unit === "year") return `year(${x})`;
      if (unit === "quarter" || unit === "month") return `(year(${x}) * ${unit === "month" ? 12 : 4} + ${unit}(${x}))`;
      const length = MICROSECONDS[unit] ?? unsupported(`DATEDIFF in the unit ${unit}`, call.span);
      return `((${sinceYearOne(x)} + ${unit === "week" ? MICROSECONDS.day : 0}) // ${length})`;
    };
    return {
      type,
      sql: checked(
        once(
          [momentAt(call, 1), momentAt(call, 2)].map((value) =>
            unit.endsWith("second") ? exactMoment(value) : value.sql,
          ),
          (from, to) => `(${number(to)} - ${number(from)})`,
        ),
        type,
        call.span,
      ),
    };
  };
  return { ...custom(3, 3, bind), unitFrom: 3 };
}

function datePart(call: Call): Emitted {
  const value = momentAt(call, 1);
  const { unit, read } = unitOf(call, value.type);
  return { type: INT, sql: stored(once([unit === "microsecond" ? exactMoment(value) : value.sql], read), INT) };
}

function dateName(call: Call): Emitted {
  const { unit } = unitOf(call);
  const named = unit === "month" || unit === "weekday";
  const sql = named
    ? `strftime(${call.arg(1, "timestamp").sql}, '${unit === "month" ? "%B" : "%A"}')`
    : `CAST(${datePart(call).sql} AS VARCHAR)`;
  return { type: { kind: "text", length: 30, national: true }, sql };
}

function dateTrunc(call: Call): Emitted {
  const { type, sql } = call.arg(1, "timestamp");
  const { unit } = unitOf(call, type);
  if (unit === "week")
    return { type, sql: stored(`date_trunc('week', ${sql} + INTERVAL 1 DAY) - INTERVAL 1 DAY`, type) };
  const digits = { millisecond: 3, microsecond: 6 }[unit] ?? 0;
  if (unit === "weekday" || ("precision" in type && type.precision < digits))
    fail(`DATETRUNC cannot cut this type to a ${unit}.`, call.span);
  return { type, sql: stored(`date_trunc('${unit === "iso_week" ? "week" : asDuration(unit)}', ${sql})`, type) };
}

/** The start of a value's bucket. Buckets are counted from an origin, which is 1900-01-01 unless it is given. */
function dateBucket(call: Call): Emitted {
  const { type, sql } = call.arg(2);
  const origin = call.args[3];
  if (!isTime(type) || (origin && (origin.type.kind !== type.kind || isDatetime(origin.type) !== isDatetime(type))))
    unsupported("DATE_BUCKET of anything but dates or timestamps of one type", call.span);
  const { unit } = unitOf(call, type);
  const width = integerOf(call.arg(1), "The width of a bucket");
  if (width < 1) fail("The width of a bucket must be positive.", call.arg(1).span);
  const months = { month: 1, quarter: 3, year: 12 }[unit];
  const length =
    unit === "microsecond" || (unit === "millisecond" && isDatetime(type)) ? undefined : MICROSECONDS[unit];
  const roundDown = (count: string, step: string): string => `(${count} - (${count} % ${step} + ${step}) % ${step})`;
  const start = (x: string, from: string): string => {
    if (months && !origin)
      return `${from} + to_months(CAST(${roundDown(`date_diff('month', ${from}, ${x})`, String(width * months))} AS INTEGER))`;
    if (!length) unsupported(`DATE_BUCKET in the unit ${unit}${origin ? ", with an origin," : ""}`, call.span);
    const step = `CAST(${BigInt(width) * BigInt(length)} AS BIGINT)`;
    return fromYearOne(`${sinceYearOne(from)} + ${roundDown(`(${sinceYearOne(x)} - ${sinceYearOne(from)})`, step)}`);
  };
  return { type, sql: stored(once([sql, origin?.sql ?? "DATE '1900-01-01'"], start), type) };
}

function clock(type: SqlType): FunctionEntry {
  // A datetime ticks too coarsely for microseconds, so its clock stops at the hundredth of a second.
  return custom(0, 0, (call) => ({
    type,
    sql: stored(text(type === DATETIME ? call.now().replace(/(\.\d\d)\d+/, "$1") : call.now()), TIMESTAMP),
  }));
}

/** T-SQL's functions of dates and timestamps. A Warehouse's clock is in UTC. */
export const dateFunctions: FunctionTable = {
  "getdate getutcdate current_timestamp": clock(DATETIME),
  "sysdatetime sysutcdatetime": clock({ kind: "timestamp", precision: 7 }),
  dateadd: { ...custom(3, 3, dateAdd), unitFrom: 3 },
  datediff: dateDiff(INT),
  datediff_big: dateDiff(BIGINT),
  datepart: { ...custom(2, 2, datePart), unitFrom: 2 },
  datename: { ...custom(2, 2, dateName), unitFrom: 2 },
  datetrunc: { ...custom(2, 2, dateTrunc), unitFrom: 2 },
  date_bucket: { ...custom(3, 4, dateBucket), unitFrom: 3 },
  year: scalar(["timestamp"], INT, (x) => `year(${x})`),
  month: scalar(["timestamp"], INT, (x) => `month(${x})`),
  day: scalar(["timestamp"], INT, (x) => `day(${x})`),
  eomonth: scalar(["date", "int"], DATE, (x, months = "0") => `last_day(${x} + to_months(${months}))`, 1),
};
