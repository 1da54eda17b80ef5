import type { Dialect, Emitted } from "../dialect.ts";
import { functionIndex } from "../emit/entries.ts";
import { decimalLiteral, numberOf } from "../emit/number.ts";
import { fail, type Span } from "../failure.ts";
import { DOUBLE, INT, type SqlType } from "../types.ts";
import { cast } from "./casts.ts";
import { commonType, comparisonType, convertArgument } from "./coercion.ts";
import { aggregateFunctions } from "./functions/aggregate.ts";
import { conditionalFunctions } from "./functions/conditional.ts";
import { dateFunctions } from "./functions/date.ts";
import { numericFunctions } from "./functions/numeric.ts";
import { stringFunctions } from "./functions/string.ts";
import { grammar } from "./grammar.ts";
import { like, operate, sign } from "./operators.ts";

/** A whole number too large for an int is a decimal, never a bigint. */
function numberLiteral(digits: string, span: Span): Emitted {
  if (/e/i.test(digits))
    return Number.isFinite(Number(digits)) ? numberOf(digits, DOUBLE) : fail(`${digits} is out of range.`, span);
  return /^-?\d+$/.test(digits) && Math.abs(Number(digits)) < 2 ** 31
    ? numberOf(digits, INT)
    : decimalLiteral(digits, span);
}

function stringType(text: string, national: boolean): SqlType {
  const bytes = encodeURIComponent(text.replaceAll(/\p{Surrogate}/gu, "\ufffd")).replaceAll(/%../g, "x").length;
  const length = Math.max(1, national ? text.length : bytes);
  return { kind: "text", length: length > (national ? 4000 : 8000) ? null : length, ...(national && { national }) };
}

/** Text is compared as if the shorter were padded with spaces. */
function equalityKey({ type, sql }: Emitted): string {
  return type.kind === "text" ? `rtrim(${sql}, ' ')` : sql;
}

/** One space of padding is kept, so that a trailing tab or line break sorts before none. A GUID sorts from its end. */
function sortKey(value: Emitted): string {
  if (value.type.kind === "text") return `(${equalityKey(value)} || ' ')`;
  if (value.type.kind !== "uuid") return value.sql;
  const reordered = `regexp_replace(CAST(${value.sql} AS VARCHAR), '(.{8})-(..)(..)-(..)(..)-(.{4})-(.{12})', '\\7\\6\\5\\4\\3\\2\\1')`;
  return `regexp_replace(${reordered}, '(..)(..)(..)(..)$', '\\4\\3\\2\\1')`;
}

/** T-SQL as a Fabric Warehouse runs it, under `Latin1_General_100_BIN2_UTF8`. */
export const tsql: Dialect = {
  ...grammar,
  functions: functionIndex(aggregateFunctions, conditionalFunctions, dateFunctions, numericFunctions, stringFunctions),
  numberLiteral,
  stringType,
  cast,
  convertArgument,
  commonType,
  comparisonType,
  equalityKey,
  sortKey,
  operate,
  sign,
  like,
};
