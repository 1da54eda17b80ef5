import type { Dialect } from "../dialect.ts";
import { isNumeric, textToDecimal, toFloat, unscaled } from "../emit/number.ts";
import { choose, once, raiseUnsupported, stored, storedOrNull, type Value } from "../emit/value.ts";
import { fail, unsupported } from "../failure.ts";
import {
  BIGINT,
  DOUBLE,
  INT,
  storageType,
  TEXT,
  typeName,
  type DecimalType,
  type IntegerType,
  type SqlType,
} from "../types.ts";
import { fromText } from "./from-text.ts";
import { SAME_IN_EVERY_JAVA, toText } from "./to-text.ts";

/** Spark's casts with ANSI off: NULL where text does not parse, and integers that wrap round. */
export const cast: Dialect["cast"] = (value, target, { mode = "cast" } = {}) => {
  const type = target.kind === "text" ? TEXT : target;
  const { span, literal } = value;
  if (mode === "literal" && !isTimeLiteral(literal ?? "")) {
    unsupported("A date or timestamp literal that is not in ISO form", span);
  }
  if (value.type.kind === type.kind && storageType(value.type) === storageType(type)) return { ...value, type };
  const sql = value.type.kind === "null" ? fromVoid(value, type) : convert(value, type, mode === "try");
  return {
    type,
    span,
    sql: sql ?? unsupported(`Converting ${typeName(value.type, "spark")} to ${typeName(type, "spark")}`, span),
  };
};

/** Keeps the low bits of a wider integer, as Java does. */
export function wrap(sql: string, type: IntegerType): string {
  const half = 2n ** BigInt(type.bits - 1);
  const wide = type.bits === 64 ? "HUGEINT" : "BIGINT";
  return stored(
    `((${sql} + CAST(${half} AS ${wide})) & CAST(${half * 2n - 1n} AS ${wide})) - CAST(${half} AS ${wide})`,
    type,
  );
}

/** A value of no type is NULL, unless it raises first, as `raise_error` does. */
function fromVoid({ sql, type }: Value, to: SqlType): string {
  return stored(sql === stored("NULL", type) ? "NULL" : stored(sql, TEXT), to);
}

/** Whether Spark is sure to accept the text after DATE or TIMESTAMP; it raises where a cast would give NULL. */
function isTimeLiteral(literal: string): boolean {
  const form =
    /^(\d{4})-(\d\d?)-(\d\d?)([ T]([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?(Z|[+-](0\d|1[0-4]):[0-5]\d)?)?)?$/;
  const [, year, month = "", day = ""] = form.exec(literal) ?? [];
  const iso = `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  return !Number.isNaN(Date.parse(iso)) && new Date(iso).toISOString().startsWith(iso);
}

function convert(value: Value, to: SqlType, strict: boolean): string | undefined {
  const { type: from, sql } = value;
  if (from.kind === "text") return fromText(value, to, strict);
  if (to.kind === "text") return toText(value, strict);
  if (isNumeric(from) && isNumeric(to)) return betweenNumbers(value, to, strict);
  if (isNumeric(from) && to.kind === "boolean") return `(${sql} <> 0)`;
  if (from.kind === "boolean" && isNumeric(to)) return storedOrNull(stored(sql, INT), to);
  if (isTime(from) && isTime(to)) return stored(sql, to);
  if (isTime(from) && isQuantity(to)) return fromTime(value, to, strict);
  if (isQuantity(from) && isTime(to)) return toTime(value, to, strict);
  if (["array", "map", "struct"].includes(from.kind) && from.kind !== to.kind) forbid(value, to);
  return undefined;
}

function isTime({ kind }: SqlType): boolean {
  return kind === "date" || kind === "timestamp";
}

function isQuantity(type: SqlType): boolean {
  return isNumeric(type) || type.kind === "boolean";
}

function forbid({ type, span }: Value, to: SqlType): never {
  return fail(`Spark cannot convert ${typeName(type, "spark")} to ${typeName(to, "spark")}.`, span);
}

/** A timestamp counts as its seconds since 1970, and a date as NULL. `try_cast` allows only the first, to numbers. */
function fromTime(value: Value, to: SqlType, strict: boolean): string {
  const { type, sql, span } = value;
  if (type.kind !== "timestamp") return strict ? forbid(value, to) : stored("NULL", to);
  if (type.variant || (strict && to.kind === "boolean")) forbid(value, to);
  if (to.kind === "boolean") return `(epoch_us(${sql}) <> 0)`;
  if (to.kind === "integer") return storedOrNull(`epoch_us(date_trunc('second', ${sql})) // 1000000`, to);
  return cast({ type: DOUBLE, sql: `(${stored(`epoch_us(${sql})`, DOUBLE)} / 1e6)`, span }, to).sql;
}

/** A number counts as seconds since 1970, cut to microseconds, and true as one microsecond. */
function toTime(value: Value, to: SqlType, strict: boolean): string {
  const { type, sql, span } = value;
  if (to.kind !== "timestamp" || to.variant || (strict && type.kind === "boolean")) forbid(value, to);
  if (type.kind === "boolean") return `make_timestamp(${stored(sql, BIGINT)})`;
  return once([sql], (x) => {
    const seconds = stored(x, DOUBLE);
    const microseconds =
      type.kind === "decimal"
        ? `${unscaled({ sql: x, type })} * ${10n ** BigInt(Math.max(0, 6 - type.scale))} // ${10n ** BigInt(Math.max(0, type.scale - 6))}`
        : type.kind === "float"
          ? `trunc(${seconds} * 1e6)`
          : `${stored(x, BIGINT)} * 1000000`;
    return choose([
      [`abs(${seconds}) < 9e12`, `make_timestamp(${stored(microseconds, BIGINT)})`],
      [`isfinite(${seconds})`, raiseUnsupported("A timestamp this far from 1970", span, x)],
    ]);
  });
}

function betweenNumbers(value: Value, to: SqlType, strict: boolean): string {
  const { type: from, sql } = value;
  if (to.kind === "integer") return toInteger(value, to, strict);
  if (to.kind === "decimal") return from.kind === "float" ? floatToDecimal(value, to) : storedOrNull(sql, to);
  if (from.kind !== "float" || from.bits === 32) return toFloat(value, to);
  // DuckDB fails where a double is too large for a float, and Java gives an infinity.
  return once([sql], (x) => `coalesce(${storedOrNull(x, to)}, ${stored(`${x} * CAST('inf' AS DOUBLE)`, to)})`);
}

/** Spark rounds the digits that Java writes for the double, so 1.005 rounds up. */
function floatToDecimal({ sql, span }: Value, to: DecimalType): string {
  const read = (x: string): string => textToDecimal(stored(stored(x, DOUBLE), TEXT), to);
  const [sure, room] = [SAME_IN_EVERY_JAVA[64].below, 10 ** (to.precision - to.scale)];
  if (room < sure) return read(sql);
  const refusal = (x: string): string => raiseUnsupported("Converting a float this large to a decimal", span, x);
  return once([sql], (x) =>
    choose([[`abs(${x}) > ${sure} AND abs(${x}) <= ${room.toExponential()}`, refusal(x)]], read(x)),
  );
}

/** An exact number wraps round. A float stops at the ends of an int or a bigint, and wraps from an int to less. */
function toInteger({ type: from, sql }: Value, to: IntegerType, strict: boolean): string {
  if (from.kind === "integer" && from.bits <= to.bits) return stored(sql, to);
  const whole = from.kind === "integer" ? sql : `trunc(${sql})`;
  if (strict) return storedOrNull(whole, to);
  if (from.kind === "decimal" && 10 ** (from.precision - from.scale) <= 2 ** (to.bits - 1)) return stored(whole, to);
  if (from.kind !== "float") return wrap(`CAST(${whole} AS HUGEINT)`, to);
  const wide: IntegerType = to.bits === 64 ? to : INT;
  const most = 2n ** BigInt(wide.bits - 1) - 1n;
  const saturated = once([whole], (x) => {
    const end = choose([
      [`isnan(${x})`, "0"],
      [`${x} > 0`, `${most}`],
      [`${x} < 0`, `${-most} - 1`],
    ]);
    return `coalesce(${storedOrNull(x, wide)}, ${end})`;
  });
  return to.bits < 32 ? wrap(saturated, to) : stored(saturated, to);
}
