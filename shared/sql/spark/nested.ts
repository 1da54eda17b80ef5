import type { Dialect, Emitted } from "../dialect.ts";
import { choose, lambda, once, stored, unlessNull, type Value } from "../emit/value.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import { quoteName } from "../quote.ts";
import { isNested, NULL, storageType, TEXT, typeName, type Column, type SqlType } from "../types.ts";
import * as atomicCasts from "./casts.ts";
import * as atomic from "./coercion.ts";

/** `array<element>`. */
export function arrayOf(element: SqlType): SqlType {
  return { kind: "array", element };
}

/** A struct of these fields. DuckDB cannot hold one with no fields, or with two of one name. */
export function structOf(fields: (Column & Emitted)[], span: Span): Emitted {
  const names = new Set(fields.map(({ name }) => name.toLowerCase()));
  if (names.size === 0 || names.size < fields.length || names.has(""))
    unsupported("A struct whose fields do not each have their own name", span);
  return {
    type: { kind: "struct", fields: fields.map(({ name, type }) => ({ name, type })) },
    sql: `struct_pack(${fields.map(({ name, sql }) => `${quoteName(name, "duckdb")} := ${sql}`).join(", ")})`,
  };
}

/** The fields of the struct `sql`, which is mentioned once for each. */
export function fieldsOf(sql: string, fields: Column[], span: Span): (Column & Value)[] {
  return fields.map((field, index) => ({ ...field, sql: `struct_extract_at(${sql}, ${index + 1})`, span }));
}

/** A list with `change` applied to each element. `change` must use no SQL but what it is given. */
export function mapElements(list: string, change: (element: string) => string): string {
  return `list_transform(${list}, ${lambda(change)})`;
}

/** Joins a list of text, leaving out its NULLs. */
export function joinText(list: string, separator: string): string {
  return `list_reduce(list_transform(list_filter(${list}, ${lambda((x) => `${x} IS NOT NULL`)}), ${lambda((x, position) => choose([[`${position} = 1`, x]], `${separator} || ${x}`))}), lambda joined, piece: joined || piece, '')`;
}

/** Spark's casts. An array, a map or a struct is cast part by part, and a struct's fields go by position. */
export const cast: Dialect["cast"] = (value, type, options) => {
  const { type: from, span } = value;
  if (!isNested(from) && (from.kind === "null" || !isNested(type))) return atomicCasts.cast(value, type, options);
  if (typeName(from, "spark") === typeName(type, "spark")) return { ...value, type };
  if (type.kind === "text") return { type: TEXT, sql: nestedText(value), span };
  const part = (sql: string, source: SqlType, target: SqlType): string =>
    cast({ type: source, sql, span }, target, options).sql;
  const convert = (x: string): string | undefined => {
    if (from.kind === "array" && type.kind === "array")
      return mapElements(x, (element) => part(element, from.element, type.element));
    if (from.kind === "map" && type.kind === "map") {
      if (from.key.kind !== "null" && storageType(from.key) !== storageType(type.key) && !widens(from.key, type.key))
        unsupported("Converting the keys of a map", span);
      const keys = mapElements(`map_keys(${x})`, (key) => part(key, from.key, type.key));
      return `map(${keys}, ${mapElements(`map_values(${x})`, (item) => part(item, from.value, type.value))})`;
    }
    if (from.kind !== "struct" || type.kind !== "struct" || from.fields.length !== type.fields.length) return undefined;
    const fields = fieldsOf(x, from.fields, span).map((field, index) => {
      const target = type.fields[index] ?? field;
      return { ...target, sql: part(field.sql, field.type, target.type) };
    });
    return unlessNull([x], structOf(fields, span).sql);
  };
  const refuse = (): never =>
    fail(`Spark cannot convert ${typeName(from, "spark")} to ${typeName(type, "spark")}.`, span);
  return {
    type,
    span,
    sql: stored(
      once([value.sql], (x) => convert(x) ?? refuse()),
      type,
    ),
  };
};

function widens(from: SqlType, to: SqlType): boolean {
  return from.kind === "integer" && (to.kind === "text" || (to.kind === "integer" && to.bits >= from.bits));
}

/** `[1, null]`, `{a -> 1}` and `{1, a}`. */
function nestedText({ type, sql, span }: Value): string {
  const show = (part: string, partType: SqlType): string =>
    `coalesce(${cast({ type: partType, sql: part, span }, TEXT).sql}, 'null')`;
  return once([sql], (x) => {
    if (type.kind === "array")
      return `('[' || ${joinText(
        mapElements(x, (element) => show(element, type.element)),
        "', '",
      )} || ']')`;
    if (type.kind === "map") {
      const entry = (pair: string): string =>
        `${show(`${pair}.key`, type.key)} || ' -> ' || ${show(`${pair}.value`, type.value)}`;
      return `('{' || ${joinText(mapElements(`map_entries(${x})`, entry), "', '")} || '}')`;
    }
    const fields = fieldsOf(x, type.kind === "struct" ? type.fields : [], span);
    return unlessNull([x], `'{' || ${fields.map((field) => show(field.sql, field.type)).join(" || ', ' || ")} || '}'`);
  });
}

/** Whether two types differ only in the names of their fields. */
function sameShape(left: SqlType, right: SqlType): boolean {
  if (left.kind === "array" && right.kind === "array") return sameShape(left.element, right.element);
  if (left.kind !== "struct" || right.kind !== "struct") return typeName(left, "spark") === typeName(right, "spark");
  return (
    left.fields.length === right.fields.length &&
    left.fields.every(({ type }, index) => sameShape(type, right.fields[index]?.type ?? NULL))
  );
}

type Merge = (left: SqlType, right: SqlType) => SqlType | undefined;

/** Brings two types together part by part. Structs must have the same names. */
function merge(left: SqlType, right: SqlType, atoms: Merge): SqlType | undefined {
  if (left.kind === "null" || right.kind === "null") return left.kind === "null" ? right : left;
  if (left.kind === "array" && right.kind === "array") {
    const element = merge(left.element, right.element, atoms);
    return element && arrayOf(element);
  }
  if (left.kind === "map" && right.kind === "map") {
    const [key, value] = [merge(left.key, right.key, atoms), merge(left.value, right.value, atoms)];
    return key && value && { kind: "map", key, value };
  }
  if (left.kind === "struct" && right.kind === "struct" && left.fields.length === right.fields.length) {
    const fields = left.fields.flatMap(({ name, type: own }, index) => {
      const other = right.fields[index];
      const type = other?.name.toLowerCase() === name.toLowerCase() && merge(own, other.type, atoms);
      return type ? [{ name, type }] : [];
    });
    return fields.length === left.fields.length ? { kind: "struct", fields } : undefined;
  }
  return isNested(left) || isNested(right) ? undefined : atoms(left, right);
}

function cannotMix(left: SqlType, right: SqlType, span: Span): never {
  return fail(
    `Spark cannot mix ${typeName(left, "spark")} with ${typeName(right, "spark")} here. Cast one of them.`,
    span,
  );
}

/** The type that holds values of all these, nested or not. */
export const commonType: Dialect["commonType"] = (values, span) => {
  const type = listType(values, span);
  // UNION accepts these, and CASE does not.
  if (isNested(type) && values.some((value) => !merge(type, value.type, (left) => left)))
    unsupported("Mixing structs whose fields have different names", span);
  return type;
};

/** The type in which IN compares. It overlooks the names of fields whose types agree. */
export const listType: Dialect["commonType"] = (values, span) => {
  if (!values.some(({ type }) => isNested(type))) return atomic.commonType(values, span);
  const wider: Merge = (left, right) => atomic.wider(left, right, span);
  return values
    .map(({ type }) => type)
    .reduce((left, right) =>
      sameShape(left, right) ? left : (merge(left, right, wider) ?? cannotMix(left, right, span)),
    );
};

/** The type in which a function looks for a value among elements or keys. Unlike `=`, it never reads text as a number. */
export function searchType(left: SqlType, right: SqlType, span: Span): SqlType {
  const atoms: Merge = (one, other) =>
    (one.kind === "text") === (other.kind === "text") ? atomic.wider(one, other, span) : undefined;
  return sameShape(left, right) ? left : (merge(left, right, atoms) ?? cannotMix(left, right, span));
}

/** Inside an array or a struct, a comparison widens only where nothing can be lost. */
export const comparisonType: Dialect["comparisonType"] = (left, right, operator) => {
  if (!isNested(left.type) && !isNested(right.type)) return atomic.comparisonType(left, right, operator);
  const span = { start: left.span.start, end: Math.max(left.span.end, right.span.end) };
  const type = operator === "in" ? listType([left, right], span) : searchType(left.type, right.type, span);
  if (holds(type, "map")) fail("Spark cannot compare maps. Compare their sorted map_entries.", span);
  if (operator !== "in" && holds(type, "decimal") && !sameShape(left.type, right.type))
    unsupported("Comparing arrays or structs that hold different types of decimal", span);
  return type;
};

/** Whether a type is of a kind, or has a part that is. */
export function holds(type: SqlType, kind: SqlType["kind"]): boolean {
  if (type.kind === kind) return true;
  if (type.kind === "array") return holds(type.element, kind);
  if (type.kind === "map") return holds(type.key, kind) || holds(type.value, kind);
  return type.kind === "struct" && type.fields.some((field) => holds(field.type, kind));
}

const NOWHERE: Span = { start: 0, end: 0 };

/** Both engines hold two NULLs equal inside an array or a struct. */
export function equalityKey({ type, sql, span = NOWHERE }: Emitted & { span?: Span }): string {
  return holds(type, "map") ? unsupported("Grouping, sorting or matching by a map", span) : sql;
}

/** Spark sorts a NULL inside an array or a struct first and DuckDB last, so each part is led by whether it is there. */
export function sortKey(value: Emitted & { span?: Span }): string {
  const { type, sql, span = NOWHERE } = value;
  const part = (inner: Emitted): string =>
    `struct_pack(present := ${inner.sql} IS NOT NULL, item := ${sortKey({ ...inner, span })})`;
  if (type.kind === "array") return mapElements(sql, (element) => part({ type: type.element, sql: element }));
  if (type.kind !== "struct") return equalityKey(value);
  return once([sql], (x) => {
    const parts = fieldsOf(x, type.fields, span).map((field, index) => `f${index} := ${part(field)}`);
    return unlessNull([x], `struct_pack(${parts.join(", ")})`);
  });
}

/** A value that has to be an array, with the type of its elements. */
export function asArray(value: Value): Value & { element: SqlType } {
  const { type, span } = value;
  if (type.kind === "null") unsupported("A bare NULL as an array", span);
  if (type.kind !== "array") fail(`An array is needed here, and this is ${typeName(type, "spark")}.`, span);
  return { ...value, element: type.element };
}

/** A value that has to be a map, with the types of its keys and values. */
export function asMap(map: Value): Value & { key: SqlType; value: SqlType } {
  const { type, span } = map;
  if (type.kind === "null") unsupported("A bare NULL as a map", span);
  if (type.kind !== "map") fail(`A map is needed here, and this is ${typeName(type, "spark")}.`, span);
  return { ...map, key: type.key, value: type.value };
}
