import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { custom, scalar } from "../../emit/entries.ts";
import { addUnits, COMMON_FIELDS, formatTime, MICROSECONDS } from "../../emit/time.ts";
import { choose, literalOf, once, orRaise, raise, stored, text } from "../../emit/value.ts";
import { fail, unsupported } from "../../failure.ts";
import { BIGINT, DATE, DATETIME, INT, TIMESTAMP, type SqlType } from "../../types.ts";
import { cast, isTime } from "../casts.ts";
import { checked } from "../operators.ts";
import { fitTime, sinceYearOne } from "../times.ts";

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
  return { unit, read };
}

function asDuration(unit: string): string {
  return unit === "dayofyear" || unit === "weekday" ? "day" : unit;
}

function dateAdd(call: Call): Emitted {
  const given = call.arg(2);
  const { type, sql } = isTime(given.type) ? given : cast(given, DATETIME);
  const moved = addUnits(sql, call.arg(1, "int").sql, asDuration(unitOf(call, type).unit), call.span);
  const overflow = raise("DATEADD gives a date outside the years 1 to 9999.", call.span);
  return {
    type,
    sql: fitTime(
      once([moved], (x) => choose([[`year(${x}) NOT BETWEEN 1 AND 9999`, overflow]], x)),
      type,
      call.span,
    ),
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
          [call.arg(1, "timestamp").sql, call.arg(2, "timestamp").sql],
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
  const { type, sql } = call.arg(1, "timestamp");
  return { type: INT, sql: stored(once([sql], unitOf(call, type).read), INT) };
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
  if (!["year", "quarter", "month", "day", "hour", "minute", "second"].includes(unit))
    unsupported(`DATETRUNC to ${unit}`, call.span);
  return { type, sql: stored(`date_trunc('${unit}', ${sql})`, type) };
}

function format(call: Call): Emitted {
  const pattern = literalOf(call.arg(1), "A format");
  if (!isTime(call.arg(0).type) || pattern.length < 2)
    unsupported("FORMAT of a number, or with a one-letter format,", call.span);
  return {
    type: { kind: "text", length: 4000, national: true },
    sql: formatTime(
      call.arg(0).sql,
      pattern,
      { ...COMMON_FIELDS, ddd: "%a", dddd: "%A", fff: "%g", tt: "%p" },
      call.span,
    ),
  };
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
  year: scalar(["timestamp"], INT, (x) => `year(${x})`),
  month: scalar(["timestamp"], INT, (x) => `month(${x})`),
  day: scalar(["timestamp"], INT, (x) => `day(${x})`),
  eomonth: scalar(["date", "int"], DATE, (x, months = "0") => `last_day(${x} + to_months(${months}))`, 1),
  datefromparts: scalar(["int", "int", "int"], DATE, function (year, month, day) {
    const real = (x: string): string => choose([[`${year} BETWEEN 1 AND 9999`, `TRY_CAST(${x} AS DATE)`]]);
    return orRaise(`(lpad(CAST(${year} AS VARCHAR), 4, '0') || '-' || ${month} || '-' || ${day})`, real, (x) =>
      raise("DATEFROMPARTS was not given a real date.", this.span, x),
    );
  }),
  format: custom(2, 2, format),
};
