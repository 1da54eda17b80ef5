import { matches, text } from "./value.ts";

/*
 * DuckDB's JSON functions rewrite numbers and spacing and see one of two equal keys, so functions that must keep the
 * text as written cut valid JSON up with these patterns.
 */
const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const DEEPEST = 12;

function container(depth: number): string {
  return String.raw`[\[{](?:${STRING}|[^"\[\]{}]${depth > 1 ? `|${container(depth - 1)}` : ""})*[\]}]`;
}

const VALUE = String.raw`${STRING}|[^\s,:"\[\]{}]+|${container(DEEPEST)}`;

/** JSON text with each string emptied, so that a pattern sees only its structure and its numbers. */
function withoutStrings(json: string): string {
  return `regexp_replace(${json}, ${text(STRING)}, '""', 'g')`;
}

/** Whether text is JSON by the standard, without the trailing commas, NaN and Infinity that DuckDB also takes. */
export function isStandardJson(json: string): string {
  const extension = String.raw`,\s*[\]}]|(?i:nan|inf)`;
  return `(json_valid(${json}) AND NOT regexp_matches(${withoutStrings(json)}, ${text(extension)}))`;
}

/** Whether valid JSON is an object or an array that `members` and `elements` can cut up. */
export function isShallowContainer(json: string): string {
  return matches(json, String.raw`\s*${container(DEEPEST)}\s*`);
}

/** The members of an object, as a list of structs with the decoded `key` and the value's `raw` text. */
export function members(json: string): string {
  const part = (group: number): string =>
    `regexp_extract_all(${json}, ${text(String.raw`(${STRING})\s*:\s*(${VALUE})`)}, ${group})`;
  return `list_transform(list_zip(${part(1)}, ${part(2)}), lambda pair: struct_pack(key := ${decoded("pair[1]")}, raw := pair[2]))`;
}

/** The raw text of each element of an array that starts with its bracket. */
export function elements(json: string): string {
  return `regexp_extract_all(substr(${json}, 2), ${text(VALUE)})`;
}

/** A raw value as text: a string loses its quotes and escapes, and `null` is NULL. */
export function decoded(raw: string): string {
  return `(CASE WHEN starts_with(${raw}, '"') THEN json_extract_string(${raw}, '$') ELSE nullif(${raw}, 'null') END)`;
}
