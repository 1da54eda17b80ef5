import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { custom, scalar } from "../../emit/entries.ts";
import { addUnits, MICROSECONDS, MONTHS } from "../../emit/time.ts";
import { choose, literalOf, once, stored, text } from "../../emit/value.ts";
import { fail, unsupported } from "../../failure.ts";
import { BIGINT, DATE, decimal, DOUBLE, INT, TEXT, TIMESTAMP, typeName, type SqlType } from "../../types.ts";

type Part = { spellings: string; of: "date" | "timestamp"; type?: SqlType; emit: (x: string) => string };

const PARTS: Part[] = [
  { spellings: "year y years yr yrs", of: "date", emit: (x) => `year(${x})` },
  { spellings: "yearofweek", of: "date", emit: (x) => `isoyear(${x})` },
  { spellings: "quarter qtr", of: "date", emit: (x) => `quarter(${x})` },
  { spellings: "month mon mons months", of: "date", emit: (x) => `month(${x})` },
  { spellings: "week w weeks", of: "date", emit: (x) => `weekofyear(${x})` },
  { spellings: "day d days", of: "date", emit: (x) => `day(${x})` },
  { spellings: "dayofweek dow", of: "date", emit: (x) => `dayofweek(${x}) + 1` },
  { spellings: "dayofweek_iso dow_iso", of: "date", emit: (x) => `isodow(${x})` },
  { spellings: "doy", of: "date", emit: (x) => `dayofyear(${x})` },
  { spellings: "hour h hours hr hrs", of: "timestamp", emit: (x) => `hour(${x})` },
  { spellings: "minute m min mins minutes", of: "timestamp", emit: (x) => `minute(${x})` },
  {
    spellings: "second s sec seconds secs",
    of: "timestamp",
    type: decimal(8, 6),
    emit: (x) => `CAST(microsecond(${x}) AS DECIMAL(8,0)) * 0.000001`,
  },
];

function part(call: Call, name: string, position: number): Emitted {
  const source = call.arg(position).type;
  if (position > 0 && !["date", "timestamp", "text", "null"].includes(source.kind))
    unsupported(`${call.name} from ${typeName(source, "spark")}`, call.span);
  const found = PARTS.find(({ spellings }) => spellings.split(" ").includes(name));
  const { of, type = INT, emit } = found ?? fail(`Spark has no field ${name} in a date or a timestamp.`, call.span);
  return { type, sql: stored(emit(call.arg(position, of).sql), type) };
}

function field(name: string): FunctionEntry {
  return custom(1, 1, (call) => part(call, name, 0));
}

const DATE_UNITS = ["year", "quarter", "month", "week"];
const TIMESTAMP_UNITS = [...DATE_UNITS, "day", "hour", "minute", "second", "millisecond", "microsecond"];
const UNIT_ALIASES = new Map(Object.entries({ yyyy: "year", yy: "year", mm: "month", mon: "month", dd: "day" }));

/** A unit that the function does not know gives NULL, as `trunc(x, 'day')` does. */
function truncate(call: Call, unitAt: number, type: SqlType, units: string[]): Emitted {
  const written = literalOf(call.arg(unitAt), "A unit").toLowerCase();
  const unit = UNIT_ALIASES.get(written) ?? written;
  const { sql } = call.arg(1 - unitAt, type === DATE ? "date" : "timestamp");
  return { type, sql: stored(`date_trunc(${units.includes(unit) ? text(unit) : stored("NULL", TEXT)}, ${sql})`, type) };
}

function addDays(call: Call, operator: "+" | "-"): Emitted {
  const { type, literal, span } = call.arg(1);
  if (type.kind === "text" && !/^-?\d{1,9}$/.test(literal ?? "")) unsupported("A number of days that is text", span);
  if (type.kind === "integer" ? type.bits === 64 : type.kind !== "text" && type.kind !== "null")
    fail("The number of days must be an int.", span);
  return { type: DATE, sql: `(${call.arg(0, "date").sql} ${operator} ${call.arg(1, "int").sql})` };
}

function unitOf(call: Call): string {
  const unit = literalOf(call.arg(0), "A unit");
  if (unit === "dayofyear" && call.name.endsWith("add")) return "day";
  if (unit === "dayofyear") unsupported(`${call.name} in the unit ${unit}`, call.span);
  return TIMESTAMP_UNITS.includes(unit)
    ? unit
    : fail(`Spark has no unit ${unit}. Write it in full, as in day.`, call.span);
}

function addToTimestamp(call: Call): Emitted {
  const { type } = call.arg(2);
  return {
    type: type.kind === "timestamp" ? type : TIMESTAMP,
    sql: addUnits(call.arg(2, "timestamp").sql, call.arg(1, "int").sql, unitOf(call), call.span),
  };
}

function monthNumber(x: string): string {
  return `(year(${x}) * 12 + month(${x}))`;
}

/** Java counts from the start's date to the last date on which the start's time of day has been reached. */
function wholeMonths(start: string, end: string): string {
  const [from, to] = [start, end].map((x) => stored(x, DATE));
  const [fromTime, toTime] = [start, end].map((x) => `CAST(${x} AS TIME)`);
  const shift = choose(
    [
      [`${to} > ${from} AND ${toTime} < ${fromTime}`, "-1"],
      [`${to} < ${from} AND ${toTime} > ${fromTime}`, "1"],
    ],
    "0",
  );
  const packed = (x: string): string => `(${monthNumber(x)} * 32 + day(${x}))`;
  return `((${packed(`${to} + ${shift}`)} - ${packed(start)}) // 32)`;
}

function wholeUnitsBetween(call: Call): Emitted {
  const unit = unitOf(call);
  const [start, end] = [call.arg(1, "timestamp").sql, call.arg(2, "timestamp").sql];
  const months = MONTHS[unit];
  if (months) return { type: BIGINT, sql: `(${once([start, end], wholeMonths)} // ${months})` };
  return { type: BIGINT, sql: `((epoch_us(${end}) - epoch_us(${start})) // ${MICROSECONDS[unit]})` };
}

function daysBetween(call: Call): Emitted {
  return { type: INT, sql: stored(`${call.arg(0, "date").sql} - ${call.arg(1, "date").sql}`, INT) };
}

/** Whole on the same day of the month or at two month ends, and otherwise by a month of 31 days, to eight places. */
function monthsBetween(call: Call): Emitted {
  const rounds = call.args[2]?.sql ?? "true";
  if (rounds !== "true" && rounds !== "false") unsupported("A roundOff that is not true or false", call.span);
  const seconds = (x: string): string => `(((day(${x}) * 24 + hour(${x})) * 60 + minute(${x})) * 60 + second(${x}))`;
  const atMonthEnd = (x: string): string => `day(${x}) = day(last_day(${x}))`;
  const sql = once([call.arg(0, "timestamp").sql, call.arg(1, "timestamp").sql], (end, start) => {
    const months = stored(`${monthNumber(end)} - ${monthNumber(start)}`, DOUBLE);
    const exact = `(${months} + (${seconds(end)} - ${seconds(start)}) / ${31 * 86_400})`;
    return choose(
      [[`day(${end}) = day(${start}) OR (${atMonthEnd(end)} AND ${atMonthEnd(start)})`, months]],
      rounds === "true" ? `floor(${exact} * 1e8 + 0.5) / 1e8` : exact,
    );
  });
  return { type: DOUBLE, sql };
}

const WEEKDAYS = ["MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"];

function nextDay(x: string, name: string): string {
  const spellings = WEEKDAYS.flatMap((day) => [day.slice(0, 2), day.slice(0, 3), day]).map(text);
  const wanted = `(list_position([${spellings.join(", ")}], upper(${name})) + 2) // 3`;
  return `${x} + CAST((${wanted} - isodow(${x}) + 6) % 7 + 1 AS INTEGER)`;
}

function clock(type: SqlType): FunctionEntry {
  return custom(0, 0, (call) => ({ type, sql: stored(stored(text(call.now()), TIMESTAMP), type) }));
}

/** Spark's functions that take dates and timestamps apart, and calculate with them, in UTC. */
export const dateFunctions: FunctionTable = {
  "current_date curdate": clock(DATE),
  "current_timestamp now": clock(TIMESTAMP),
  localtimestamp: clock({ kind: "timestamp", precision: 6, variant: "ntz" }),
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
  dayname: scalar(["date"], TEXT, (x) => `strftime(${x}, '%a')`),
  monthname: scalar(["date"], TEXT, (x) => `strftime(${x}, '%b')`),
  "extract date_part datepart": custom(2, 2, (call) => part(call, literalOf(call.arg(0), "A field").toLowerCase(), 1)),
  last_day: scalar(["date"], DATE, (x) => `last_day(${x})`),
  next_day: scalar(["date", "text"], DATE, nextDay),
  add_months: scalar(["date", "int"], DATE, (x, months) => `${x} + to_months(${months})`),
  months_between: custom(2, 3, monthsBetween),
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
  "timestampdiff timediff": { ...custom(3, 3, wholeUnitsBetween), unitFrom: 3 },
  trunc: custom(2, 2, (call) => truncate(call, 1, DATE, DATE_UNITS)),
  date_trunc: custom(2, 2, (call) => truncate(call, 0, TIMESTAMP, TIMESTAMP_UNITS)),
};
