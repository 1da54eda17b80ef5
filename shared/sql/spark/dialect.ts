import type { Dialect, Emitted } from "../dialect.ts";
import { functionIndex } from "../emit/entries.ts";
import { decimalLiteral, numberOf } from "../emit/number.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import { BIGINT, DOUBLE, INT, TEXT, typeName, type IntegerType } from "../types.ts";
import { atomicFunctions } from "./atomic-functions.ts";
import { cast } from "./casts.ts";
import { commonType, comparisonType, convertArgument } from "./coercion.ts";
import { arrayFunctions } from "./functions/array.ts";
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
  functions: functionIndex(...atomicFunctions, arrayFunctions),
  numberLiteral,
  stringType: () => TEXT,
  cast,
  convertArgument,
  commonType,
  comparisonType,
  listType: commonType,
  equalityKey: ({ sql }) => sql,
  sortKey: ({ sql }) => sql,
  operate,
  sign,
  addInterval,
  like,
};
