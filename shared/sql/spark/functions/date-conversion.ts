import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { custom, scalar } from "../../emit/entries.ts";
import { isNumeric } from "../../emit/number.ts";
import { choose, literalOf, once, raiseUnsupported, stored, text, type Value } from "../../emit/value.ts";
import { fail, unsupported } from "../../failure.ts";
import { BIGINT, DATE, decimal, INT, TEXT, TIMESTAMP, typeName, type SqlType } from "../../types.ts";
import { cast } from "../casts.ts";
import { writeTimestamp } from "../date-pattern.ts";
import { readTimestamp } from "../date-reading.ts";

const TIMESTAMP_NTZ: SqlType = { kind: "timestamp", precision: 6, variant: "ntz" };
const EPOCH = "DATE '1970-01-01'";

function patternAt(call: Call, index: number): Value {
  const literal = "yyyy-MM-dd HH:mm:ss";
  return call.args[index] ?? { type: TEXT, sql: text(literal), literal, span: call.span };
}

/** A date or a timestamp is taken as it is, whatever the pattern. */
function moment(call: Call): string {
  const { type } = call.arg(0);
  if (type.kind === "date" || type.kind === "timestamp") return call.arg(0, "timestamp").sql;
  return readTimestamp(call.arg(0, "text").sql, patternAt(call, 1));
}

function parser(type: SqlType): FunctionEntry {
  return custom(1, 2, (call) => {
    const readsNumberAsText = type === DATE && isNumeric(call.arg(0).type);
    if (call.args.length === 1) return { type, sql: cast(call.arg(0, readsNumberAsText ? "text" : "any"), type).sql };
    if (type === TIMESTAMP_NTZ && /[XZ]/.test(call.arg(1).literal ?? ""))
      unsupported(`${call.name} with a zone`, call.span);
    return { type, sql: stored(moment(call), type) };
  });
}

function unixTimestamp(call: Call): Emitted {
  const sql = call.args.length > 0 ? moment(call) : stored(text(call.now()), TIMESTAMP);
  // Unlike a cast, this rounds towards 1970.
  return { type: BIGINT, sql: `(epoch_us(${sql}) // 1000000)` };
}

/** The seconds from 1970 to the years 1 and 10000. */
const [EARLIEST, LATEST] = [-62_135_596_800n, 253_402_300_800n];

/** The timestamp at a count of units since 1970, each so many microseconds long. */
function sinceEpoch(call: Call, count: string, microseconds: bigint): string {
  const [least, limit] = [EARLIEST, LATEST].map((seconds) => (seconds * 1_000_000n) / microseconds);
  return once([count], (x) =>
    choose(
      [[`${x} < ${least} OR ${x} >= ${limit}`, raiseUnsupported("A time outside the years 1 to 9999", call.span, x)]],
      `make_timestamp(CAST(${x} * CAST(${microseconds} AS BIGINT) AS BIGINT))`,
    ),
  );
}

function fromCount(microseconds: bigint): FunctionEntry {
  return custom(1, 1, (call) => {
    const { type, sql, span } = call.arg(0);
    const exact = call.name === "timestamp_seconds" && type.kind === "decimal" && type.scale <= 6;
    if (type.kind !== "integer" && !exact) unsupported(`${call.name} of ${typeName(type, "spark")}`, span);
    return { type: TIMESTAMP, sql: sinceEpoch(call, sql, microseconds) };
  });
}

function toCount(unit: string, microseconds: number): FunctionEntry {
  return custom(1, 1, (call) => {
    const { type, sql, span } = call.arg(0);
    if (type.kind !== "timestamp" || type.variant) unsupported(`${call.name} of ${typeName(type, "spark")}`, span);
    return { type: BIGINT, sql: `(epoch_us(date_trunc('${unit}', ${sql})) // ${microseconds})` };
  });
}

function fromUnixTime(call: Call): Emitted {
  call.arg(0, "number");
  const seconds = cast(call.arg(0), BIGINT).sql;
  return { type: TEXT, sql: writeTimestamp(sinceEpoch(call, seconds, 1_000_000n), patternAt(call, 1)) };
}

function makeDate(year: string, month: string, day: string): string {
  return `TRY(make_date(${year}, ${month}, ${day}))`;
}

/** Sixty seconds exactly is allowed, and starts the next minute. */
function makeTimestamp(type: SqlType): FunctionEntry {
  return custom(6, 6, (call) => {
    call.arg(5, "number");
    const args = [...[0, 1, 2, 3, 4].map((index) => call.arg(index, "int")), cast(call.arg(5), decimal(16, 6))];
    const sql = once(
      args.map((arg) => arg.sql),
      (year, month, day, hour, minute, second) =>
        choose([
          [
            `${hour} BETWEEN 0 AND 23 AND ${minute} BETWEEN 0 AND 59 AND ${second} BETWEEN 0 AND 60`,
            `${makeDate(year, month, day)} + to_minutes(${hour} * 60 + ${minute}) + to_microseconds(CAST(${second} * 1000000 AS BIGINT))`,
          ],
        ]),
    );
    return { type, sql };
  });
}

/** A zone, as minutes east of UTC or as the name of a region. */
function zoneOf(value: Value): number | string {
  const name = literalOf(value, "A time zone");
  if (/^(UTC|GMT|Z|Etc\/UTC)$/.test(name)) return 0;
  const [, sign, hours, minutes = "0"] = /^(?:UTC|GMT)?([+-])(0?\d|1[0-7])(?::([0-5]\d))?$/.exec(name) ?? [];
  if (sign) return Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes));
  if (name.endsWith(" Time"))
    fail(`Spark does not know the Windows zone '${name}'. Write a region, such as 'Europe/London'.`, value.span);
  // Java minds the case of a name, and gives short names meanings of its own.
  if (/^(US|Canada)\/(Eastern|Central|Mountain|Pacific)$|^CET$|^Asia\/Kolkata$/.test(name)) return name;
  return Intl.supportedValuesOf("timeZone").includes(name) ? name : unsupported(`The time zone '${name}'`, value.span);
}

function inRegion(sql: string, region: string): string {
  return `timezone(${text(region)}, timezone('UTC', ${sql}))`;
}

/** Zone databases disagree about the times before 1970. */
function since1970(sql: string, zone: Value, convert: (x: string) => string): string {
  return once([sql], (x) =>
    choose([[`${x} < ${EPOCH}`, raiseUnsupported("A time zone's rules before 1970", zone.span, x)]], convert(x)),
  );
}

function fromUtc(sql: string, zone: Value): string {
  const rule = zoneOf(zone);
  return typeof rule === "number" ? `(${sql} + to_minutes(${rule}))` : since1970(sql, zone, (x) => inRegion(x, rule));
}

/** Java takes the offset from before a change of the clocks for a time that the change repeats or skips. */
function toUtc(sql: string, zone: Value): string {
  const rule = zoneOf(zone);
  if (typeof rule === "number") return `(${sql} - to_minutes(${rule}))`;
  return since1970(sql, zone, (x) => {
    const dayBefore = `(${x} - INTERVAL 1 DAY)`;
    const earlier = `make_timestamp(epoch_us(${x}) - epoch_us(${inRegion(dayBefore, rule)}) + epoch_us(${dayBefore}))`;
    return choose([[`${inRegion(earlier, rule)} = ${x}`, earlier]], `timezone('UTC', timezone(${text(rule)}, ${x}))`);
  });
}

function convertZone(call: Call): Emitted {
  const last = call.args.length - 1;
  const { type } = call.arg(last);
  if (type.kind === "text") unsupported("convert_timezone of text", call.span);
  const { sql } = call.arg(last, "timestamp");
  return { type: TIMESTAMP_NTZ, sql: fromUtc(last === 2 ? toUtc(sql, call.arg(0)) : sql, call.arg(last - 1)) };
}

/** Spark's functions that turn dates and timestamps into text, numbers or other zones, and back. */
export const dateConversionFunctions: FunctionTable = {
  "to_date try_to_date": parser(DATE),
  "to_timestamp try_to_timestamp to_timestamp_ltz": parser(TIMESTAMP),
  to_timestamp_ntz: parser(TIMESTAMP_NTZ),
  date_format: custom(2, 2, (call) => ({ type: TEXT, sql: writeTimestamp(call.arg(0, "timestamp").sql, call.arg(1)) })),
  unix_timestamp: custom(0, 2, unixTimestamp),
  to_unix_timestamp: custom(1, 2, unixTimestamp),
  from_unixtime: custom(1, 2, fromUnixTime),
  timestamp_seconds: fromCount(1_000_000n),
  timestamp_millis: fromCount(1000n),
  timestamp_micros: fromCount(1n),
  unix_seconds: toCount("second", 1e6),
  unix_millis: toCount("millisecond", 1e3),
  unix_micros: toCount("microsecond", 1),
  unix_date: custom(1, 1, (call) => {
    const { type, sql, span } = call.arg(0);
    if (type.kind !== "date") unsupported(`unix_date of ${typeName(type, "spark")}`, span);
    return { type: INT, sql: stored(`${sql} - ${EPOCH}`, INT) };
  }),
  date_from_unix_date: scalar(["int"], DATE, (days) => `${EPOCH} + ${days}`),
  make_date: scalar(["int", "int", "int"], DATE, makeDate),
  "make_timestamp try_make_timestamp make_timestamp_ltz": makeTimestamp(TIMESTAMP),
  "make_timestamp_ntz try_make_timestamp_ntz": makeTimestamp(TIMESTAMP_NTZ),
  from_utc_timestamp: custom(2, 2, (call) => ({
    type: TIMESTAMP,
    sql: fromUtc(call.arg(0, "timestamp").sql, call.arg(1)),
  })),
  to_utc_timestamp: custom(2, 2, (call) => ({
    type: TIMESTAMP,
    sql: toUtc(call.arg(0, "timestamp").sql, call.arg(1)),
  })),
  convert_timezone: custom(2, 3, convertZone),
  current_timezone: scalar([], TEXT, () => "'UTC'"),
};
