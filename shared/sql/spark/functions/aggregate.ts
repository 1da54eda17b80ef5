import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { aggregate, ntile, ranking } from "../../emit/entries.ts";
import { exactQuotient, isNumeric, MOST_DIGITS, textToDecimal, unscaled } from "../../emit/number.ts";
import { integerOf, stored, storedOrNull } from "../../emit/value.ts";
import { fail, unsupported } from "../../failure.ts";
import { BIGINT, BOOLEAN, decimal, DOUBLE, INT, typeName, type SqlType } from "../../types.ts";
import { cast, wrap } from "../casts.ts";

function count(call: Call): Emitted {
  const sqls = call.args.map(({ sql }) => sql);
  if (sqls.length <= 1) return { type: BIGINT, sql: call.over("count", sqls[0] ?? "*") };
  return {
    type: BIGINT,
    sql: call.over(
      "count",
      `CASE WHEN ${sqls.map((sql) => `${sql} IS NOT NULL`).join(" AND ")} THEN row(${sqls.join(", ")}) END`,
    ),
  };
}

function sum(call: Call): Emitted {
  const { type, sql } = call.arg(0, "number");
  const fit = call.name === "try_sum" ? storedOrNull : wrap;
  if (type.kind === "integer") return { type: BIGINT, sql: fit(call.over("sum", sql), BIGINT) };
  const result = type.kind === "decimal" ? decimal(Math.min(MOST_DIGITS, type.precision + 10), type.scale) : DOUBLE;
  return { type: result, sql: stored(call.over("sum", sql), result) };
}

/** Up to this many digits in the result, Spark's optimiser averages a decimal as a double. */
const DOUBLE_DIGITS = 15;

function average(call: Call): Emitted {
  const { type, sql } = call.arg(0, "number");
  const rows = `nullif(${call.over("count", sql)}, 0)`;
  if (type.kind !== "decimal") return { type: DOUBLE, sql: `(${stored(call.over("sum", sql), DOUBLE)} / ${rows})` };
  const result = decimal(Math.min(MOST_DIGITS, type.precision + 4), Math.min(MOST_DIGITS, type.scale + 4));
  const total = { sql: call.over("sum", sql), type: decimal(MOST_DIGITS, type.scale) };
  if (result.precision > DOUBLE_DIGITS)
    return { type: result, sql: exactQuotient(total, { sql: rows, type: decimal(20, 0) }, result, "round", call.span) };
  return {
    type: result,
    sql: textToDecimal(`CAST(${stored(unscaled(total), DOUBLE)} / ${rows} / 1e${type.scale} AS VARCHAR)`, result),
  };
}

function condition(call: Call): string {
  const { type, sql, span } = call.arg(0);
  if (type.kind === "text" || type.kind === "null") unsupported(`${call.name} of ${typeName(type, "spark")}`, span);
  return type.kind === "boolean"
    ? sql
    : fail(`${call.name} needs a condition, and this is ${typeName(type, "spark")}.`, span);
}

function ordered(call: Call, index: number): Emitted {
  const { type, sql, span } = call.arg(index);
  return ["array", "map", "struct"].includes(type.kind)
    ? unsupported(`${call.name} of ${typeName(type, "spark")}`, span)
    : { type, sql };
}

function castsImplicitly(from: SqlType, to: SqlType): boolean {
  if (from.kind === "null" || from.kind === to.kind) return true;
  if (isNumeric(from)) return isNumeric(to) || to.kind === "text";
  return (from.kind === "text" || from.kind === "date") && (to.kind === "date" || to.kind === "timestamp");
}

const shifted: FunctionEntry = {
  kind: "ranking",
  arity: [1, 3],
  takesIgnoreNulls: true,
  bind: (call) => {
    const { type, sql } = call.arg(0);
    const offset = call.args.length > 1 ? integerOf(call.arg(1), "An offset") : 1;
    if (call.ignoreNulls && offset === 0) unsupported("IGNORE NULLS with an offset of 0", call.span);
    const fallback = call.args[2];
    if (fallback && !castsImplicitly(fallback.type, type))
      unsupported(`A default of another type in ${call.name}`, fallback.span);
    return { type, sql: call.over(call.name, sql, String(offset), fallback ? cast(fallback, type).sql : "NULL") };
  },
};

/** Spark's aggregates and window functions. */
export const aggregateFunctions: FunctionTable = {
  count: { kind: "aggregate", arity: [1, Infinity], bind: count },
  count_if: aggregate((call) => ({ type: BIGINT, sql: call.over("count", `CASE WHEN ${condition(call)} THEN 1 END`) })),
  "sum try_sum": aggregate(sum),
  "bit_and bit_or bit_xor": aggregate((call) => {
    const { type, sql, span } = call.arg(0);
    if (type.kind !== "integer") unsupported(`${call.name} of ${typeName(type, "spark")}`, span);
    return { type, sql: call.over(call.name, sql) };
  }),
  "avg mean try_avg": aggregate(average),
  "min max": aggregate((call) => ({ type: call.arg(0).type, sql: call.over(call.name, ordered(call, 0).sql) })),
  "bool_and every": aggregate((call) => ({ type: BOOLEAN, sql: call.over("bool_and", condition(call)) })),
  "bool_or any some": aggregate((call) => ({ type: BOOLEAN, sql: call.over("bool_or", condition(call)) })),
  "row_number rank dense_rank": ranking(INT),
  "percent_rank cume_dist": ranking(DOUBLE),
  ntile: ntile(INT),
  "lag lead": shifted,
};
