import type { Call, Emitted, FunctionTable } from "../../dialect.ts";
import { custom, scalar } from "../../emit/entries.ts";
import { isStandardJson } from "../../emit/json-members.ts";
import { choose, literalOf, matches, once, raise, raiseUnsupported, stored, text } from "../../emit/value.ts";
import { unsupported } from "../../failure.ts";
import { INT, TEXT, type SqlType } from "../../types.ts";

const STRING = String.raw`"((?:[^"\\]|\\.)*)"`;
const NUMBER = String.raw`(-?\d[\d.eE+-]*)`;

function startsAsJson(x: string): string {
  return matches(x, String.raw`(?s)[ \t\r\n]*[\[{].*`);
}

/** Whether text is one object or array: a bare value does not count. */
function isJson(x: string): string {
  return `(${startsAsJson(x)} AND ${isStandardJson(x)})`;
}

function pathOf(call: Call): string {
  const written = call.args.length > 1 ? literalOf(call.arg(1), "A JSON path") : "$";
  const [, path] = /^(?:lax +)?(\$(?:\.[A-Za-z_]\w*|\."[^"\\*]+"|\[\d{1,9}\])*)$/.exec(written) ?? [];
  return path ? text(path) : unsupported(`The JSON path ${written}`, call.arg(1).span);
}

/** The engine stops reading once it has found the path, so it may or may not meet a fault further on. */
function readJson(call: Call, type: SqlType, read: (x: string, path: string) => string, notJson?: string): Emitted {
  const { type: from, sql } = call.arg(0);
  if (from.kind !== "text") unsupported(`${call.name.toUpperCase()} of anything but text`, call.span);
  const failure = (x: string): string =>
    notJson ?? raise("This text is not JSON. Test it with ISJSON first.", call.span, x);
  const guarded = (x: string): string =>
    choose([
      // DuckDB reads a constant even in a branch that is never taken, hence the second test.
      [isJson(x), read(choose([[`json_valid(${x})`, x]]), pathOf(call))],
      [startsAsJson(x), raiseUnsupported("Reading JSON that is broken part of the way through", call.span, x)],
      [`${x} IS NOT NULL`, failure(x)],
    ]);
  return { type, sql: stored(once([sql], guarded), type) };
}

function isContainer(x: string, path: string): string {
  return `json_type(${x}, ${path}) IN ('OBJECT', 'ARRAY')`;
}

/** Numbers are quoted first, so that 1.50 comes back as it was written. */
function scalarAt(x: string, path: string): string {
  const found = String.raw`json_extract_string(regexp_replace(${x}, '${STRING}|${NUMBER}', '"\1\2"', 'g'), ${path})`;
  return choose([[`NOT ${isContainer(x, path)}`, found]]);
}

function jsonValue(call: Call): Emitted {
  const { type, sql } = readJson(call, { kind: "text", length: 4000, national: true }, scalarAt);
  return { type, sql: once([sql], (x) => choose([[`length(${x}) <= 4000`, x]])) };
}

/** The engine returns a fragment as it was written, and DuckDB without its spaces. */
function jsonQuery(call: Call): Emitted {
  return readJson(call, { ...TEXT, national: true }, (x, path) => {
    if (path === text("$")) return x;
    const fragment = choose(
      [[`${stored(`json(${x})`, TEXT)} = ${x}`, stored(`json_extract(${x}, ${path})`, TEXT)]],
      raiseUnsupported("JSON_QUERY of JSON that is not in its shortest form", call.span, x),
    );
    return choose([[isContainer(x, path), fragment]]);
  });
}

/** T-SQL's functions of JSON text, with paths in lax mode. */
export const jsonFunctions: FunctionTable = {
  isjson: scalar(["text"], INT, isJson),
  json_value: custom(2, 2, jsonValue),
  json_query: custom(1, 2, jsonQuery),
  json_path_exists: custom(2, 2, (call) => readJson(call, INT, (x, path) => `json_exists(${x}, ${path})`, "false")),
};
