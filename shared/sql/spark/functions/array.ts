import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { aggregate, custom, unify } from "../../emit/entries.ts";
import { choose, integerOf, lambda, literalOf, once, raise, stored, unlessNull, type Value } from "../../emit/value.ts";
import { fail, unsupported } from "../../failure.ts";
import { INT, isNested, TEXT, typeName, type SqlType } from "../../types.ts";
import { arrayOf, asArray, cast, equalityKey, joinText, mapElements, searchType, sortKey } from "../nested.ts";
import { translateRegex } from "../regex.ts";
import { elementFromZero, valueAtKey } from "../subscript.ts";

/** An array that `emit` builds from the SQL of `inputs`, which it may repeat. */
export function built(element: SqlType, inputs: Emitted[], emit: (...inputs: string[]) => string): Emitted {
  const type = arrayOf(element);
  return {
    type,
    sql: stored(
      once(
        inputs.map(({ sql }) => sql),
        emit,
      ),
      type,
    ),
  };
}

/** A list without its NULLs. */
function compact(list: string): string {
  return `list_filter(${list}, ${lambda((x) => `${x} IS NOT NULL`)})`;
}

/** Marks a function to which the order of its array makes no difference. */
export function unordered(entry: FunctionEntry): FunctionEntry {
  return { ...entry, ignoresOrder: true };
}

function split(call: Call): Emitted {
  const pattern = call.arg(1);
  const limit = call.args.length > 2 ? integerOf(call.arg(2), "The limit of split") : -1;
  const subject = call.arg(0, "text");
  const source = literalOf(pattern, "A regular expression");
  if (source === "" && limit <= 0) return built(TEXT, [subject], (x) => `string_split(${x}, '')`);
  const regex = translateRegex(pattern);
  if (regex.matchesEmpty || /(?<![[\\])\^|\\[AbB]/.test(source))
    unsupported("split by a pattern that has an anchor or can match no text", pattern.span);
  return built(TEXT, [subject], (x) => {
    const pieces = `regexp_split_to_array(${x}, ${regex.sql})`;
    if (limit <= 0) return regex.guard(x, pieces);
    // The last piece is all that follows the earlier pieces and the separators after them.
    const before = `list_slice(${pieces}, 1, ${limit - 1}) || list_slice(regexp_extract_all(${x}, ${regex.sql}), 1, ${limit - 1})`;
    const rest = `substring(${x}, length(${joinText(`(${before})`, "''")}) + 1)`;
    return regex.guard(
      x,
      choose([[`len(${pieces}) > ${limit}`, `list_append(list_slice(${pieces}, 1, ${limit - 1}), ${rest})`]], pieces),
    );
  });
}

/** With ANSI off, the size of NULL is -1. */
function size(call: Call): Emitted {
  const value = call.arg(0);
  if (value.type.kind === "null") return { type: INT, sql: stored("-1", INT) };
  const count = value.type.kind === "map" ? `cardinality(${value.sql})` : `len(${asArray(value).sql})`;
  return { type: INT, sql: stored(`coalesce(${count}, -1)`, INT) };
}

function elementAt(call: Call): Emitted {
  const [value, index] = [call.arg(0), call.arg(1)];
  if (value.type.kind === "map") {
    searchType(value.type.key, index.type, call.span);
    if (index.type.kind === "integer" && value.type.key.kind === "integer" && index.type.bits > value.type.key.bits)
      unsupported("A key that is wider than those of the map", index.span);
    return valueAtKey(value, index);
  }
  const { element, sql } = asArray(value);
  if (index.type.kind !== "integer" || index.type.bits === 64)
    unsupported(`${call.name} at a position of type ${typeName(index.type, "spark")}`, index.span);
  const zero = raise(`${call.name} counts from 1, so there is no element 0.`, call.span);
  const read = (list: string, at: string): string =>
    choose([[`${at} = 0 AND ${list} IS NOT NULL`, zero]], `list_extract(${list}, ${at})`);
  const isSafe = index.literal !== undefined && Number(index.literal) !== 0;
  return {
    type: element,
    sql: stored(isSafe ? `list_extract(${sql}, ${index.sql})` : once([sql, index.sql], read), element),
  };
}

function sorted(array: Value, direction: "ASC" | "DESC", nulls: "FIRST" | "LAST"): Emitted {
  const { element } = asArray(array);
  const order = `'${direction}', 'NULLS ${nulls}'`;
  if (!isNested(element)) return { type: array.type, sql: `list_sort(${array.sql}, ${order})` };
  return built(
    element,
    [array],
    (list) =>
      `list_select(${list}, list_grade_up(${mapElements(list, (sql) => sortKey({ ...array, type: element, sql }))}, ${order}))`,
  );
}

function sortArray(call: Call): Emitted {
  const ascending = call.args[1]?.sql ?? "true";
  if (ascending !== "true" && ascending !== "false") unsupported("A direction that is not true or false", call.span);
  return ascending === "true" ? sorted(call.arg(0), "ASC", "FIRST") : sorted(call.arg(0), "DESC", "LAST");
}

function extreme(direction: "ASC" | "DESC"): FunctionEntry {
  return custom(1, 1, (call) => ({
    type: asArray(call.arg(0)).element,
    sql: `list_extract(${sorted(call.arg(0), direction, "LAST").sql}, 1)`,
  }));
}

function slice(call: Call): Emitted {
  const array = asArray(call.arg(0));
  return built(array.element, [array, call.arg(1, "int"), call.arg(2, "int")], (list, start, length) => {
    const first = choose([[`${start} < 0`, `len(${list}) + ${start} + 1`]], start);
    const branches: [string, string][] = [
      [`${start} = 0`, raise("slice counts from 1, so it cannot start at 0.", call.span)],
      [`${length} < 0`, raise("The length of a slice cannot be negative.", call.span)],
      [`${first} < 1 OR ${length} = 0`, "[]"],
    ];
    return unlessNull(
      [list, start, length],
      choose(branches, `list_slice(${list}, ${first}, ${first} + ${length} - 1)`),
    );
  });
}

function arrayJoin(call: Call): Emitted {
  const array = asArray(call.arg(0));
  if (isNested(array.element)) unsupported("array_join of nested values", array.span);
  const inputs = [cast(array, arrayOf(TEXT)), ...call.args.slice(1).map((_, index) => call.arg(index + 1, "text"))];
  const join = (...sqls: string[]): string => {
    const [list = "", separator = "", filler] = sqls;
    return unlessNull(sqls, joinText(filler ? mapElements(list, (x) => `coalesce(${x}, ${filler})`) : list, separator));
  };
  return {
    type: TEXT,
    sql: once(
      inputs.map(({ sql }) => sql),
      join,
    ),
  };
}

/** Spark promises no order for either. A set is sorted, so that the preview is the same each time. */
function collect(isSet: boolean): FunctionEntry {
  return aggregate((call) => {
    const value = call.arg(0);
    const distinct = isSet || call.distinct;
    const sql = distinct ? equalityKey(value) : value.sql;
    const type = arrayOf(value.type);
    const list = stored(
      `coalesce(${call.overWith("list", [sql], { distinct, filter: `${sql} IS NOT NULL` })}, [])`,
      type,
    );
    return { type, sql: distinct ? `list_sort(${list})` : list };
  });
}

/** Spark's functions that make, measure, order and cut arrays. */
export const arrayFunctions: FunctionTable = {
  array: custom(0, Infinity, ({ args, dialect, span }) => {
    const { type, sqls } = unify(args, dialect, span);
    return { type: arrayOf(type), sql: stored(`[${sqls.join(", ")}]`, arrayOf(type)) };
  }),
  split: custom(2, 3, split),
  "size cardinality": unordered(custom(1, 1, size)),
  array_size: unordered(custom(1, 1, (call) => ({ type: INT, sql: stored(`len(${asArray(call.arg(0)).sql})`, INT) }))),
  "element_at try_element_at": custom(2, 2, elementAt),
  get: custom(2, 2, (call) => elementFromZero(call.arg(0), call.arg(1))),
  sort_array: unordered(custom(1, 2, sortArray)),
  array_sort: unordered(custom(1, 1, (call) => sorted(call.arg(0), "ASC", "LAST"))),
  array_min: unordered(extreme("ASC")),
  array_max: unordered(extreme("DESC")),
  slice: custom(3, 3, slice),
  array_join: custom(2, 3, arrayJoin),
  array_compact: custom(1, 1, (call) => ({ type: call.arg(0).type, sql: compact(asArray(call.arg(0)).sql) })),
  flatten: custom(1, 1, (call) => {
    const array = asArray(call.arg(0));
    if (array.element.kind !== "array") fail("flatten needs an array of arrays.", array.span);
    return built(array.element.element, [array], (x) => choose([[`len(${compact(x)}) = len(${x})`, `flatten(${x})`]]));
  }),
  "collect_list array_agg": { ...collect(false), arbitraryOrder: true },
  collect_set: { ...collect(true), arbitraryOrder: true },
};
