import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { aggregate, ntile, ranking } from "../../emit/entries.ts";
import { exactQuotient, isNumeric, MOST_DIGITS } from "../../emit/number.ts";
import { choose, integerOf, literalOf, raise, stored, text, type Value } from "../../emit/value.ts";
import { fail, unsupported } from "../../failure.ts";
import { BIGINT, decimal, DOUBLE, INT, type SqlType } from "../../types.ts";
import { cast } from "../casts.ts";
import { invalidType, isNational, isOverlong } from "../coercion.ts";
import { isMoney } from "../money.ts";
import { checked, finite } from "../operators.ts";
import { isTime } from "../times.ts";
import { longest } from "./string.ts";

function operand(call: Call, accepts: (type: SqlType) => boolean): Value {
  const value = call.arg(0);
  if (value.type.kind === "null") unsupported(`${call.name.toUpperCase()} of a bare NULL`, value.span);
  return accepts(value.type) ? value : invalidType(value, call.name.toUpperCase());
}

function count(type: SqlType): FunctionEntry {
  return aggregate((call) => ({
    type,
    sql: stored(
      call.over("count", call.args.length > 0 ? call.dialect.equalityKey(operand(call, () => true)) : "*"),
      type,
    ),
  }));
}

function sum(call: Call): Emitted {
  const { type: from, sql } = operand(call, isNumeric);
  if (isMoney(from)) return cast({ type: decimal(MOST_DIGITS, 4), sql: call.over("sum", sql), span: call.span }, from);
  if (from.kind === "decimal") return { type: decimal(MOST_DIGITS, from.scale), sql: call.over("sum", sql) };
  if (from.kind !== "integer") return { type: DOUBLE, sql: finite(call.over("sum", sql), DOUBLE, call.span) };
  const type = from.bits === 64 ? BIGINT : INT;
  return { type, sql: checked(call.over("sum", sql), type, call.span) };
}

/** The sum over the count, so the average of integers is truncated and can overflow. */
function average(call: Call): Emitted {
  const { type, sql } = sum(call);
  if (isMoney(type)) unsupported("AVG of money", call.span);
  const rows = `nullif(${call.over("count", call.arg(0).sql)}, 0)`;
  if (type.kind !== "decimal")
    return { type, sql: stored(`${sql} ${type.kind === "integer" ? "//" : "/"} ${rows}`, type) };
  const result = decimal(MOST_DIGITS, Math.max(6, type.scale));
  return {
    type: result,
    sql: exactQuotient({ type, sql }, { type: decimal(19, 0), sql: rows }, result, "truncate", call.span),
  };
}

function extreme(call: Call): Emitted {
  const value = operand(call, ({ kind }) => kind !== "boolean");
  if (value.type.kind === "uuid") unsupported("Ordering uniqueidentifier values", value.span);
  const key = call.dialect.sortKey(value);
  return {
    type: value.type,
    sql: key === value.sql ? call.over(call.name, key) : call.over(`arg_${call.name}`, value.sql, key),
  };
}

function statistic(name: string): FunctionEntry {
  return aggregate((call) => ({ type: DOUBLE, sql: call.over(name, cast(operand(call, isNumeric), DOUBLE).sql) }));
}

const shifted: FunctionEntry = {
  kind: "ranking",
  arity: [1, 3],
  bind: (call) => {
    const { type, sql } = call.arg(0);
    const offset = call.args.length > 1 ? integerOf(call.arg(1), "An offset") : 1;
    if (offset < 0) fail("The offset cannot be negative.", call.arg(1).span);
    return {
      type,
      sql: call.over(call.name, sql, String(offset), call.args.length > 2 ? cast(call.arg(2), type).sql : "NULL"),
    };
  },
};

/** STRING_AGG. Its result is not `(max)` unless its input is, and it fails where it would be cut. */
function joinText(call: Call): Emitted {
  if (call.distinct || call.window) fail("STRING_AGG takes neither DISTINCT nor OVER. Use a subquery.", call.span);
  const given = call.arg(0);
  const value = given.type.kind === "text" ? given : cast(given, { kind: "text", length: 4000, national: true });
  const type = longest(value.type);
  const separator = call.arg(1);
  if (separator.type.kind !== "text" || (isNational(separator.type) && !isNational(type)))
    invalidType(separator, "this separator");
  const sql = call.overWith("string_agg", [value.sql, text(literalOf(separator, "A separator"))], {
    order: call.within,
  });
  if ("length" in type && type.length === null) return { type, sql };
  const failure = raise("STRING_AGG gives more than 8,000 bytes. Cast its argument to varchar(max).", call.span);
  return { type, sql: choose([[isOverlong(sql, type), failure]], sql) };
}

/** PERCENTILE_CONT and PERCENTILE_DISC, which are only ever window functions. */
function percentile(call: Call): Emitted {
  const [key, second] = call.within;
  const { window, span } = call;
  if (!key || second || !window || window.order.length > 0 || window.frame)
    fail(`${call.name.toUpperCase()} takes one key in WITHIN GROUP, and an OVER with at most a PARTITION BY.`, span);
  const written = literalOf(call.arg(0, "number"), "A percentile");
  const fraction = Number(written);
  if (!(fraction >= 0 && fraction <= 1)) fail("A percentile is from 0 to 1.", call.arg(0).span);
  const isContinuous = call.name === "percentile_cont";
  if (!isNumeric(key.value.type) && (isContinuous || !isTime(key.value.type)))
    unsupported(`${call.name.toUpperCase()} of this type`, key.value.span);
  const { type, sql } = isContinuous ? cast(key.value, DOUBLE) : key.value;
  // DuckDB counts a negative fraction from the top, but has no negative zero.
  const fromTop = fraction === 0 ? "1" : `-${written}`;
  return {
    type,
    sql: call.over(isContinuous ? "quantile_cont" : "quantile_disc", sql, key.descending ? fromTop : written),
  };
}

/** T-SQL's aggregates and window functions. */
export const aggregateFunctions: FunctionTable = {
  count: count(INT),
  count_big: count(BIGINT),
  sum: aggregate(sum),
  avg: aggregate(average),
  "min max": aggregate(extreme),
  string_agg: { ...aggregate(joinText), arity: [2, 2], withinGroup: "optional" },
  "percentile_cont percentile_disc": { ...aggregate(percentile), withinGroup: "required" },
  stdev: statistic("stddev_samp"),
  stdevp: statistic("stddev_pop"),
  var: statistic("var_samp"),
  varp: statistic("var_pop"),
  "row_number rank dense_rank": ranking(BIGINT),
  "percent_rank cume_dist": ranking(DOUBLE),
  ntile: ntile(BIGINT),
  "lag lead": shifted,
  "first_value last_value": {
    kind: "analytic",
    arity: [1, 1],
    takesIgnoreNulls: true,
    bind: (call) => ({ type: call.arg(0).type, sql: call.over(call.name, call.arg(0).sql) }),
  },
};
