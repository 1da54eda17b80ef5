import type { Call, Emitted, FunctionEntry, FunctionTable, SortKey } from "../../dialect.ts";
import { choose, integerOf, literalOf, once, raiseUnsupported, stored, text } from "../../emit/value.ts";
import { fail, unsupported } from "../../failure.ts";
import { TEXT } from "../../types.ts";
import { cast } from "../casts.ts";

/** Gives an answer only where the two most different orders of the rows agree on it. */
function forced(call: Call, answers: string[], what: string): string {
  return once(answers, (one, other) =>
    choose([[`${one} IS DISTINCT FROM ${other}`, raiseUnsupported(what, call.span)]], one),
  );
}

function flagAt(call: Call, index: number): boolean {
  const { sql = "false" } = call.args[index] ?? {};
  return (
    sql === "true" || (sql !== "false" && unsupported(`A flag of ${call.name} that is not true or false`, call.span))
  );
}

/** The first value by some keys, twice: with ties broken towards the least value, and towards the greatest. */
function firstBothWays(call: Call, keys: string[], filter: string | undefined): string[] {
  const { sql } = call.arg(0);
  return ["ASC NULLS FIRST", "DESC NULLS LAST"].map((way) =>
    call.overWith("arg_min_null", [sql, `create_sort_key(${[...keys, sql, text(way)].join(", ")})`], {
      filter,
      distinct: false,
    }),
  );
}

function edge(name?: "first_value" | "last_value"): FunctionEntry {
  const bind = (call: Call): Emitted => {
    const { type, sql } = call.arg(0);
    const skipsNulls = flagAt(call, 1) || call.ignoreNulls;
    if (name && call.window?.order.length)
      return { type, sql: call.overWith(name, [skipsNulls ? `${sql} IGNORE NULLS` : sql], {}) };
    if (
      call.window?.frame &&
      !call.window.order.length &&
      Number.isFinite(call.window.frame.from + call.window.frame.to)
    )
      unsupported(`${call.name} over a frame with no order`, call.span);
    const answers = firstBothWays(call, [], skipsNulls ? `${sql} IS NOT NULL` : undefined);
    return { type, sql: forced(call, answers, `${call.name} of values that differ and have no order`) };
  };
  return { kind: "aggregate", arity: [1, 2], takesIgnoreNulls: true, bind };
}

function valueAt(direction: "ASC" | "DESC"): FunctionEntry {
  const bind = (call: Call): Emitted => {
    const key = call.arg(1);
    if (key.type.kind === "map") fail(`${call.name} cannot order by a map.`, key.span);
    const order = direction === "ASC" ? "'ASC NULLS FIRST'" : "'DESC NULLS LAST'";
    if (key.type.kind === "array" || key.type.kind === "struct")
      unsupported(`${call.name} by an array or a struct`, key.span);
    const answers = firstBothWays(call, [key.sql, order], `${key.sql} IS NOT NULL`);
    return { type: call.arg(0).type, sql: forced(call, answers, `${call.name} with a tie between different values`) };
  };
  return { kind: "aggregate", arity: [2, 2], bind };
}

/** Of values that are equally common, Spark gives any, unless it is asked for the least or for an order. */
function mode(call: Call): Emitted {
  const [key, second] = call.within;
  if (second || call.distinct || (key && call.args.length > 0)) unsupported("This form of mode", call.span);
  const { type, sql, span } = key?.value ?? call.arg(0);
  if (["array", "map", "struct", "binary"].includes(type.kind)) unsupported(`mode of this ${type.kind}`, span);
  const commonest = once([call.overWith("histogram", [sql], {})], (counts) => {
    const entries = `list_filter(map_entries(${counts}), lambda entry: entry.value = list_max(map_values(${counts})))`;
    return `list_transform(${entries}, lambda entry: entry.key)`;
  });
  if (key || flagAt(call, 1))
    return { type, sql: stored(`list_${key?.descending ? "max" : "min"}(${commonest})`, type) };
  const tie = raiseUnsupported("mode of values that are equally common", call.span);
  return {
    type,
    sql: stored(
      once([commonest], (list) => choose([[`len(${list}) > 1`, tie]], `${list}[1]`)),
      type,
    ),
  };
}

function joined(call: Call): Emitted {
  const value = call.arg(0);
  if (value.type.kind === "binary" || call.window) unsupported(`This form of ${call.name}`, call.span);
  const [, mark] = call.args;
  const separator = mark && mark.type.kind !== "null" ? literalOf(mark, "A delimiter") : "";
  if (call.distinct && call.within.some((key) => key.value.sql !== value.sql))
    unsupported(`${call.name} of distinct values in the order of something else`, call.span);
  const item = cast({ ...value, sql: "item", literal: undefined }, TEXT).sql;
  const answers = [false, true].map((descending) => {
    const order: SortKey[] = [...call.within, { value, descending }];
    const list = call.overWith("list", [value.sql], { order, filter: `${value.sql} IS NOT NULL` });
    return `array_to_string(list_transform(${list}, lambda item: ${item}), ${text(separator)})`;
  });
  return { type: TEXT, sql: forced(call, answers, `${call.name} of values whose order WITHIN GROUP does not settle`) };
}

function nthValue(call: Call): Emitted {
  const position = integerOf(call.arg(1), "A position");
  if (position < 1) fail("nth_value counts from 1.", call.span);
  if (!call.window?.order.length) fail("nth_value needs an ORDER BY in this OVER clause.", call.span);
  const { type, sql } = call.arg(0);
  return { type, sql: call.over("nth_value", sql, String(position)) };
}

/** Spark's aggregates whose answer can depend on the order of the rows. Each refuses data on which it would. */
export const pickingFunctions: FunctionTable = {
  "first first_value": edge("first_value"),
  "last last_value": edge("last_value"),
  any_value: edge(),
  nth_value: { kind: "analytic", arity: [2, 2], takesIgnoreNulls: true, bind: nthValue },
  min_by: valueAt("ASC"),
  max_by: valueAt("DESC"),
  mode: { kind: "aggregate", arity: [0, 2], withinGroup: "optional", bind: mode },
  "listagg string_agg": { kind: "aggregate", arity: [1, 2], withinGroup: "optional", bind: joined },
};
