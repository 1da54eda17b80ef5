import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { aggregate } from "../../emit/entries.ts";
import { isNumeric } from "../../emit/number.ts";
import { choose, integerOf, literalOf, once, raiseUnsupported, stored, type Value } from "../../emit/value.ts";
import { fail, unsupported } from "../../failure.ts";
import { BIGINT, DOUBLE, typeName, type SqlType } from "../../types.ts";
import { cast } from "../casts.ts";
import { hashOf } from "../hashing.ts";

function statistic(name: string): FunctionEntry {
  return aggregate((call) => ({ type: DOUBLE, sql: call.over(name, call.arg(0, "double").sql) }));
}

function paired(emit: (call: Call, x: string, y: string) => string): FunctionEntry {
  return {
    kind: "aggregate",
    arity: [2, 2],
    bind: (call) => ({ type: DOUBLE, sql: emit(call, call.arg(0, "double").sql, call.arg(1, "double").sql) }),
  };
}

/** Spark gives NULL where either side does not vary, and DuckDB gives NaN. */
function correlation(call: Call, x: string, y: string): string {
  const spread = `${call.over("regr_sxx", x, y)} * ${call.over("regr_syy", x, y)}`;
  return choose([[`${spread} <> 0`, call.over("corr", x, y)]]);
}

function sortedValues(call: Call, { sql }: Value, descending = false): string {
  if (call.window?.frame || call.window?.order.length) unsupported(`${call.name} over an ordered window`, call.span);
  return `list_sort(${call.overWith("list", [sql], { filter: `${sql} IS NOT NULL` })}, '${descending ? "DESC" : "ASC"}')`;
}

function checkedFraction(written: string, { span }: Value): string {
  const fraction = Number(written);
  if (Number.isNaN(fraction)) unsupported("This percentage", span);
  return fraction >= 0 && fraction <= 1
    ? stored(`'${fraction}'`, DOUBLE)
    : fail("A percentage must be from 0 to 1.", span);
}

/** Applies `pick` to a literal fraction, or to each in an array of them. */
function atFractions(
  sorted: string,
  fractions: Value,
  type: SqlType,
  pick: (list: string, fraction: string) => string,
): Emitted {
  if (fractions.type.kind !== "array") {
    const fraction = checkedFraction(literalOf(fractions, "A percentage"), fractions);
    return { type, sql: once([sorted], (list) => pick(list, fraction)) };
  }
  const refusal = raiseUnsupported("A percentage outside 0 to 1", fractions.span);
  const sql = once([sorted, `CAST(${fractions.sql} AS DOUBLE[])`], (list, each) => {
    const picked = choose([["fraction BETWEEN 0 AND 1", pick(list, "fraction")]], refusal);
    return choose([[`len(${list}) > 0`, `list_transform(${each}, lambda fraction: ${picked})`]]);
  });
  return { type: { kind: "array", element: type }, sql };
}

/** Spark's own arithmetic, since another order of operations would differ in the last digit. */
function interpolated(list: string, fraction: string): string {
  const position = `((len(${list}) - 1) * ${fraction})`;
  const [lower, higher] = [`floor(${position})`, `ceil(${position})`];
  const [low, high] = [lower, higher].map((index) => `${list}[CAST(${index} AS BIGINT) + 1]`);
  return choose(
    [[`${low} = ${high}`, `${low}`]],
    `(${higher} - ${position}) * ${low} + (${position} - ${lower}) * ${high}`,
  );
}

function atRank(list: string, fraction: string): string {
  return `${list}[greatest(CAST(ceil(len(${list}) * ${fraction}) AS BIGINT), 1)]`;
}

function numbers(call: Call, value: Value): Value {
  const { type, span } = value;
  if (!isNumeric(type) && type.kind !== "text" && type.kind !== "null")
    unsupported(`${call.name} of ${typeName(type, "spark")}`, span);
  if (call.distinct && type.kind === "text") unsupported(`${call.name} of distinct text`, span);
  return cast(value, DOUBLE);
}

function percentile(call: Call): Emitted {
  return atFractions(sortedValues(call, numbers(call, call.arg(0))), call.arg(1), DOUBLE, interpolated);
}

function percentileWithin(pick: typeof atRank): FunctionEntry {
  const bind = (call: Call): Emitted => {
    const [key, second] = call.within;
    if (!key || second || call.distinct) return unsupported(`This form of ${call.name}`, call.span);
    return atFractions(sortedValues(call, numbers(call, key.value), key.descending), call.arg(0), DOUBLE, pick);
  };
  return { ...aggregate(bind), withinGroup: "required" };
}

const DEFAULT_ACCURACY = 10_000;

/** Spark's sketch holds every value, with its exact rank, until it has half as many as its accuracy. */
function approximatePercentile(call: Call): Emitted {
  const accuracy = call.args.length > 2 ? integerOf(call.arg(2), "An accuracy") : DEFAULT_ACCURACY;
  if (accuracy < 1) fail("The accuracy must be at least 1.", call.span);
  const value = ["date", "timestamp"].includes(call.arg(0).type.kind) ? call.arg(0) : call.arg(0, "number");
  const { type } = value;
  const inexact = raiseUnsupported(`${call.name} of ${Math.ceil(accuracy / 2)} values or more`, call.span);
  // The sketch holds doubles, which lose the digits of a long number.
  const lossy = raiseUnsupported(`${call.name} of a number with over 15 digits`, call.span);
  const limit = type.kind === "decimal" ? 15 - type.scale : 15;
  return atFractions(sortedValues(call, value), call.arg(1), type, (list, fraction) => {
    const picked = atRank(list, fraction);
    const refusals: [string, string][] = [[`len(${list}) * 2 >= ${accuracy}`, inexact]];
    if (type.kind === "integer" || type.kind === "decimal") {
      const survives = `TRY_CAST(CAST(CAST(CAST(${picked} AS VARCHAR) AS DOUBLE) AS VARCHAR) AS DECIMAL(38,${15 - limit}))`;
      refusals.push([`${survives} <> ${picked}`, lossy]);
    }
    return choose(refusals, picked);
  });
}

/** The registers of Spark's HyperLogLog at its default accuracy, and the count up to which it only asks which are in use. */
const [REGISTER_BITS, LINEAR_COUNTING_LIMIT] = [9, 400];

/** Spark's own estimate, which is not always the true count. */
function approximateDistinct(call: Call): Emitted {
  const value = call.arg(0);
  const register = `${hashOf([value], "xxHash64")} >> ${64 - REGISTER_BITS}`;
  const used = call.overWith("count", [register], { distinct: true, filter: `${value.sql} IS NOT NULL` });
  const registers = 2 ** REGISTER_BITS;
  const estimate = `${registers} * ln(${registers} / (${registers} - ${used}))`;
  const refusal = raiseUnsupported(
    `approx_count_distinct of over ${LINEAR_COUNTING_LIMIT} different values`,
    call.span,
  );
  return {
    type: BIGINT,
    sql: stored(choose([[`${estimate} > ${LINEAR_COUNTING_LIMIT}`, refusal]], `round(${estimate})`), BIGINT),
  };
}

/** Spark's aggregates that describe how values are spread. */
export const statisticalFunctions: FunctionTable = {
  "stddev stddev_samp std": statistic("stddev_samp"),
  stddev_pop: statistic("stddev_pop"),
  "variance var_samp": statistic("var_samp"),
  var_pop: statistic("var_pop"),
  corr: paired(correlation),
  "covar_pop covar_samp": paired((call, x, y) => call.over(call.name, x, y)),
  regr_slope: paired((call, y, x) => choose([[`${call.over("regr_sxx", y, x)} <> 0`, call.over("regr_slope", y, x)]])),
  median: aggregate((call) => ({
    type: DOUBLE,
    sql: once([sortedValues(call, numbers(call, call.arg(0)))], (list) => interpolated(list, "5e-1")),
  })),
  percentile: { kind: "aggregate", arity: [2, 2], bind: percentile },
  percentile_cont: percentileWithin(interpolated),
  percentile_disc: percentileWithin(atRank),
  "percentile_approx approx_percentile": { kind: "aggregate", arity: [2, 3], bind: approximatePercentile },
  approx_count_distinct: aggregate(approximateDistinct),
};
