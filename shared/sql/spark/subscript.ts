import type { Emitted } from "../dialect.ts";
import { choose, once, stored, type Value } from "../emit/value.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import { INT, isNested, typeName, type Column } from "../types.ts";
import { didYouMean } from "../bind/suggest.ts";
import { arrayOf, asArray, asMap, cast, mapElements } from "./nested.ts";

/** `a[0]`, `m['key']` and `s.field`. A field of an array of structs is the array of that field. */
export function subscript(value: Value, index: Value, span: Span): Emitted {
  const { type, sql } = value;
  const name = index.type.kind === "text" ? index.literal : undefined;
  if (type.kind === "map") return valueAtKey(value, index);
  if (type.kind === "struct") {
    const field = findField(type.fields, name ?? fail("A field of a struct is named by a literal.", index.span), span);
    return { type: field.type, sql: `struct_extract_at(${sql}, ${field.position})` };
  }
  if (type.kind === "null") unsupported("A part of a bare NULL", span);
  if (type.kind !== "array")
    fail(`Only an array, a map or a struct has parts, and this is ${typeName(type, "spark")}.`, value.span);
  if (name === undefined || type.element.kind !== "struct") return elementFromZero(value, index);
  const field = findField(type.element.fields, name, span);
  return { type: arrayOf(field.type), sql: mapElements(sql, (x) => `struct_extract_at(${x}, ${field.position})`) };
}

function findField(fields: Column[], name: string, span: Span): Column & { position: number } {
  const index = fields.findIndex((field) => field.name.toLowerCase() === name.toLowerCase());
  const names = fields.map((field) => field.name);
  const field = fields[index] ?? fail(`There is no field named ${name}.${didYouMean(name, names)}`, span);
  return { ...field, position: index + 1 };
}

/** The element at a position counted from 0; NULL outside the array. */
export function elementFromZero(value: Value, index: Value): Emitted {
  const { element, sql } = asArray(value);
  if (index.type.kind !== "integer" && index.type.kind !== "null")
    fail(`A position in an array is a whole number, and this is ${typeName(index.type, "spark")}.`, index.span);
  const position = /^\d{1,9}$/.test(index.literal ?? "")
    ? String(Number(index.literal) + 1)
    : once([cast(index, INT).sql], (at) => choose([[`${at} >= 0`, `CAST(${at} AS BIGINT) + 1`]]));
  return { type: element, sql: stored(`list_extract(${sql}, ${position})`, element) };
}

/** The value at a key, which is converted to the type of the map's keys; NULL if there is none. */
export function valueAtKey(value: Value, key: Value): Emitted {
  const map = asMap(value);
  const kinds = [map.key.kind, key.type.kind];
  if (
    map.key.kind === "null" ||
    isNested(key.type) ||
    (kinds[0] !== kinds[1] && !kinds.includes("text") && !kinds.includes("null"))
  )
    unsupported(`Looking for ${typeName(key.type, "spark")} among keys of ${typeName(map.key, "spark")}`, key.span);
  return { type: map.value, sql: stored(`map_extract_value(${map.sql}, ${cast(key, map.key).sql})`, map.value) };
}
