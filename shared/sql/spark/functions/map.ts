import type { Call, Emitted, FunctionTable } from "../../dialect.ts";
import { custom, unify } from "../../emit/entries.ts";
import { choose, lambda, once, raise, stored, text, unlessNull, type Value } from "../../emit/value.ts";
import { fail, unsupported, type Span } from "../../failure.ts";
import { BOOLEAN, isNested, TEXT, type SqlType } from "../../types.ts";
import { textArgument } from "../coercion.ts";
import { arrayOf, asArray, asMap, cast, commonType, mapElements, searchType, structOf } from "../nested.ts";
import { built } from "./array.ts";

/** A map from `inputs`, out of which `lists` makes its keys and its values. Spark refuses a NULL or repeated key. */
function mapOf(
  key: SqlType,
  value: SqlType,
  inputs: string[],
  span: Span,
  lists: (...inputs: string[]) => [string, string],
): Emitted {
  if (isNested(key) || key.kind === "float") unsupported("A map whose keys are floats or nested values", span);
  const type: SqlType = { kind: "map", key, value };
  const checked = (keys: string, values: string): string =>
    choose(
      [
        [`${keys} IS NULL OR ${values} IS NULL`, "NULL"],
        [`len(${keys}) <> len(${values})`, raise("A map needs as many values as keys.", span)],
        [`list_count(${keys}) < len(${keys})`, raise("A key of a map cannot be NULL.", span)],
        [`list_unique(${keys}) < len(${keys})`, raise("A map cannot have the same key twice.", span, keys)],
      ],
      `map(${keys}, ${values})`,
    );
  return {
    type,
    sql: stored(
      once(inputs, (...sqls) => once(lists(...sqls), checked)),
      type,
    ),
  };
}

/** The arguments at even positions, and those at odd ones. */
function alternate({ name, args, span }: Call): [Value[], Value[]] {
  if (args.length % 2) fail(`${name} needs an even number of arguments.`, span);
  return [args.filter((_, index) => index % 2 === 0), args.filter((_, index) => index % 2 === 1)];
}

function map(call: Call): Emitted {
  const list = (values: Value[]): Emitted => {
    const { type, sqls } = unify(values, call.dialect, call.span);
    return { type, sql: stored(`[${sqls.join(", ")}]`, arrayOf(type)) };
  };
  const [names, items] = alternate(call);
  const [keys, values] = [list(names), list(items)];
  return mapOf(keys.type, values.type, [keys.sql, values.sql], call.span, (left, right) => [left, right]);
}

function namedStruct(call: Call): Emitted {
  const [names, values] = alternate(call);
  const fields = values.map((value, index) => {
    const name = names[index];
    if (name?.type.kind !== "text" || name.literal === undefined)
      unsupported("A field's name that is not a string literal", name?.span ?? call.span);
    return { ...value, name: name.literal };
  });
  return structOf(fields, call.span);
}

/** A field is named after its column, or else by its position from 0. */
function arraysZip({ args, labels, span }: Call): Emitted {
  const arrays = args.map(asArray);
  const entry = (zipped: string): Emitted =>
    structOf(
      arrays.map(({ element }, index) => ({
        name: labels[index] ?? String(index),
        type: element,
        sql: `${zipped}[${index + 1}]`,
      })),
      span,
    );
  return built(entry("").type, arrays, (...lists) =>
    unlessNull(
      lists,
      mapElements(`list_zip(${lists.join(", ")})`, (zipped) => entry(zipped).sql),
    ),
  );
}

function fromEntries(call: Call): Emitted {
  const { element, sql, span } = asArray(call.arg(0));
  const [key, value, extra] = element.kind === "struct" ? element.fields : [];
  if (!key || !value || extra) fail("map_from_entries needs an array of structs of two fields.", span);
  return mapOf(key.type, value.type, [sql], call.span, (entries) => {
    const whole = choose([[`len(list_filter(${entries}, ${lambda((x) => `${x} IS NULL`)})) = 0`, entries]]);
    const field = (position: number): string => mapElements(whole, (x) => `struct_extract_at(${x}, ${position})`);
    return [field(1), field(2)];
  });
}

function mapConcat({ args, span }: Call): Emitted {
  const type = commonType(args.map(asMap), span);
  const { key, value } = asMap({ type, sql: "", span });
  return mapOf(
    key,
    value,
    args.map((arg) => cast(arg, type).sql),
    span,
    (...maps) => {
      const all = (part: string): string =>
        unlessNull(maps, `list_concat(${maps.map((x) => `${part}(${x})`).join(", ")})`);
      return [all("map_keys"), all("map_values")];
    },
  );
}

function textToMap(call: Call): Emitted {
  const delimiter = (index: number, fallback: string): string => {
    const mark = call.args[index] ? call.arg(index).literal : fallback;
    if (!mark || /[\\^$.|?*+()[\]{}]/.test(mark))
      unsupported("A delimiter of str_to_map that is not plain text", call.span);
    return text(mark);
  };
  const [between, within] = [delimiter(1, ","), delimiter(2, ":")];
  return mapOf(TEXT, TEXT, [`string_split(${textArgument(call).sql}, ${between})`], call.span, (pairs) => [
    mapElements(pairs, (pair) => `split_part(${pair}, ${within}, 1)`),
    mapElements(pairs, (pair) =>
      choose([[`contains(${pair}, ${within})`, `substring(${pair}, instr(${pair}, ${within}) + length(${within}))`]]),
    ),
  ]);
}

function containsKey(call: Call): Emitted {
  const [{ key, sql, span }, wanted] = [asMap(call.arg(0)), call.arg(1)];
  if (wanted.type.kind === "null") fail("map_contains_key cannot look for a bare NULL.", wanted.span);
  const type = searchType(key, wanted.type, call.span);
  const keys = cast({ type: arrayOf(key), sql: `map_keys(${sql})`, span }, arrayOf(type));
  return { type: BOOLEAN, sql: `list_contains(${keys.sql}, ${cast(wanted, type).sql})` };
}

/** Spark's functions that make and read structs and maps. */
export const mapFunctions: FunctionTable = {
  struct: custom(0, Infinity, ({ args, labels, span }) =>
    structOf(
      args.map((value, index) => ({ ...value, name: labels[index] ?? `col${index + 1}` })),
      span,
    ),
  ),
  arrays_zip: custom(1, Infinity, arraysZip),
  named_struct: custom(0, Infinity, namedStruct),
  map: custom(0, Infinity, map),
  map_from_arrays: custom(2, 2, (call) => {
    const [keys, values] = [asArray(call.arg(0)), asArray(call.arg(1))];
    return mapOf(keys.element, values.element, [keys.sql, values.sql], call.span, (left, right) => [left, right]);
  }),
  map_from_entries: custom(1, 1, fromEntries),
  map_concat: custom(1, Infinity, mapConcat),
  str_to_map: custom(1, 3, textToMap),
  map_contains_key: custom(2, 2, containsKey),
  map_keys: custom(1, 1, (call) => built(asMap(call.arg(0)).key, call.args, (x) => `map_keys(${x})`)),
  map_values: custom(1, 1, (call) => built(asMap(call.arg(0)).value, call.args, (x) => `map_values(${x})`)),
  map_entries: custom(1, 1, (call) => {
    const { key, value } = asMap(call.arg(0));
    const fields = [
      { name: "key", type: key },
      { name: "value", type: value },
    ];
    return built({ kind: "struct", fields }, call.args, (x) => `map_entries(${x})`);
  }),
};
