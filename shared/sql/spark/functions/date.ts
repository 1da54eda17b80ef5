import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { custom, scalar } from "../../emit/entries.ts";
import { addUnits, COMMON_FIELDS, formatTime, MICROSECONDS, strftimeFormat } from "../../emit/time.ts";
import { choose, literalOf, matches, once, raiseUnsupported, stored, text } from "../../emit/value.ts";
import { fail, unsupported } from "../../failure.ts";
import { BIGINT, DATE, INT, TEXT, TIMESTAMP, type SqlType } from "../../types.ts";
import { cast } from "../casts.ts";

const PARTS: Record<string, (x: string) => string> = {
  year: (x) => `year(${x})`,
  quarter: (x) => `quarter(${x})`,
  month: (x) => `month(${x})`,
  week: (x) => `weekofyear(${x})`,
  day: (x) => `day(${x})`,
  dow: (x) => `dayofweek(${x}) + 1`,
  doy: (x) => `dayofyear(${x})`,
  hour: (x) => `hour(${x})`,
  minute: (x) => `minute(${x})`,
};

function part(call: Call, name: string, position: number): Emitted {
  const emit = (Object.hasOwn(PARTS, name) ? PARTS[name] : undefined) ?? unsupported(`The field ${name}`, call.span);
  return {
    type: INT,
    sql: stored(emit(call.arg(position, name === "hour" || name === "minute" ? "timestamp" : "date").sql), INT),
  };
}

function field(name: string): FunctionEntry {
  return custom(1, 1, (call) => part(call, name, 0));
}

const TRUNCATIONS = new Map([
  ["yyyy", "year"],
  ["yy", "year"],
  ["mm", "month"],
  ["mon", "month"],
  ["dd", "day"],
]);

function truncate(call: Call, unitAt: number, type: SqlType, units: string[]): Emitted {
  const written = literalOf(call.arg(unitAt), "A unit").toLowerCase();
  const unit = TRUNCATIONS.get(written) ?? written;
  if (!units.includes(unit)) unsupported(`${call.name} to '${written}'`, call.span);
  return {
    type,
    sql: stored(`date_trunc('${unit}', ${call.arg(1 - unitAt, type === DATE ? "date" : "timestamp").sql})`, type),
  };
}

function addDays(call: Call, operator: "+" | "-"): Emitted {
  const days = call.arg(1);
  if (days.type.kind === "text" || days.type.kind === "null")
    unsupported("A number of days that is not an integer", days.span);
  if (days.type.kind !== "integer" || days.type.bits === 64) fail("The number of days must be an int.", days.span);
  return { type: DATE, sql: `(${call.arg(0, "date").sql} ${operator} ${days.sql})` };
}

function addToTimestamp(call: Call): Emitted {
  return {
    type: TIMESTAMP,
    sql: addUnits(call.arg(2, "timestamp").sql, call.arg(1, "int").sql, literalOf(call.arg(0), "A unit"), call.span),
  };
}

function wholeUnitsBetween(call: Call): Emitted {
  const unit = literalOf(call.arg(0), "A unit");
  const length = MICROSECONDS[unit] ?? unsupported(`${call.name} in the unit ${unit}`, call.span);
  return {
    type: BIGINT,
    sql: `((epoch_us(${call.arg(2, "timestamp").sql}) - epoch_us(${call.arg(1, "timestamp").sql})) // ${length})`,
  };
}

function daysBetween(call: Call): Emitted {
  return { type: INT, sql: stored(`${call.arg(0, "date").sql} - ${call.arg(1, "date").sql}`, INT) };
}

function clock(type: SqlType): FunctionEntry {
  return custom(0, 0, (call) => ({ type, sql: stored(stored(text(call.now()), TIMESTAMP), type) }));
}

const READ_FIELDS: Record<string, string> = {
  yyyy: "[1-9][0-9]{3}",
  MM: "[0-9]{2}",
  dd: "[0-9]{2}",
  HH: "([01][0-9]|2[0-3])",
  mm: "[0-5][0-9]",
  ss: "[0-5][0-9]",
};

/** Reads text by a pattern of fixed-width numbers, which must match all of it. */
function parser(type: SqlType): FunctionEntry {
  return custom(1, 2, (call) => {
    const value = call.arg(0);
    if (call.args.length === 1) return cast(value, type);
    const pattern = literalOf(call.arg(1), "A date pattern");
    const pieces = pattern.match(/'T'|([A-Za-z])\1*|./gs) ?? [];
    const fields = pieces.filter((piece) => piece in READ_FIELDS);
    if (value.type.kind !== "text" || new Set(fields).size < fields.length || !fields.includes("yyyy"))
      unsupported(`${call.name} with this value and pattern`, call.span);
    const shape = pieces.map(
      (piece) =>
        READ_FIELDS[piece] ??
        (/^([-/:. ]|'T')$/.test(piece)
          ? `[${piece.replaceAll("'", "")}]`
          : unsupported(`"${piece}" in a pattern for reading dates`, call.span)),
    );
    const format = text(strftimeFormat(pattern, COMMON_FIELDS, call.span));
    const oddYear = shape.join("").replace("[1-9][0-9]{3}", "(0[0-9]{3}|[+-][0-9]{4,})");
    const read = (x: string): string =>
      choose([
        [matches(x, shape.join("")), `try_strptime(${x}, ${format})`],
        [matches(x, oddYear), raiseUnsupported("Reading a year outside 1000 to 9999", call.span, x)],
      ]);
    return { type, sql: stored(once([value.sql], read), type) };
  });
}

const FIELDS = { ...COMMON_FIELDS, SSS: "%g", SSSSSS: "%f", a: "%p", E: "%a", EEE: "%a", EEEE: "%A" };

/** Spark's functions of dates and timestamps, in UTC. */
export const dateFunctions: FunctionTable = {
  "current_date curdate": clock(DATE),
  "current_timestamp now": clock(TIMESTAMP),
  year: field("year"),
  quarter: field("quarter"),
  month: field("month"),
  weekofyear: field("week"),
  "day dayofmonth": field("day"),
  dayofweek: field("dow"),
  dayofyear: field("doy"),
  hour: field("hour"),
  minute: field("minute"),
  second: scalar(["timestamp"], INT, (x) => `second(${x})`),
  weekday: scalar(["date"], INT, (x) => `isodow(${x}) - 1`),
  "extract date_part datepart": custom(2, 2, (call) => part(call, literalOf(call.arg(0), "A field").toLowerCase(), 1)),
  last_day: scalar(["date"], DATE, (x) => `last_day(${x})`),
  add_months: scalar(["date", "int"], DATE, (x, months) => `${x} + to_months(${months})`),
  "date_add dateadd": {
    ...custom(2, 3, (call) => (call.args.length === 2 ? addDays(call, "+") : addToTimestamp(call))),
    unitFrom: 3,
  },
  date_sub: custom(2, 2, (call) => addDays(call, "-")),
  timestampadd: { ...custom(3, 3, addToTimestamp), unitFrom: 3 },
  "datediff date_diff": {
    ...custom(2, 3, (call) => (call.args.length === 2 ? daysBetween(call) : wholeUnitsBetween(call))),
    unitFrom: 3,
  },
  timestampdiff: { ...custom(3, 3, wholeUnitsBetween), unitFrom: 3 },
  trunc: custom(2, 2, (call) => truncate(call, 1, DATE, ["year", "quarter", "month", "week"])),
  date_trunc: custom(2, 2, (call) =>
    truncate(call, 0, TIMESTAMP, ["year", "quarter", "month", "week", "day", "hour", "minute", "second"]),
  ),
  make_date: scalar(["int", "int", "int"], DATE, (year, month, day) => `TRY(make_date(${year}, ${month}, ${day}))`),
  unix_timestamp: custom(0, 1, (call) => {
    if (call.args[0]?.type.kind === "text") unsupported("unix_timestamp of text", call.span);
    const moment = call.args.length > 0 ? call.arg(0, "timestamp").sql : stored(text(call.now()), TIMESTAMP);
    return cast({ type: TIMESTAMP, sql: moment, span: call.span }, BIGINT);
  }),
  to_date: parser(DATE),
  "to_timestamp try_to_timestamp": parser(TIMESTAMP),
  date_format: custom(2, 2, (call) => ({
    type: TEXT,
    sql: formatTime(call.arg(0, "timestamp").sql, literalOf(call.arg(1), "A date pattern"), FIELDS, call.span),
  })),
};
