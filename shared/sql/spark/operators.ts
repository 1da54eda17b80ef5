import type { Dialect, Emitted } from "../dialect.ts";
import {
  capped,
  exactArithmetic,
  exactQuotient,
  exactResult,
  isNumeric,
  operandDecimal,
  type Arithmetic,
} from "../emit/number.ts";
import { likeAtRunTime, likeCharacter, literalCharacter } from "../emit/pattern.ts";
import { addUnits } from "../emit/time.ts";
import { choose, matches, once, raiseUnsupported, stored, type Value } from "../emit/value.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import { BIGINT, DATE, DOUBLE, TEXT, typeName } from "../types.ts";
import { cast, wrap } from "./casts.ts";
import { BIGINT_DIGITS, convertArgument, wider } from "./coercion.ts";

/** Spark's binary operators. Dividing by zero gives NULL. */
export const operate: Dialect["operate"] = (operator, left, right, span) => {
  if (operator === "||") return concatenate([left, right]);
  const types = [left.type, right.type];
  const refuse = (): never =>
    unsupported(`${typeName(left.type, "spark")} ${operator} ${typeName(right.type, "spark")}`, span);
  if (types.some(({ kind }) => kind === "date" || kind === "timestamp")) {
    const [date, days] = operator === "+" && right.type.kind === "date" ? [right, left] : [left, right];
    const shifts =
      (operator === "+" || operator === "-") &&
      date.type.kind === "date" &&
      days.type.kind === "integer" &&
      days.type.bits < 64;
    return shifts ? { type: DATE, sql: `(${date.sql} ${operator} ${days.sql})` } : refuse();
  }
  if (operator === "div" || operator === "&" || operator === "|" || operator === "^") {
    if (types.some(({ kind }) => kind !== "integer")) refuse();
    if (operator === "div") return { type: BIGINT, sql: `(${stored(left.sql, BIGINT)} // ${nonZero(right.sql)})` };
    const type = wider(left.type, right.type, span);
    return {
      type,
      sql: stored(operator === "^" ? `xor(${left.sql}, ${right.sql})` : `${left.sql} ${operator} ${right.sql}`, type),
    };
  }
  const number = (value: Value, other: Value): Value =>
    value.type.kind === "null" && isNumeric(other.type) ? cast(value, other.type) : convertArgument(value, "number");
  return arithmetic(operator, number(left, right), number(right, left), span);
};

/** `nullif` would be shorter, but DuckDB expands it into two copies of its argument. */
function nonZero(sql: string): string {
  return once([sql], (divisor) => choose([[`${divisor} <> 0`, divisor]]));
}

function arithmetic(operator: Arithmetic, left: Value, right: Value, span: Span): Emitted {
  const common = wider(left.type, right.type, span);
  const guard = (sql: string): string => (operator === "/" || operator === "%" ? nonZero(sql) : sql);
  if (common.kind === "decimal") {
    const first = { sql: left.sql, type: operandDecimal(left, BIGINT_DIGITS) };
    const second = { sql: guard(right.sql), type: operandDecimal(right, BIGINT_DIGITS) };
    const type = capped(exactResult(operator, first.type, second.type));
    return {
      type,
      sql:
        operator === "/"
          ? exactQuotient(first, second, type, "round", span)
          : exactArithmetic(operator, first, second, type, span),
    };
  }
  if (common.kind === "integer" && operator !== "/") {
    return {
      type: common,
      sql: wrap(
        `(CAST(${left.sql} AS ${common.bits === 64 ? "HUGEINT" : "BIGINT"}) ${operator} ${guard(right.sql)})`,
        common,
      ),
    };
  }
  const type = operator === "/" ? DOUBLE : common;
  return { type, sql: `(${cast(left, type).sql} ${operator} ${guard(cast(right, type).sql)})` };
}

/** `||` and `concat`, which give NULL if any part is NULL. */
export function concatenate(values: Value[]): Emitted {
  const array = values.find(({ type }) => type.kind === "array");
  if (array) unsupported("Concatenating arrays", array.span);
  return { type: TEXT, sql: `(${values.map((value) => cast(value, TEXT).sql).join(" || ")})` };
}

/** Unary plus and minus. */
export const sign: Dialect["sign"] = (operator, value) => {
  const { type, sql } = convertArgument(value, "number");
  if (operator === "+") return { type, sql };
  return { type, sql: type.kind === "integer" ? wrap(`(- CAST(${sql} AS HUGEINT))`, type) : `(- ${sql})` };
};

/** A date stays a date unless the unit is shorter than a day. */
export const addInterval: Dialect["addInterval"] = (value, amount, unit) => {
  const { type, span } = value;
  if (type.kind !== "date" && type.kind !== "timestamp")
    unsupported(`Adding an INTERVAL to ${typeName(type, "spark")}`, span);
  const result = ["hour", "minute", "second"].includes(unit) ? convertArgument(value, "timestamp").type : type;
  return { type: result, sql: stored(addUnits(value.sql, `(${amount})`, unit, span), result) };
};

/** LIKE and ILIKE, whose escape is a backslash unless another is given. */
export const like: Dialect["like"] = (value, pattern, { escape = "\\", ignoreCase, span }) => {
  if (escape.length !== 1) fail("ESCAPE takes one character.", span);
  const subject = cast(value, TEXT).sql;
  const flags = ignoreCase ? "(?i)" : "";
  if (pattern.literal === undefined || pattern.type.kind !== "text") {
    if (escape !== "\\") unsupported("ESCAPE with a pattern that is not a literal", span);
    const regex = once([cast(pattern, TEXT).sql], (x) =>
      choose(
        [[`contains(${x}, '\\')`, raiseUnsupported("An escape in a computed LIKE pattern", span, x)]],
        likeAtRunTime(x),
      ),
    );
    return `regexp_full_match(${subject}, '${flags}' || ${regex})`;
  }
  const pieces = new RegExp(`${literalCharacter(escape).replace("\\x", "\\u")}(.?)|.`, "gsu");
  const regex = pattern.literal.replaceAll(pieces, (piece, escaped: string | undefined) => {
    if (escaped === undefined) return likeCharacter(piece);
    return ["%", "_", escape].includes(escaped)
      ? literalCharacter(escaped)
      : fail(`In a LIKE pattern, ${escape} must come before %, _ or itself.`, pattern.span);
  });
  return matches(subject, `(?s)${flags}${regex}`);
};
