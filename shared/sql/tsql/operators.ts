import type { Dialect, Emitted } from "../dialect.ts";
import {
  capped,
  exactArithmetic,
  exactQuotient,
  exactResult,
  isNumeric,
  MOST_DIGITS,
  operandDecimal,
  type Arithmetic,
} from "../emit/number.ts";
import { addUnits } from "../emit/time.ts";
import { choose, once, orRaise, raise, stored, storedOrNull, type Value } from "../emit/value.ts";
import { unsupported, type Span } from "../failure.ts";
import { decimal, INT, typeName, type SqlType } from "../types.ts";
import { cast } from "./casts.ts";
import { BIGINT_DIGITS, commonType, invalidType, textOf, uncut } from "./coercion.ts";
import { isMoney } from "./money.ts";
import { isDatetime } from "./times.ts";

/** Narrows a number to its type, raising where it does not fit. */
export function checked(sql: string, type: SqlType, span: Span): string {
  return orRaise(
    sql,
    (x) => storedOrNull(x, type),
    () => overflow(type, span),
  );
}

/** T-SQL has no infinity, which is what DuckDB gives when a float overflows. */
export function finite(sql: string, type: SqlType, span: Span): string {
  return once([sql], (x) => choose([[`isinf(${x})`, overflow(type, span)]], x));
}

function overflow(type: SqlType, span: Span): string {
  return raise(`Arithmetic overflow: the result does not fit in ${typeName(type, "tsql")}.`, span);
}

/** The type of text joined end to end. */
export function joinedType(values: Value[]): SqlType {
  const types = values.map(({ type }) => type).filter((type) => type.kind === "text");
  return textOf(types, (lengths) => lengths.reduce((sum, length) => sum + length, 0));
}

/** T-SQL's binary operators. The operand of lower precedence is converted, so `'1' + 1` is 2. */
export const operate: Dialect["operate"] = (operator, left, right, span) => {
  const common = commonType([left, right], span);
  const type = common.kind === "null" ? INT : common;
  if (type.kind === "text" && operator === "+") {
    const sql = `(${[left, right].map((value) => stored(value.sql, type)).join(" || ")})`;
    return uncut({ type: joinedType([left, right]), sql }, span);
  }
  if (isDatetime(type) && right.type.kind === "integer" && (operator === "+" || operator === "-"))
    return { type, sql: addUnits(left.sql, `(${operator} ${right.sql})`, "day", span) };
  if (operator === "&" || operator === "|" || operator === "^") return bitwise(operator, left, right, type, span);
  if (operator === "||" || operator === "div" || type.kind === "binary" || isDatetime(type))
    unsupported(`The operator ${operator} on ${typeName(type, "tsql")}`, span);
  if (!isNumeric(type) || (type.kind === "float" && operator === "%"))
    invalidType({ ...left, type, span }, `the operator ${operator}`);
  const number = (value: Value): Value =>
    type.kind === "decimal" && isNumeric(value.type) ? value : cast(value, type);
  const result = arithmetic(operator, number(left), number(right), type, span);
  if (!isMoney(type)) return result;
  const isExact = operator === "*" ? [left, right].some((value) => value.type.kind === "integer") : operator !== "/";
  return isExact ? cast({ ...result, span }, type) : unsupported("Dividing money, or multiplying it by money,", span);
};

function bitwise(operator: "&" | "|" | "^", left: Value, right: Value, type: SqlType, span: Span): Emitted {
  if (type.kind !== "integer" && type.kind !== "boolean")
    unsupported(`The operator ${operator} on ${typeName(type, "tsql")}`, span);
  const [first, second] = [left, right].map((value) => cast(value, type.kind === "boolean" ? INT : type).sql);
  return { type, sql: stored(operator === "^" ? `xor(${first}, ${second})` : `${first} ${operator} ${second}`, type) };
}

function arithmetic(operator: Arithmetic, left: Value, right: Value, common: SqlType, span: Span): Emitted {
  const type = common.kind === "decimal" ? decimalResult(operator, left, right) : common;
  const compute = (first: string, second: string): string => {
    if (type.kind === "integer")
      return checked(
        `(CAST(${first} AS ${type.bits === 64 ? "HUGEINT" : "BIGINT"}) ${operator === "/" ? "//" : operator} ${second})`,
        type,
        span,
      );
    if (type.kind !== "decimal") return finite(`(${first} ${operator} ${second})`, type, span);
    const operands = [
      { sql: first, type: operandDecimal(left, BIGINT_DIGITS) },
      { sql: second, type: operandDecimal(right, BIGINT_DIGITS) },
    ] as const;
    return operator === "/"
      ? exactQuotient(...operands, type, "truncate", span)
      : exactArithmetic(operator, ...operands, type, span);
  };
  if ((operator !== "/" && operator !== "%") || Number(right.literal ?? 0) !== 0)
    return { type, sql: compute(left.sql, right.sql) };
  // DuckDB works out a constant division even in a branch that is never taken, hence the nullif.
  const byZero = raise("Divide by zero. Write NULLIF(divisor, 0) to get NULL instead.", span);
  return {
    type,
    sql: once([left.sql, right.sql], (first, second) =>
      choose([
        [`${second} <> 0`, compute(first, `nullif(${second}, 0)`)],
        [`${second} = 0 AND ${first} IS NOT NULL`, byZero],
      ]),
    ),
  };
}

function decimalResult(operator: Arithmetic, left: Value, right: Value): SqlType {
  const exact = exactResult(operator, operandDecimal(left, BIGINT_DIGITS), operandDecimal(right, BIGINT_DIGITS));
  if (exact.precision <= MOST_DIGITS || operator === "*" || operator === "/") return capped(exact);
  // A sum gives up its carry digit, and then as much of its scale as the whole digits need.
  return decimal(MOST_DIGITS, Math.min(exact.scale, MOST_DIGITS - (exact.precision - exact.scale - 1)));
}

/** Unary plus and minus. */
export const sign: Dialect["sign"] = (operator, value) => {
  if (operator === "+" || value.type.kind === "null") return value;
  if (!isNumeric(value.type)) invalidType(value, "the operator -");
  const type: SqlType =
    value.type.kind === "integer" && value.type.unsigned ? { kind: "integer", bits: 16 } : value.type;
  return { type, sql: `(- ${stored(value.sql, type)})` };
};
