import type { Dialect, Emitted } from "../dialect.ts";
import { functionIndex } from "../emit/entries.ts";
import { decimalLiteral, numberOf } from "../emit/number.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import { BIGINT, DOUBLE, INT, TEXT, typeName, type IntegerType } from "../types.ts";
import { atomicFunctions } from "./atomic-functions.ts";
import { convertArgument } from "./coercion.ts";
import { arrayFunctions } from "./functions/array.ts";
import { arraySetFunctions } from "./functions/array-set.ts";
import { fromJsonFunctions } from "./functions/from-json.ts";
import { higherOrderFunctions } from "./functions/higher-order.ts";
import { jsonFunctions } from "./functions/json.ts";
import { mapFunctions } from "./functions/map.ts";
import { concatenateArrays, withNestedOverloads } from "./functions/overloads.ts";
import { sequenceFunctions } from "./functions/sequence.ts";
import { cast, commonType, comparisonType, equalityKey, listType, sortKey } from "./nested.ts";
import { subscript } from "./subscript.ts";
import { grammar } from "./grammar.ts";
import { addInterval, like, operate, sign } from "./operators.ts";

const INTEGER_SUFFIXES: Record<string, IntegerType> = {
  y: { kind: "integer", bits: 8 },
  s: { kind: "integer", bits: 16 },
  l: BIGINT,
};

function numberLiteral(written: string, span: Span): Emitted {
  const [, digits = "", suffix = ""] = /^(.*?)(bd|[lsydf])?$/.exec(written.toLowerCase()) ?? [];
  const whole = /^-?\d+$/.test(digits);
  const fits = ({ bits }: IntegerType): boolean => whole && BigInt.asIntN(bits, BigInt(digits)) === BigInt(digits);
  const sized = INTEGER_SUFFIXES[suffix];
  if (sized)
    return fits(sized) ? numberOf(digits, sized) : fail(`${written} is not a valid ${typeName(sized, "spark")}.`, span);
  if (suffix === "bd")
    return digits.includes("e")
      ? unsupported("A decimal literal with an exponent", span)
      : decimalLiteral(digits, span);
  if (suffix || digits.includes("e")) {
    if (!Number.isFinite(suffix === "f" ? Math.fround(Number(digits)) : Number(digits)))
      fail(`${written} is out of range.`, span);
    return numberOf(digits, suffix === "f" ? { kind: "float", bits: 32 } : DOUBLE);
  }
  const type = [INT, BIGINT].find(fits);
  return type ? numberOf(digits, type) : decimalLiteral(digits, span);
}

/** Spark SQL 4.1 as Fabric runs it: ANSI off, in UTC. */
export const spark: Dialect = {
  ...grammar,
  functions: withNestedOverloads(
    functionIndex(
      ...atomicFunctions,
      arrayFunctions,
      arraySetFunctions,
      fromJsonFunctions,
      higherOrderFunctions,
      jsonFunctions,
      mapFunctions,
      sequenceFunctions,
    ),
  ),
  numberLiteral,
  stringType: () => TEXT,
  cast,
  convertArgument,
  commonType,
  comparisonType,
  listType,
  equalityKey,
  sortKey,
  operate: (operator, left, right, span) =>
    operator === "||" && left.type.kind === "array"
      ? concatenateArrays([left, right], span)
      : operate(operator, left, right, span),
  subscript,
  collation: "utf8_binary",
  sign,
  addInterval,
  like,
};
