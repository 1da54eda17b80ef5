import type { Dialect, Emitted } from "../dialect.ts";
import { isNumeric } from "../emit/number.ts";
import { likeAtRunTime, likeCharacter, literalCharacter } from "../emit/pattern.ts";
import { addUnits } from "../emit/time.ts";
import { choose, matches, once, raiseUnsupported, stored, type Value } from "../emit/value.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import type { Operator } from "../syntax/tree.ts";
import { DATE, INT, TEXT, TIMESTAMP, typeName } from "../types.ts";
import { arithmetic, negate, wholeQuotient } from "./arithmetic.ts";
import { cast } from "./casts.ts";
import { convertArgument, wider } from "./coercion.ts";

/** Spark's binary operators. Dividing by zero gives NULL. */
export const operate: Dialect["operate"] = (operator, left, right, span) => {
  if (operator === "||") return concatenate([left, right]);
  if ([left, right].some(isTime)) return shiftDate(operator, left, right, span);
  if (operator === "&" || operator === "|" || operator === "^") return bitwise(operator, left, right, span);
  if (operator === "div") {
    const exact = [left, right].every(({ type }) => ["integer", "decimal", "null"].includes(type.kind));
    return exact ? wholeQuotient(left, right, span) : misuse(operator, left, right, span);
  }
  const number = (value: Value, other: Value): Value =>
    value.type.kind === "null" && isNumeric(other.type) ? cast(value, other.type) : convertArgument(value, "number");
  return arithmetic(operator, number(left, right), number(right, left), span);
};

function isTime({ type }: Value): boolean {
  return type.kind === "date" || type.kind === "timestamp";
}

function spelled(operator: Operator, left: Value, right: Value): string {
  return `${typeName(left.type, "spark")} ${operator} ${typeName(right.type, "spark")}`;
}

function misuse(operator: Operator, left: Value, right: Value, span: Span): never {
  return fail(`Spark cannot work out ${spelled(operator, left, right)}. Cast one side, or use a function.`, span);
}

/** A date moves by a number of days that is no wider than an int. A timestamp moves only by an interval. */
function shiftDate(operator: Operator, left: Value, right: Value, span: Span): Emitted {
  if (operator !== "+" && operator !== "-") misuse(operator, left, right, span);
  const [date, days] = operator === "+" && right.type.kind === "date" ? [right, left] : [left, right];
  if (date.type.kind === "date" && days.type.kind === "integer" && days.type.bits < 64)
    return { type: DATE, sql: `(${date.sql} ${operator} ${days.sql})` };
  if (isNumeric(left.type) || isNumeric(right.type)) misuse(operator, left, right, span);
  return unsupported(spelled(operator, left, right), span);
}

function bitwise(operator: "&" | "|" | "^", left: Value, right: Value, span: Span): Emitted {
  if ([left, right].some(({ type }) => type.kind !== "integer" && type.kind !== "null"))
    misuse(operator, left, right, span);
  const common = wider(left.type, right.type, span);
  const type = common.kind === "null" ? INT : common;
  const sql = operator === "^" ? `xor(${left.sql}, ${right.sql})` : `${left.sql} ${operator} ${right.sql}`;
  return { type, sql: stored(sql, type) };
}

/** `||` and `concat`, which give NULL if any part is NULL. */
export function concatenate(values: Value[]): Emitted {
  const array = values.find(({ type }) => type.kind === "array");
  if (array) unsupported("Concatenating arrays", array.span);
  return { type: TEXT, sql: `(${values.map((value) => cast(value, TEXT).sql).join(" || ")})` };
}

/** Unary plus and minus. */
export const sign: Dialect["sign"] = (operator, value) => {
  const number = convertArgument(value, "number");
  return operator === "+" ? { type: number.type, sql: number.sql } : negate(number);
};

/** A date stays a date unless the unit is shorter than a day. Text is read as a timestamp, and written back. */
export const addInterval: NonNullable<Dialect["addInterval"]> = (value, amount, unit) => {
  const { type, span } = value;
  if (type.kind === "text") {
    if (unit === "month" || unit === "year") fail(`Spark cannot add a ${unit} to text. Cast it to a date first.`, span);
    return cast({ ...addInterval(cast(value, TIMESTAMP), amount, unit), span }, TEXT);
  }
  if (!isTime(value)) unsupported(`Adding an INTERVAL to ${typeName(type, "spark")}`, span);
  const result =
    type.kind === "date" && (unit === "hour" || unit === "minute" || unit.endsWith("second")) ? TIMESTAMP : type;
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
