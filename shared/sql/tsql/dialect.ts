import type { Dialect, Emitted } from "../dialect.ts";
import { functionIndex } from "../emit/entries.ts";
import { decimalLiteral, numberOf } from "../emit/number.ts";
import { fail, type Span } from "../failure.ts";
import { DOUBLE, INT, type SqlType } from "../types.ts";
import { cast } from "./casts.ts";
import { commonType, comparisonType, convertArgument } from "./coercion.ts";
import { BINARY, CASE_INSENSITIVE, type Collation } from "./collation.ts";
import { aggregateFunctions } from "./functions/aggregate.ts";
import { conditionalFunctions } from "./functions/conditional.ts";
import { dateFunctions } from "./functions/date.ts";
import { datePartsFunctions } from "./functions/date-parts.ts";
import { formatFunctions } from "./functions/format.ts";
import { jsonFunctions } from "./functions/json.ts";
import { numericFunctions } from "./functions/numeric.ts";
import { searchFunctions } from "./functions/search.ts";
import { stringFunctions } from "./functions/string.ts";
import { validityFunctions } from "./functions/validity.ts";
import { grammar } from "./grammar.ts";
import { likeUnder } from "./like.ts";
import { operate, sign } from "./operators.ts";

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

/** A GUID sorts from its last group to its first. */
function guidSortKey(sql: string): string {
  const reordered = `regexp_replace(CAST(${sql} AS VARCHAR), '(.{8})-(..)(..)-(..)(..)-(.{4})-(.{12})', '\\7\\6\\5\\4\\3\\2\\1')`;
  return `regexp_replace(${reordered}, '(..)(..)(..)(..)$', '\\4\\3\\2\\1')`;
}

/** Binary values are compared as if the shorter were padded with zeros. */
function unpadded({ type, sql }: Emitted): string {
  return type.kind === "binary" ? `regexp_replace(hex(${sql}), '(00)+$', '')` : sql;
}

function dialectUnder(collation: Collation): Dialect {
  return {
    ...grammar,
    collation: collation.name.toLowerCase(),
    ...(collation.ignoresCase && { foldName: (name: string) => name.toLowerCase() }),
    functions: functionIndex(
      aggregateFunctions,
      conditionalFunctions,
      dateFunctions,
      datePartsFunctions,
      formatFunctions,
      jsonFunctions,
      numericFunctions,
      searchFunctions(collation),
      stringFunctions,
      validityFunctions,
    ),
    numberLiteral,
    stringType,
    cast,
    convertArgument,
    commonType,
    comparisonType,
    // Text is compared as if the shorter were padded with spaces.
    equalityKey: (value) => (value.type.kind === "text" ? `rtrim(${collation.fold(value)}, ' ')` : unpadded(value)),
    sortKey: (value) => {
      // One space of padding is kept, so that a trailing tab or line break sorts before none.
      if (value.type.kind === "text") return `(rtrim(${collation.foldForOrder(value)}, ' ') || ' ')`;
      return value.type.kind === "uuid" ? guidSortKey(value.sql) : unpadded(value);
    },
    operate,
    sign,
    like: likeUnder(collation),
  };
}

/** T-SQL as a Fabric Warehouse runs it by default, under `Latin1_General_100_BIN2_UTF8`. */
export const tsql = dialectUnder(BINARY);

/** T-SQL under `Latin1_General_100_CI_AS_KS_WS_SC_UTF8`. Text whose comparison is not certain is refused as it is met. */
export const tsqlCaseInsensitive = dialectUnder(CASE_INSENSITIVE);
