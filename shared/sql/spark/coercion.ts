import type { Call, Dialect } from "../dialect.ts";
import { asDecimal, isNumeric, operandDecimal, widerDecimal } from "../emit/number.ts";
import type { Value } from "../emit/value.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import { DATE, DOUBLE, INT, NULL, storageType, TEXT, TIMESTAMP, typeName, type SqlType } from "../types.ts";
import { cast } from "./casts.ts";

/** Spark counts a bigint as this many decimal digits. */
export const BIGINT_DIGITS = 20;

/** Stops at two types that Spark cannot bring together. */
export function mismatch(left: SqlType, right: SqlType, span: Span): never {
  const pair = `${typeName(left, "spark")} with ${typeName(right, "spark")}`;
  if ([left, right].some(({ kind }) => ["array", "map", "struct", "binary"].includes(kind)))
    unsupported(`Mixing ${pair}`, span);
  return fail(`Spark cannot mix ${pair} here. Cast one of them.`, span);
}

/** The type that holds values of both. */
export function wider(left: SqlType, right: SqlType, span: Span): SqlType {
  if (left.kind === "null") return right;
  if (right.kind === "null") return left;
  const kinds = [left.kind, right.kind];
  if (kinds.includes("text") && !kinds.includes("boolean") && !kinds.includes("binary")) return TEXT;
  if (left.kind === "timestamp" && right.kind === "timestamp") return left.variant ? right : left;
  if (storageType(left) === storageType(right)) return left;
  if (kinds.includes("date") && kinds.includes("timestamp")) return left.kind === "date" ? right : left;
  if (!isNumeric(left) || !isNumeric(right)) mismatch(left, right, span);
  if (left.kind === "integer" && right.kind === "integer") return left.bits > right.bits ? left : right;
  if (!kinds.includes("float")) return widerDecimal(asDecimal(left, BIGINT_DIGITS), asDecimal(right, BIGINT_DIGITS));
  if (!kinds.includes("integer")) return DOUBLE;
  return left.kind === "float" ? left : right;
}

/** Text wins over other types, and Spark looks for it first. */
export const commonType: Dialect["commonType"] = (values, span) => {
  const types = values.map(({ type }) => type);
  return types.reduce(
    (left, right) => wider(left, right, span),
    types.some(({ kind }) => kind === "text") ? TEXT : NULL,
  );
};

/** In a comparison it is the other way round: text takes the type of the other side. */
export const comparisonType: Dialect["comparisonType"] = (left, right, operator) => {
  const span = { start: left.span.start, end: Math.max(left.span.end, right.span.end) };
  const types = [left.type, right.type];
  const odd = types.find(
    (type) => ["array", "map", "struct"].includes(type.kind) || (type.kind === "text" && type.fixed),
  );
  if (odd) unsupported(`Comparing values of type ${typeName(odd, "spark")}`, span);
  if (operator === "in") return wider(left.type, right.type, span);
  const has = (kind: SqlType["kind"]): boolean => types.some((type) => type.kind === kind);
  const besides = (kind: SqlType["kind"]): SqlType => (left.type.kind === kind ? right.type : left.type);
  if (has("text") && !has("null")) return has("decimal") ? DOUBLE : besides("text");
  if (has("boolean") && types.some(isNumeric) && ["=", "<>", "<=>"].includes(operator)) return besides("boolean");
  if (has("decimal") && has("integer"))
    return widerDecimal(operandDecimal(left, BIGINT_DIGITS), operandDecimal(right, BIGINT_DIGITS));
  return wider(left.type, right.type, span);
};

const PARAMETERS = { text: TEXT, int: INT, number: DOUBLE, double: DOUBLE, date: DATE, timestamp: TIMESTAMP };

/** Spark's implicit casts of a function's arguments. */
export const convertArgument: Dialect["convertArgument"] = (value, parameter) => {
  const { type } = value;
  if (parameter === "any" || (parameter === "number" && isNumeric(type))) return value;
  const target = PARAMETERS[parameter];
  const fits = isNumeric(target) ? isNumeric(type) : type.kind === "date" || type.kind === "timestamp";
  // Spark converts a timestamp for some functions of numbers, such as sum, and refuses it for others.
  if (isNumeric(target) && type.kind === "timestamp") unsupported("A timestamp used as a number", value.span);
  if (!fits && parameter !== "text" && type.kind !== "text" && type.kind !== "null") {
    fail(
      `A ${isNumeric(target) ? "number" : parameter} is needed here, and this is ${typeName(type, "spark")}.`,
      value.span,
    );
  }
  return cast(value, target);
};

/** The first argument of one of the few functions that take text and convert nothing to it. */
export function textArgument(call: Call): Value {
  const { type, span } = call.arg(0);
  if (type.kind !== "text" && type.kind !== "null")
    fail(`${call.name} needs a string, and this is ${typeName(type, "spark")}. Cast it.`, span);
  return call.arg(0, "text");
}
