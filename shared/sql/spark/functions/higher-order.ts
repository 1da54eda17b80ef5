import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { custom } from "../../emit/entries.ts";
import { choose, once, stored, type Value } from "../../emit/value.ts";
import { fail, unsupported } from "../../failure.ts";
import { BOOLEAN, INT, typeName, type SqlType } from "../../types.ts";
import { arrayOf, asArray, asMap, cast, mapElements } from "../nested.ts";

function higherOrder(least: number, most: number, bind: FunctionEntry["bind"]): FunctionEntry {
  return { ...custom(least, most, bind), takesLambdas: true };
}

function condition({ type, sql, span }: Value): string {
  if (type.kind === "null" || type.kind === "text")
    unsupported(`A lambda that gives ${typeName(type, "spark")} here`, span);
  return type.kind === "boolean"
    ? sql
    : fail(`This lambda must be a condition, and it is ${typeName(type, "spark")}.`, span);
}

/** The lambda of a call, bound to each element of its array and, if it is `indexed`, the position from 0. */
function overElements(call: Call, indexed: boolean): { list: string; head: string; body: Value } {
  const { element, sql } = asArray(call.arg(0));
  const [item, position] = [call.freshName(), call.freshName()];
  const index = { type: INT, sql: stored(`${position} - 1`, INT) };
  const body = call.lambda(1, [{ type: element, sql: item }, ...(indexed ? [index] : [])], 1);
  return { list: sql, head: `lambda ${item}, ${position}:`, body };
}

/** One `decisive` answer settles it. Failing that, a NULL answer makes it unknown. */
function quantifier(decisive: boolean): FunctionEntry {
  return higherOrder(2, 2, (call) => {
    const { list, head, body } = overElements(call, false);
    const sql = once([`list_transform(${list}, ${head} ${condition(body)})`], (answers) =>
      choose([
        [`list_contains(${answers}, ${decisive})`, `${decisive}`],
        [`list_count(${answers}) = len(${answers})`, `${!decisive}`],
      ]),
    );
    return { type: BOOLEAN, sql };
  });
}

/** The start and each element travel as structs of one type, as DuckDB's fold needs. */
function fold(call: Call): Emitted {
  const [array, start] = [asArray(call.arg(0)), call.arg(1)];
  const { type } = start;
  const [total, next] = [call.freshName(), call.freshName()];
  const step = call.lambda(2, [
    { type, sql: `${total}.total` },
    { type: array.element, sql: `${next}.item` },
  ]);
  if (typeName(step.type, "spark") !== typeName(type, "spark")) {
    const types = `${typeName(step.type, "spark")}, and the start is ${typeName(type, "spark")}`;
    if (type.kind === step.type.kind && type.kind !== "integer")
      unsupported(`A lambda that gives ${types},`, step.span);
    if (step.type.kind !== "null") fail(`This lambda gives ${types}. Cast the start.`, step.span);
  }
  const pair = (sum: string, item: string): string =>
    `struct_pack(total := ${stored(sum, type)}, item := ${stored(item, array.element)})`;
  const items = mapElements(array.sql, (item) => pair("NULL", item));
  const folded = `list_reduce(${items}, lambda ${total}, ${next}: ${pair(cast(step, type).sql, "NULL")}, ${pair(start.sql, "NULL")})`;
  if (call.args.length < 4) return { type, sql: `struct_extract(${folded}, 'total')` };
  const finish = call.lambda(3, [{ type, sql: `${total}.total` }]);
  const finished = choose([[`${total} IS NOT NULL`, finish.sql]]);
  return { type: finish.type, sql: `list_transform([${folded}], lambda ${total}: ${finished})[1]` };
}

function zipWith(call: Call): Emitted {
  const [left, right] = [asArray(call.arg(0)), asArray(call.arg(1))];
  const pair = call.freshName();
  const body = call.lambda(
    2,
    [left, right].map(({ element }, index) => ({ type: element, sql: `${pair}[${index + 1}]` })),
  );
  const zipped = once([left.sql, right.sql], (one, other) =>
    choose([[`${one} IS NOT NULL AND ${other} IS NOT NULL`, `list_zip(${one}, ${other})`]]),
  );
  return { type: arrayOf(body.type), sql: `list_transform(${zipped}, lambda ${pair}: ${body.sql})` };
}

/** The lambda of a call, bound to the key and the value of each entry of its map. */
function overEntries(call: Call): { entries: string; entry: string; key: SqlType; body: Value } {
  const { key, value, sql } = asMap(call.arg(0));
  const entry = call.freshName();
  const body = call.lambda(1, [
    { type: key, sql: `${entry}.key` },
    { type: value, sql: `${entry}.value` },
  ]);
  return { entries: `map_entries(${sql})`, entry, key, body };
}

/** Spark's functions that take a lambda. */
export const higherOrderFunctions: FunctionTable = {
  transform: higherOrder(2, 2, (call) => {
    const { list, head, body } = overElements(call, true);
    return { type: arrayOf(body.type), sql: `list_transform(${list}, ${head} ${body.sql})` };
  }),
  filter: higherOrder(2, 2, (call) => {
    const { list, head, body } = overElements(call, true);
    return { type: call.arg(0).type, sql: `list_filter(${list}, ${head} ${condition(body)})` };
  }),
  exists: quantifier(true),
  forall: quantifier(false),
  "aggregate reduce": higherOrder(3, 4, fold),
  zip_with: higherOrder(3, 3, zipWith),
  map_filter: higherOrder(2, 2, (call) => {
    const { entries, entry, body } = overEntries(call);
    return {
      type: call.arg(0).type,
      sql: `map_from_entries(list_filter(${entries}, lambda ${entry}: ${condition(body)}))`,
    };
  }),
  transform_values: higherOrder(2, 2, (call) => {
    const { entries, entry, key, body } = overEntries(call);
    const changed = `list_transform(${entries}, lambda ${entry}: struct_pack(key := ${entry}.key, value := ${body.sql}))`;
    return { type: { kind: "map", key, value: body.type }, sql: `map_from_entries(${changed})` };
  }),
};
