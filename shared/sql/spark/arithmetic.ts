import type { Emitted } from "../dialect.ts";
import { operandDecimal, unscaled, type Arithmetic, type Exact } from "../emit/number.ts";
import { choose, once, raiseUnsupported, stored, type Value } from "../emit/value.ts";
import type { Span } from "../failure.ts";
import { BIGINT, DOUBLE, type IntegerType } from "../types.ts";
import { cast, wrap } from "./casts.ts";
import { BIGINT_DIGITS, wider } from "./coercion.ts";
import { decimalArithmetic, wholeDecimalQuotient } from "./decimals.ts";

/** Adds, subtracts, multiplies, divides or takes the remainder of two numbers. */
export function arithmetic(operator: Arithmetic, left: Value, right: Value, span: Span): Emitted {
  const common = wider(left.type, right.type, span);
  const divides = operator === "/" || operator === "%";
  if (common.kind === "decimal")
    return decimalArithmetic(operator, exact(left), exact(divides ? nonZero(right) : right), span);
  if (common.kind === "integer" && operator === "%") return integerRemainder(left, right, common);
  if (common.kind === "integer" && !divides) return wrappingArithmetic(operator, left, right, common);
  const type = operator === "/" ? DOUBLE : common;
  return { type, sql: `(${cast(left, type).sql} ${operator} ${cast(divides ? nonZero(right) : right, type).sql})` };
}

/** `div`, which gives a bigint. */
export function wholeQuotient(left: Value, right: Value, span: Span): Emitted {
  if (left.type.kind === "null" || right.type.kind === "null") return { type: BIGINT, sql: stored("NULL", BIGINT) };
  if (left.type.kind === "decimal" || right.type.kind === "decimal")
    return { type: BIGINT, sql: wrap(wholeDecimalQuotient(exact(left), exact(nonZero(right)), span), BIGINT) };
  const quotient = (storage: string): string => `(CAST(${left.sql} AS ${storage}) // ${nonZero(right).sql})`;
  // Only the least bigint over -1 overflows.
  const mayOverflow = magnitude(left) >= 2n ** 63n && mayBeMinusOne(right);
  return { type: BIGINT, sql: mayOverflow ? wrap(quotient("HUGEINT"), BIGINT) : quotient("BIGINT") };
}

/** Unary minus. The least integer of a type is its own negative. */
export function negate(value: Value): Emitted {
  const { type } = value;
  if (type.kind !== "integer") return { type, sql: `(- ${within34Digits(value)})` };
  return wrappingArithmetic("-", { ...value, sql: "0", literal: "0" }, value, type);
}

/** Spark rounds to 34 significant digits when it changes a decimal's sign, so a value with more is refused. */
export function within34Digits({ sql, type, span }: Value): string {
  if (type.kind !== "decimal" || type.precision <= 34) return sql;
  const limit = `1e${34 - type.scale}`;
  const digits = (x: string): string => `length(trim(CAST(${unscaled({ sql: x, type })} AS VARCHAR), '-0'))`;
  const refusal = (x: string): string => raiseUnsupported("Changing the sign of a number of over 34 digits", span, x);
  return once([sql], (x) =>
    choose(
      [
        [`abs(${stored(x, DOUBLE)}) < ${limit} / 2`, x],
        [`${digits(x)} > 34`, refusal(x)],
      ],
      x,
    ),
  );
}

function exact(value: Value): Exact {
  return { sql: value.sql, type: operandDecimal(value, BIGINT_DIGITS) };
}

/** NULL in place of zero. `nullif` would be shorter, but DuckDB expands it into two copies of its argument. */
function nonZero(value: Value): Value {
  if (value.literal !== undefined && Math.abs(Number(value.literal)) > 1e-30) return value;
  return { ...value, sql: once([value.sql], (divisor) => choose([[`${divisor} <> 0`, divisor]])) };
}

function mayBeMinusOne({ literal }: Value): boolean {
  return literal === undefined || Number(literal) === -1;
}

/** DuckDB fails on the least integer of a type modulo -1, unless it works in a wider one. */
function integerRemainder(left: Value, right: Value, type: IntegerType): Emitted {
  const dividend = mayBeMinusOne(right) ? `CAST(${left.sql} AS ${type.bits === 64 ? "HUGEINT" : "BIGINT"})` : left.sql;
  return { type, sql: stored(`${dividend} % ${nonZero(right).sql}`, type) };
}

/** An integer worked out in a wider type, and the most that its magnitude can be. */
type Unwrapped = { sql: string; most: bigint; storage?: "BIGINT" | "HUGEINT" };

/** A result that remembers its form before wrapping. That holds only while `sql` is still `wrappedAs`. */
type Chained = Emitted & { unwrapped?: Unwrapped & { wrappedAs: string } };

function magnitude({ type, literal }: Emitted): bigint {
  if (literal !== undefined && /^-?\d+$/.test(literal)) return BigInt(literal.replace("-", ""));
  return 2n ** BigInt((type.kind === "integer" ? type.bits : 64) - 1);
}

/**
 * Java's integers wrap round where DuckDB's fail. Wrapping once at the end of a chain gives the same low bits as
 * wrapping at each step, and keeps the SQL cheap and shallow.
 */
function wrappingArithmetic(operator: Arithmetic, left: Chained, right: Chained, type: IntegerType): Chained {
  const wrapped = (value: Chained): Unwrapped => ({ sql: value.sql, most: magnitude(value) });
  const resumed = (value: Chained): Unwrapped =>
    value.unwrapped?.wrappedAs === value.sql && value.type.kind === "integer" && value.type.bits === type.bits
      ? value.unwrapped
      : wrapped(value);
  const combine = (first: Unwrapped, second: Unwrapped): Unwrapped => {
    const most = operator === "*" ? first.most * second.most : first.most + second.most;
    const fitsBigint = most <= 2n ** 62n && first.storage !== "HUGEINT" && second.storage !== "HUGEINT";
    const storage = fitsBigint ? "BIGINT" : "HUGEINT";
    const start = first.storage === storage ? first.sql : `CAST(${first.sql} AS ${storage})`;
    return { sql: `(${start} ${operator} ${second.sql})`, most, storage };
  };
  const chained = combine(resumed(left), resumed(right));
  const hasRoom = chained.most <= (type.bits === 64 ? 2n ** 126n : 2n ** 62n);
  const result = hasRoom ? chained : combine(wrapped(left), wrapped(right));
  const sql = result.most < 2n ** BigInt(type.bits - 1) ? stored(result.sql, type) : wrap(result.sql, type);
  return { type, sql, unwrapped: { ...result, wrappedAs: sql } };
}
