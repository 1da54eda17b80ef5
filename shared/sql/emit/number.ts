import type { Emitted } from "../dialect.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import { decimal, DOUBLE, type DecimalType, type SqlType } from "../types.ts";
import { once, stored, storedOrNull, text, type Value } from "./value.ts";

/** The most digits that a decimal has, in both dialects and in DuckDB. */
export const MOST_DIGITS = 38;

/** The most digits that a 64-bit integer always holds. */
const SHORT_DIGITS = 18;

/** Whether a type is an integer, a decimal or a float. */
export function isNumeric(type: SqlType): boolean {
  return type.kind === "integer" || type.kind === "decimal" || type.kind === "float";
}

/** A literal with a point, or too large for an integer, typed by its digits. */
export function decimalLiteral(digits: string, span: Span): Emitted {
  const [whole = "", fraction = ""] = digits.replace(/^-?0*/, "").split(".");
  const type = decimal(Math.max(1, whole.length + fraction.length), fraction.length);
  if (type.precision > MOST_DIGITS) fail(`A number can have at most ${MOST_DIGITS} digits.`, span);
  return numberOf(digits, type);
}

/** A literal of a given type. */
export function numberOf(digits: string, type: SqlType): Emitted {
  const plain = type.kind === "integer" && type.bits === 32 && /^\d+$/.test(digits);
  return { type, sql: plain ? digits : stored(text(digits), type), literal: digits };
}

/** The decimal type that holds an exact number. `bigintDigits` differs between the dialects. */
export function asDecimal(type: SqlType, bigintDigits: number): DecimalType {
  if (type.kind === "decimal") return type;
  return decimal(type.kind === "integer" ? { 8: 3, 16: 5, 32: 10, 64: bigintDigits }[type.bits] : 1, 0);
}

/** As `asDecimal`, but an integer literal, other than Spark's `1Y`, counts only the digits that it has. */
export function operandDecimal(value: Value, bigintDigits: number): DecimalType {
  if (value.type.kind !== "integer" || value.type.bits === 8 || value.literal === undefined)
    return asDecimal(value.type, bigintDigits);
  return decimal(Math.max(1, value.literal.replace(/^-?0*/, "").length), 0);
}

/** The decimal that holds both, giving up digits after the point when 38 are too few. */
export function widerDecimal(left: DecimalType, right: DecimalType): DecimalType {
  const whole = Math.max(left.precision - left.scale, right.precision - right.scale);
  const scale = Math.min(Math.max(left.scale, right.scale), MOST_DIGITS - whole);
  return decimal(whole + scale, scale);
}

/** The operators that both dialects apply to decimals. */
export type Arithmetic = "+" | "-" | "*" | "/" | "%";

/** The type of a decimal result before it is cut to 38 digits. Spark took these rules from SQL Server. */
export function exactResult(operator: Arithmetic, left: DecimalType, right: DecimalType): DecimalType {
  const scale = Math.max(left.scale, right.scale);
  const wholes = [left.precision - left.scale, right.precision - right.scale];
  if (operator === "*") return decimal(left.precision + right.precision + 1, left.scale + right.scale);
  if (operator === "%") return decimal(Math.min(...wholes) + scale, scale);
  if (operator !== "/") return decimal(Math.max(...wholes) + scale + 1, scale);
  const quotientScale = Math.max(6, left.scale + right.precision + 1);
  return decimal(left.precision - left.scale + right.scale + quotientScale, quotientScale);
}

/** Cuts a type to 38 digits, keeping at least six after the point. */
export function capped(type: DecimalType): DecimalType {
  if (type.precision <= MOST_DIGITS) return type;
  return decimal(MOST_DIGITS, Math.max(MOST_DIGITS - (type.precision - type.scale), Math.min(type.scale, 6)));
}

/** An exact number as SQL, with the decimal type that it counts as. */
export type Exact = { sql: string; type: DecimalType };

/** Adds, subtracts, multiplies or takes a remainder exactly, then rounds to `result`. Past 38 digits DuckDB fails. */
export function exactArithmetic(
  operator: Exclude<Arithmetic, "/">,
  left: Exact,
  right: Exact,
  result: DecimalType,
  span: Span,
): string {
  const exact = exactResult(operator === "%" ? "+" : operator, left.type, right.type);
  if (exact.scale > MOST_DIGITS) unsupported(`A product with more than ${MOST_DIGITS} digits after the point`, span);
  // DuckDB keeps the width of its operands, so they must already have room for the result.
  const widen = ({ sql, type }: Exact): string =>
    stored(sql, decimal(Math.min(exact.precision, MOST_DIGITS), operator === "*" ? type.scale : exact.scale));
  return stored(`${widen(left)} ${operator} ${widen(right)}`, result);
}

/** A decimal's digits as one integer, with no point. */
export function unscaled({ sql, type }: Exact, storage: "BIGINT" | "HUGEINT" = "HUGEINT"): string {
  if (type.scale === 0) return `CAST(${sql} AS ${storage})`;
  if (type.precision + type.scale > SHORT_DIGITS)
    return `CAST(replace(CAST(${sql} AS VARCHAR), '.', '') AS ${storage})`;
  return `CAST(${stored(sql, decimal(SHORT_DIGITS, type.scale))} * ${10 ** type.scale} AS ${storage})`;
}

/** Divides on integers, as DuckDB would divide decimals as doubles. The divisor must not be zero. */
export function exactQuotient(
  left: Exact,
  right: Exact,
  result: DecimalType,
  rounding: "round" | "truncate",
  span: Span,
): string {
  const short = shortQuotient(left, right, result, rounding);
  if (short) return short;
  const scale = result.scale + (rounding === "round" ? 1 : 0);
  const shift = scale - left.type.scale + right.type.scale;
  if (scale > MOST_DIGITS || Math.abs(shift) > MOST_DIGITS)
    unsupported(`A quotient that needs more than ${MOST_DIGITS} digits`, span);
  const times = (sql: string, exponent: number): string => (exponent > 0 ? `(${sql} * ${powerOfTen(exponent)})` : sql);
  return stored(withPoint(`${times(unscaled(left), shift)} // ${times(unscaled(right), -shift)}`, scale), result);
}

const MOST_DIVISION_STEPS = 4;

/**
 * Long division in 64 bits, several digits a step, where the types allow it: DuckDB's 128-bit division is over ten
 * times slower. Every step has the quotient's sign, since `//` truncates and `%` follows the dividend.
 */
function shortQuotient(
  left: Exact,
  right: Exact,
  result: DecimalType,
  rounding: "round" | "truncate",
): string | undefined {
  const shift = result.scale - left.type.scale + right.type.scale;
  const [firstRoom, room] = [SHORT_DIGITS - left.type.precision, SHORT_DIGITS - right.type.precision];
  if (
    shift < 0 ||
    shift > MOST_DIGITS ||
    firstRoom < 0 ||
    room < 0 ||
    shift > firstRoom + room * (MOST_DIVISION_STEPS - 1)
  )
    return undefined;
  return once([unscaled(left, "BIGINT"), unscaled(right, "BIGINT")], (dividend, divisor) => {
    const terms: string[] = [];
    let [remainder, placesLeft] = [dividend, shift];
    do {
      const places = Math.min(placesLeft, terms.length === 0 ? firstRoom : room);
      const shifted = `${remainder} * ${10n ** BigInt(places)}`;
      placesLeft -= places;
      terms.push(`CAST(${shifted} // ${divisor} AS HUGEINT) * ${powerOfTen(placesLeft)}`);
      remainder = `(${shifted} % ${divisor})`;
    } while (placesLeft > 0);
    if (rounding === "round") terms.push(`${remainder} * 2 // ${divisor}`);
    return stored(withPoint(terms.join(" + "), result.scale), result);
  });
}

/** A power of ten, up to the 38th, as a 128-bit integer. */
export function powerOfTen(exponent: number, storage: "HUGEINT" | "UHUGEINT" = "HUGEINT"): string {
  return `CAST('${10n ** BigInt(exponent)}' AS ${storage})`;
}

/** The decimal that has these digits, `scale` of them after the point. */
export function withPoint(digits: string, scale: number): string {
  const unit = stored(text(scale === 0 ? "1" : `0.${"1".padStart(scale, "0")}`), decimal(MOST_DIGITS, scale));
  return `(${stored(digits, decimal(MOST_DIGITS, 0))} * ${unit})`;
}

/** Reads a number that may have an exponent, or gives NULL. DuckDB needs room for the mantissa as it is written. */
export function textToDecimal(sql: string, type: DecimalType): string {
  return storedOrNull(storedOrNull(sql, decimal(MOST_DIGITS, type.scale)), type);
}

/** The nearest float. DuckDB rounds a long decimal twice unless it goes through text. */
export function toFloat(value: Emitted, type: SqlType = DOUBLE): string {
  const long = value.type.kind === "decimal" && (value.type.precision > 15 || type !== DOUBLE);
  return stored(long ? `CAST(${value.sql} AS VARCHAR)` : value.sql, type);
}

/** An exact number as text. DuckDB drops the 0 of 0.5 when the type has no room for it. */
export function exactText({ sql, type }: Emitted): string {
  const padded = type.kind === "decimal" && type.precision === type.scale;
  return padded ? `regexp_replace(CAST(${sql} AS VARCHAR), '^(-?)\\.', '\\10.')` : `CAST(${sql} AS VARCHAR)`;
}
