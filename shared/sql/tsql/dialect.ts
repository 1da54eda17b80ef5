import type { Dialect, Emitted } from "../dialect.ts";
import { functionIndex } from "../emit/entries.ts";
import { decimalLiteral, numberOf } from "../emit/number.ts";
import { fail, type Span } from "../failure.ts";
import { words } from "../syntax/grammar.ts";
import { DOUBLE, INT, type SqlType } from "../types.ts";
import { cast } from "./casts.ts";
import { commonType, comparisonType, convertArgument } from "./coercion.ts";
import { aggregateFunctions } from "./functions/aggregate.ts";
import { conditionalFunctions } from "./functions/conditional.ts";
import { dateFunctions } from "./functions/date.ts";
import { numericFunctions } from "./functions/numeric.ts";
import { stringFunctions } from "./functions/string.ts";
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
  name: "tsql",
  features: new Set([
    "aliasEquals",
    "apply",
    "bracketNames",
    "convert",
    "looseSigns",
    "optionalSemicolons",
    "tempTables",
    "top",
    "variables",
  ]),
  rules: new Set([
    "conditionsAreNotValues",
    "implicitRecursion",
    "resultsNeedNames",
    "strictClauses",
    "strictDerivedTables",
  ]),
  reserved:
    words(`add all alter and any as asc authorization backup begin between break browse bulk by cascade case check
    checkpoint close clustered coalesce collate column commit compute constraint contains containstable continue convert
    create cross current current_date current_time current_timestamp current_user cursor database dbcc deallocate declare
    default delete deny desc distinct distributed double drop else end errlvl escape except exec execute exists exit
    external fetch file fillfactor for foreign freetext freetexttable from full function goto grant group having holdlock
    identity identity_insert identitycol if in index inner insert intersect into is join key kill left like lineno merge
    national nocheck nonclustered not null nullif of off offsets on open opendatasource openquery openrowset openxml
    option or order outer over percent pivot plan primary print proc procedure public raiserror read readtext reconfigure
    references replication restore restrict return revert revoke right rollback rowcount rowguidcol rule save schema
    select session_user set setuser shutdown some statistics system_user table tablesample textsize then to top tran
    transaction trigger truncate try_convert tsequal union unique unpivot update updatetext use user values varying view
    waitfor when where while with writetext`),
  clauseWords: words("go limit window"),
  bareFunctions: words("current_timestamp current_date current_user session_user system_user user"),
  operators: [
    ["+", "-", "&", "|", "^", "||"],
    ["*", "/", "%"],
  ],
  foldName: (name) => name,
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
