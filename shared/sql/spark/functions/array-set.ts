import type { Call, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { custom } from "../../emit/entries.ts";
import { choose, lambda, once, raiseUnsupported, stored, unlessNull, type Value } from "../../emit/value.ts";
import { fail, unsupported } from "../../failure.ts";
import { BIGINT, BOOLEAN, storageType, type SqlType } from "../../types.ts";
import { arrayOf, asArray, cast, holds, searchType } from "../nested.ts";
import { built, unordered } from "./array.ts";

/** An array and a second argument, which is an element or another array, converted to one type of element. */
function matched(call: Call, second: "element" | "array"): { element: SqlType; inputs: Value[] } {
  const [array, other] = [asArray(call.arg(0)), call.arg(1)];
  const element = searchType(array.element, second === "array" ? asArray(other).element : other.type, call.span);
  if (holds(element, "map")) unsupported(`${call.name} over maps`, call.span);
  return {
    element,
    inputs: [cast(array, arrayOf(element)), cast(other, second === "array" ? arrayOf(element) : element)],
  };
}

function search(
  second: "element" | "array",
  type: SqlType | "array",
  emit: (list: string, other: string, call: Call) => string,
): FunctionEntry {
  return custom(2, 2, (call) => {
    if (call.arg(1).type.kind === "null" && second === "element")
      fail(`${call.name} cannot look for a bare NULL.`, call.arg(1).span);
    const { element, inputs } = matched(call, second);
    const result = type === "array" ? arrayOf(element) : type;
    const sql = once(
      inputs.map((input) => input.sql),
      (list, other) => unlessNull([list, other], emit(list, other, call)),
    );
    return { type: result, sql: stored(sql, result) };
  });
}

/** Unlike `list_contains`, this finds NULL too. */
function has(list: string, element: string): string {
  return `(list_position(${list}, ${element}) IS NOT NULL)`;
}

function hasNull(list: string): string {
  return `(list_count(${list}) < len(${list}))`;
}

function keep(list: string, test: (element: string, position: string) => string): string {
  return `list_filter(${list}, ${lambda(test)})`;
}

/** The first of each value, in order. */
function distinct(list: string): string {
  return keep(list, (x, position) => `list_position(${list}, ${x}) = ${position}`);
}

/** Spark's sets tell 0.0 from -0.0, and DuckDB's do not. */
function withoutNegativeZero(call: Call, lists: string[], result: string): string {
  if (!call.args.some(({ type }) => holds(type, "float"))) return result;
  const found = lists.map((list) => `regexp_matches(CAST(${list} AS VARCHAR), '-0\\.0\\b')`).join(" OR ");
  return choose([[found, raiseUnsupported(`${call.name} of a negative zero`, call.span)]], result);
}

function setOperation(emit: (left: string, right: string) => string): FunctionEntry {
  return search("array", "array", (left, right, call) => withoutNegativeZero(call, [left, right], emit(left, right)));
}

function extend(emit: (list: string, element: string) => string): FunctionEntry {
  return custom(2, 2, (call) => {
    const { element, inputs } = matched(call, "element");
    // These two do not widen decimals as the searches do, and Spark refuses most such mixes.
    const types = [asArray(call.arg(0)).element, call.arg(1).type].filter(({ kind }) => kind !== "null");
    if (types.some((type) => holds(type, "decimal")) && new Set(types.map(storageType)).size > 1)
      unsupported(`${call.name} of a decimal and another type of number`, call.span);
    return built(element, inputs, (list, x) => unlessNull([list], emit(list, x)));
  });
}

/** Spark's functions that look for elements in arrays, or treat arrays as sets. */
export const arraySetFunctions: FunctionTable = {
  // As with IN, a NULL element makes a failed search unknown.
  array_contains: unordered(
    search("element", BOOLEAN, (list, x) =>
      choose([
        [has(list, x), "true"],
        [`NOT ${hasNull(list)}`, "false"],
      ]),
    ),
  ),
  arrays_overlap: unordered(
    search("array", BOOLEAN, (left, right) =>
      choose([
        [`len(${keep(left, (x) => `${x} IS NOT NULL AND ${has(right, x)}`)}) > 0`, "true"],
        [`len(${left}) = 0 OR len(${right}) = 0 OR NOT (${hasNull(left)} OR ${hasNull(right)})`, "false"],
      ]),
    ),
  ),
  array_position: search("element", BIGINT, (list, x) => `coalesce(list_position(${list}, ${x}), 0)`),
  array_remove: search("element", "array", (list, unwanted) => keep(list, (x) => `${x} IS DISTINCT FROM ${unwanted}`)),
  array_distinct: custom(1, 1, (call) => {
    const array = asArray(call.arg(0));
    if (holds(array.element, "map")) unsupported("array_distinct over maps", call.span);
    return built(array.element, [array], (list) => withoutNegativeZero(call, [list], distinct(list)));
  }),
  array_union: setOperation((left, right) => distinct(`list_concat(${left}, ${right})`)),
  array_intersect: setOperation((left, right) => keep(distinct(left), (x) => has(right, x))),
  array_except: setOperation((left, right) => keep(distinct(left), (x) => `NOT ${has(right, x)}`)),
  array_append: extend((list, x) => `list_concat(${list}, [${x}])`),
  array_prepend: extend((list, x) => `list_concat([${x}], ${list})`),
};
