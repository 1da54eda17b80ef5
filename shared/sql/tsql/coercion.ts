import type { Dialect } from "../dialect.ts";
import { asDecimal, isNumeric, MOST_DIGITS, operandDecimal, widerDecimal } from "../emit/number.ts";
import type { Value } from "../emit/value.ts";
import { fail, unsupported } from "../failure.ts";
import { DATE, DATETIME, decimal, DOUBLE, INT, NULL, TEXT, typeName, type SqlType, type TextType } from "../types.ts";
import { cast, isTime } from "./casts.ts";

/** T-SQL counts a bigint as this many decimal digits. */
export const BIGINT_DIGITS = 19;

const PRECEDENCE: SqlType["kind"][] = [
  "null",
  "binary",
  "text",
  "uuid",
  "boolean",
  "integer",
  "decimal",
  "float",
  "time",
  "date",
  "timestamp",
];

function rank(type: SqlType): number {
  const within = "bits" in type ? type.bits : type.kind === "timestamp" && !type.variant ? type.precision + 1 : 0;
  return PRECEDENCE.indexOf(type.kind) * 100 + within;
}

/** The type of text made from these, whose lengths `combine` joins. */
export function textOf(types: TextType[], combine: (lengths: number[]) => number): TextType {
  const national = types.some((type) => type.national);
  const length = combine(types.map((type) => type.length ?? Infinity));
  return {
    kind: "text",
    length: length === Infinity ? null : Math.min(length, national ? 4000 : 8000),
    ...(national && { national }),
  };
}

/** The type of higher precedence, sized to hold both. */
export const commonType: Dialect["commonType"] = (values) => {
  const winner = values.map(({ type }) => type).reduce((best, type) => (rank(type) > rank(best) ? type : best), NULL);
  if (winner.kind === "decimal") {
    return values
      .filter(({ type }) => isNumeric(type))
      .map((value) => operandDecimal(value, BIGINT_DIGITS))
      .reduce(widerDecimal);
  }
  if (winner.kind !== "text") return winner;
  const texts = values.map(({ type }) => type).filter((type) => type.kind === "text");
  const type = textOf(texts, (lengths) => lengths.reduce((a, b) => Math.max(a, b)));
  return texts.every(({ fixed }) => fixed) ? { ...type, fixed: true } : type;
};

/** As `commonType`, but nothing is cut or rounded in order to be compared. */
export const comparisonType: Dialect["comparisonType"] = (left, right) => {
  const type = commonType([left, right], left.span);
  if (type.kind === "text") return TEXT;
  if (type.kind === "uuid") unsupported("Comparing uniqueidentifier values", left.span);
  if (type.kind !== "decimal" || type.precision < MOST_DIGITS) return type;
  return decimal(MOST_DIGITS, Math.max(...[left, right].map((value) => asDecimal(value.type, BIGINT_DIGITS).scale)));
};

/** Stops at an argument or an operand of a type that T-SQL does not take there. */
export function invalidType({ type, span }: Value, where: string): never {
  return fail(`The type ${typeName(type, "tsql")} is not valid for ${where}. Cast it first.`, span);
}

/** T-SQL's implicit conversions of a function's arguments. */
export const convertArgument: Dialect["convertArgument"] = (value, parameter) => {
  const { type } = value;
  switch (parameter) {
    case "any":
      return value;
    case "text":
      return type.kind === "text" ? value : cast(value, { kind: "text", length: 41 });
    case "int":
      return cast(value, INT);
    case "number":
      return isNumeric(type) ? value : cast(value, type.kind === "null" ? INT : DOUBLE);
    case "double":
      return cast(value, DOUBLE);
    case "date":
      return cast(type.kind === "integer" ? cast(value, DATETIME) : value, DATE);
    case "timestamp":
      return isTime(type) ? value : cast(value, isNumeric(type) ? DATETIME : { kind: "timestamp", precision: 7 });
  }
};
