import type { Emitted } from "../dialect.ts";
import {
  capped,
  exactArithmetic,
  exactQuotient,
  exactResult,
  MOST_DIGITS,
  powerOfTen,
  unscaled,
  withPoint,
  type Arithmetic,
  type Exact,
} from "../emit/number.ts";
import { choose, once, raiseUnsupported, stored, storedOrNull } from "../emit/value.ts";
import type { Span } from "../failure.ts";
import { decimal, DOUBLE, type DecimalType } from "../types.ts";

/** Two decimals on which an operator works, and the type of its result. */
type Operation = { operator: Arithmetic; left: Exact; right: Exact; result: DecimalType; span: Span };

const wholeDigits = ({ precision, scale }: DecimalType): number => precision - scale;
const power = (exponent: number): string => powerOfTen(exponent, "UHUGEINT");
const size = ({ sql }: Exact): string => `abs(${stored(sql, DOUBLE)})`;
const digitsOf = (value: Exact): string => `CAST(abs(${unscaled(value)}) AS UHUGEINT)`;

/**
 * Spark works a decimal out exactly, rounds it half up to the result's scale, and gives NULL if it does not fit.
 * DuckDB stops at 38 digits on the way, so where the types allow more, each row's size chooses the method.
 * A divisor must not be zero.
 */
export function decimalArithmetic(operator: Arithmetic, left: Exact, right: Exact, span: Span): Emitted {
  const result = capped(exactResult(operator, left.type, right.type));
  const operation = { operator, left, right, result, span };
  if (digitsOnTheWay(operation) <= MOST_DIGITS) return { type: result, sql: direct(operation) };
  const sql = once([left.sql, right.sql], (first, second) =>
    bySize({ ...operation, left: { ...left, sql: first }, right: { ...right, sql: second } }),
  );
  return { type: result, sql };
}

/** The whole part of a quotient, as a 128-bit integer. */
export function wholeDecimalQuotient(left: Exact, right: Exact, span: Span): string {
  return `CAST(${exactQuotient(left, right, decimal(MOST_DIGITS, 0), "truncate", span)} AS HUGEINT)`;
}

/** How many places a dividend moves left, so that an integer division leaves one digit to round by. */
function shiftOf({ left, right, result }: Operation): number {
  return result.scale + 1 - left.type.scale + right.type.scale;
}

function digitsOnTheWay(operation: Operation): number {
  const { operator, left, right } = operation;
  if (operator === "/") return left.type.precision + shiftOf(operation);
  return exactResult(operator === "%" ? "+" : operator, left.type, right.type).precision;
}

function direct({ operator, left, right, result, span }: Operation): string {
  return operator === "/"
    ? exactQuotient(left, right, result, "round", span)
    : exactArithmetic(operator, left, right, result, span);
}

function bySize(operation: Operation): string {
  const { operator, left, right, result, span } = operation;
  const estimate = `abs(${stored(left.sql, DOUBLE)} ${operator} ${stored(right.sql, DOUBLE)})`;
  const branches: [string, string][] = [[`${left.sql} IS NULL OR ${right.sql} IS NULL`, "NULL"]];
  const small = smallEnough(operation);
  if (small) branches.unshift([small, direct(operation)]);
  if (operator === "*" || operator === "/") {
    branches.push([`${estimate} > 1.001e${wholeDigits(result)}`, "NULL"]);
    const digits = operator === "*" ? longProduct(operation) : longQuotient(operation);
    const sign = `sign(${left.sql}) * sign(${right.sql})`;
    const signed = `TRY_CAST(${digits} AS HUGEINT) * ${sign}`;
    const fitted = withPoint(storedOrNull(signed, decimal(MOST_DIGITS, 0)), result.scale);
    return stored(choose(branches, storedOrNull(fitted, result)), result);
  }
  if (operator !== "%" && [left, right].every(({ type }) => type.scale === result.scale)) {
    const widest = ({ sql, type }: Exact): string => stored(sql, decimal(MOST_DIGITS, type.scale));
    return stored(choose(branches, `try(${widest(left)} ${operator} ${widest(right)})`), result);
  }
  const refusal = raiseUnsupported(`A calculation that needs more than ${MOST_DIGITS} digits`, span);
  return stored(choose(branches, refusal), result);
}

/** A condition under which `direct` stays within 38 digits, with a margin for the doubles that judge it. */
function smallEnough(operation: Operation): string | undefined {
  const { operator, left, right, result } = operation;
  if (operator === "/") {
    const shift = shiftOf(operation);
    const possible = shift <= MOST_DIGITS && result.scale < MOST_DIGITS;
    return possible ? `${size(left)} < 0.9e${MOST_DIGITS - shift - left.type.scale}` : undefined;
  }
  const { scale } = exactResult(operator, left.type, right.type);
  if (scale > MOST_DIGITS) return undefined;
  return `${size(left)} ${operator === "*" ? "*" : "+"} ${size(right)} < 0.9e${MOST_DIGITS - scale}`;
}

/** The digits of a product's magnitude, by long multiplication in halves of 19 digits. */
function longProduct({ left, right, result }: Operation): string {
  const dropped = left.type.scale + right.type.scale - result.scale;
  const [half, full] = [power(MOST_DIGITS / 2), power(MOST_DIGITS)];
  const roundOff = (sql: string, places: number): string =>
    places === 0 ? sql : `((${sql} + ${power(places)} // CAST(2 AS UHUGEINT)) // ${power(places)})`;
  return once([digitsOf(left), digitsOf(right)], (a, b) => {
    const middle = `((${a} // ${half}) * (${b} % ${half}) + (${a} % ${half}) * (${b} // ${half}))`;
    const low = `((${a} % ${half}) * (${b} % ${half}) + (${middle} % ${half}) * ${half})`;
    const high = `((${a} // ${half}) * (${b} // ${half}) + ${middle} // ${half})`;
    return once([high, low], (upper, lower) => {
      const carried = `(${upper} + ${lower} // ${full})`;
      if (dropped > MOST_DIGITS) return roundOff(carried, dropped - MOST_DIGITS);
      return `(${carried} * ${power(MOST_DIGITS - dropped)} + ${roundOff(`${lower} % ${full}`, dropped)})`;
    });
  });
}

/** The digits of a quotient's magnitude, by long division a digit at a time, rounded by what then remains. */
function longQuotient(operation: Operation): string {
  const ten = power(1);
  return once([digitsOf(operation.left), digitsOf(operation.right)], (a, b) => {
    const start = `struct_pack(quotient := ${a} // ${b}, remainder := ${a} % ${b})`;
    const steps = `list_transform(range(${shiftOf(operation)}), lambda place: ${start})`;
    const next = `struct_pack(quotient := so_far.quotient * ${ten} + so_far.remainder * ${ten} // ${b}, remainder := so_far.remainder * ${ten} % ${b})`;
    const rounded = `final.quotient + CAST(final.remainder >= ${b} - final.remainder AS UHUGEINT)`;
    return `list_transform([list_reduce(${steps}, lambda so_far, place: ${next})], lambda final: ${rounded})[1]`;
  });
}
