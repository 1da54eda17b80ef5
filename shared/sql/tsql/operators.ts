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
import { likeAtRunTime, likeCharacter, literalCharacter } from "../emit/pattern.ts";
import { addUnits } from "../emit/time.ts";
import {
  choose,
  matches,
  once,
  orRaise,
  raise,
  raiseUnsupported,
  stored,
  storedOrNull,
  type Value,
} from "../emit/value.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import { decimal, INT, typeName, type SqlType } from "../types.ts";
import { cast } from "./casts.ts";
import { BIGINT_DIGITS, commonType, convertArgument, invalidType, textOf } from "./coercion.ts";

/** Narrows a number to its type, raising where it does not fit. */
export function checked(sql: string, type: SqlType, span: Span): string {
  return orRaise(
    sql,
    (x) => storedOrNull(x, type),
    () => raise(`Arithmetic overflow: the result does not fit in ${typeName(type, "tsql")}.`, span),
  );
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
  if (type.kind === "text" && operator === "+")
    return {
      type: joinedType([left, right]),
      sql: `(${[left, right].map(({ sql }) => stored(sql, type)).join(" || ")})`,
    };
  if (
    type.kind === "timestamp" &&
    type.variant &&
    right.type.kind === "integer" &&
    (operator === "+" || operator === "-")
  ) {
    return { type, sql: addUnits(left.sql, `(${operator} ${right.sql})`, "day", span) };
  }
  if (operator === "&" || operator === "|" || operator === "^") {
    if (type.kind !== "integer") unsupported(`The operator ${operator} on ${typeName(type, "tsql")}`, span);
    const [first, second] = [cast(left, type).sql, cast(right, type).sql];
    return { type, sql: operator === "^" ? `xor(${first}, ${second})` : `(${first} ${operator} ${second})` };
  }
  if (
    operator === "||" ||
    operator === "div" ||
    type.kind === "binary" ||
    (type.kind === "timestamp" && type.variant)
  ) {
    unsupported(`The operator ${operator} on ${typeName(type, "tsql")}`, span);
  }
  if (!isNumeric(type) || (type.kind === "float" && operator === "%"))
    invalidType({ ...left, type, span }, `the operator ${operator}`);
  const number = (value: Value): Value =>
    type.kind === "decimal" && isNumeric(value.type) ? value : cast(value, type);
  return arithmetic(operator, number(left), number(right), type, span);
};

function arithmetic(operator: Arithmetic, left: Value, right: Value, common: SqlType, span: Span): Emitted {
  const type = common.kind === "decimal" ? decimalResult(operator, left, right) : common;
  const compute = (first: string, second: string): string => {
    if (type.kind === "integer")
      return checked(
        `(CAST(${first} AS ${type.bits === 64 ? "HUGEINT" : "BIGINT"}) ${operator === "/" ? "//" : operator} ${second})`,
        type,
        span,
      );
    if (type.kind !== "decimal") return `(${first} ${operator} ${second})`;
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

/** RE2 for a LIKE pattern, with its `[a-z]` classes. Under a binary collation a range is one of code points. */
export function likeRegex(pattern: string, span: Span, escape?: string): string {
  const escaped = escape === undefined ? "" : `${literalCharacter(escape).replace("\\x", "\\u")}.?|`;
  return pattern.replaceAll(new RegExp(String.raw`${escaped}\[[^\]]*\]?|.`, "gsu"), (piece) => {
    if (escape !== undefined && piece.startsWith(escape))
      return piece.length > 1
        ? literalCharacter(piece.slice(1))
        : unsupported("A LIKE pattern that ends in its escape", span);
    if (!piece.startsWith("[")) return likeCharacter(piece);
    const [, negation, members] = /^\[(\^?)([^^].*|(?<=\^).+)\]$/su.exec(piece) ?? [];
    if (!members || (escape !== undefined && members.includes(escape))) unsupported(`${piece} in a LIKE pattern`, span);
    const member = (one: string, from?: string, to?: string): string =>
      from && to ? `${literalCharacter(from)}-${literalCharacter(to)}` : literalCharacter(one);
    return `[${negation}${members.replaceAll(/(.)-(.)|./gsu, member)}]`;
  });
}

/** LIKE. Trailing spaces of the value are ignored, unless either side is Unicode text. */
export const like: Dialect["like"] = (value, pattern, { escape, span }) => {
  if (escape !== undefined && escape.length !== 1) fail("ESCAPE takes one character.", span);
  const subject = convertArgument(value, "text");
  const padding = [subject, pattern].some(({ type }) => type.kind === "text" && type.national) ? "" : " *";
  if (pattern.literal !== undefined && pattern.type.kind === "text")
    return matches(subject.sql, `(?s)${likeRegex(pattern.literal, pattern.span, escape)}${padding}`);
  if (escape !== undefined) unsupported("ESCAPE with a pattern that is not a literal", span);
  const regex = once([convertArgument(pattern, "text").sql], (x) =>
    choose(
      [[`contains(${x}, '[')`, raiseUnsupported("A class in a computed LIKE pattern", span, x)]],
      likeAtRunTime(x),
    ),
  );
  return `regexp_full_match(${subject.sql}, ${regex} || '${padding}')`;
};
