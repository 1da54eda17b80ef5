import type { Call, Emitted, FunctionEntry } from "../../dialect.ts";
import { once, unlessNull, type Value } from "../../emit/value.ts";
import { fail, unsupported, type Span } from "../../failure.ts";
import { isNested, TEXT } from "../../types.ts";
import { arrayOf, asArray, cast, commonType, joinText, sortKey } from "../nested.ts";
import { built } from "./array.ts";

/** `concat` and `||` of arrays, which give NULL if any is NULL. */
export function concatenateArrays(values: Value[], span: Span): Emitted {
  const other = values.find(({ type }) => type.kind !== "array");
  if (other) fail("An array can only be concatenated with other arrays.", other.span);
  const type = commonType(values, span);
  const sqls = values.map((value) => cast(value, type).sql);
  return { type, sql: once(sqls, (...lists) => unlessNull(lists, `list_concat(${lists.join(", ")})`)) };
}

function concatWithSeparator(call: Call): Emitted {
  const lists = call.args.slice(1).map((value, index) => {
    if (value.type.kind !== "array") return `[${call.arg(index + 1, "text").sql}]`;
    if (isNested(value.type.element)) unsupported("concat_ws of an array of nested values", value.span);
    return cast(value, arrayOf(TEXT)).sql;
  });
  const sql = once(
    [call.arg(0, "text").sql, `list_concat(${lists.join(", ")}, CAST([] AS VARCHAR[]))`],
    (separator, list) => unlessNull([separator], joinText(list, separator)),
  );
  return { type: TEXT, sql };
}

function extreme(name: string): FunctionEntry["bind"] {
  return (call) => ({ type: call.arg(0).type, sql: call.over(name, call.arg(0).sql, sortKey(call.arg(0))) });
}

const OVERLOADS: Record<string, FunctionEntry["bind"]> = {
  concat: ({ args, span }) => concatenateArrays(args, span),
  concat_ws: concatWithSeparator,
  reverse: (call) => built(asArray(call.arg(0)).element, call.args, (x) => unlessNull([x], `list_reverse(${x})`)),
  min: extreme("arg_min"),
  max: extreme("arg_max"),
};

/** Gives the functions that Spark has for both text and nested values their second meaning. */
export function withNestedOverloads(functions: ReadonlyMap<string, FunctionEntry>): ReadonlyMap<string, FunctionEntry> {
  const all = new Map(functions);
  for (const [name, nested] of Object.entries(OVERLOADS)) {
    const entry = functions.get(name);
    if (!entry) continue;
    all.set(name, {
      ...entry,
      bind: (call) => (call.args.some(({ type }) => isNested(type)) ? nested : entry.bind)(call),
    });
  }
  return all;
}
