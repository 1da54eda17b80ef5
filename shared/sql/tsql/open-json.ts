import type { Generated, TableCall } from "../bind/table-function.ts";
import type { Dialect } from "../dialect.ts";
import { decoded, elements, isShallowContainer, isStandardJson, members } from "../emit/json-members.ts";
import { choose, literalOf, raise, raiseUnsupported, stored, text } from "../emit/value.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import type { JsonColumn, Name } from "../syntax/tree.ts";
import { INT, typeName, type SqlType } from "../types.ts";

const NVARCHAR: SqlType = { kind: "text", length: null, national: true };
const KEY: SqlType = { kind: "text", length: 4000, national: true };

/** Names a value for `body`, so that the long patterns in it are written once. */
function having(sql: string, name: string, body: (name: string) => string): string {
  return `list_transform([${sql}], lambda ${name}: ${body(name)})[1]`;
}

const isObject = (raw: string): string => `starts_with(${raw}, '{')`;
const isArray = (raw: string): string => `starts_with(${raw}, '[')`;

/** OPENJSON: a row for each member or element at a path, with its key, value and type, or with the columns of WITH. */
export function openJson({ args: [input, path], schema, span, dialect }: TableCall): Generated {
  if (input.type.kind !== "text" && input.type.kind !== "null")
    unsupported("OPENJSON of anything but text", input.span);
  const root = having(dialect.cast(input, NVARCHAR).sql, "doc", (doc) =>
    choose(
      [
        [`${doc} IS NULL`, "NULL"],
        [`${isStandardJson(doc)} AND ${isShallowContainer(doc)}`, `trim(${doc}, ${text(" \t\r\n")})`],
        // Reading may stop at the path before it meets a fault.
        [
          `${isStandardJson(doc)} OR ${doc} = '' OR ${path !== undefined}`,
          raiseUnsupported("OPENJSON of this text", span, doc),
        ],
      ],
      raise("This text is not valid JSON.", input.span, doc),
    ),
  );
  const found = path ? follow(root, stepsOf({ text: literalOf(path, "A JSON path"), span: path.span })) : root;
  if (schema) {
    return {
      list: having(found, "node", (node) =>
        choose([
          [isArray(node), elements(node)],
          [isObject(node), `[${node}]`],
        ]),
      ),
      columns: schema.map((column) => declaredColumn(column, dialect)),
    };
  }
  const numbered = (node: string): string =>
    `list_transform(${elements(node)}, lambda item, place: struct_pack(key := CAST(place - 1 AS VARCHAR), raw := item))`;
  return {
    list: having(found, "node", (node) =>
      choose([
        [isArray(node), numbered(node)],
        [isObject(node), members(node)],
      ]),
    ),
    columns: [
      { name: "key", type: KEY, read: (row) => `${row}.key` },
      { name: "value", type: NVARCHAR, read: (row) => decoded(`${row}.raw`) },
      { name: "type", type: INT, read: (row) => typeCode(`${row}.raw`) },
    ],
  };
}

/** 0 for null, 1 for a string, 2 for a number, 3 for true or false, 4 for an array and 5 for an object. */
function typeCode(raw: string): string {
  const codes = `WHEN 'n' THEN 0 WHEN '"' THEN 1 WHEN 't' THEN 3 WHEN 'f' THEN 3 WHEN '[' THEN 4 WHEN '{' THEN 5`;
  return stored(`CASE left(${raw}, 1) ${codes} ELSE ${choose([[`${raw} IS NOT NULL`, "2"]])} END`, INT);
}

/** The keys and indexes of a lax path. */
function stepsOf({ text: path, span }: Name): (string | number)[] {
  const step = /\.([A-Za-z_]\w*)|\."([^"\\]*)"|\[(\d{1,9})\]/g;
  if (!/^(?:lax +)?\$$/.test(path.replaceAll(step, ""))) unsupported(`The JSON path ${path}`, span);
  return [...path.matchAll(step)].map(([, bare, quoted, index]) => bare ?? quoted ?? Number(index));
}

/** The raw text at the end of a path, or NULL. Of two equal keys, the first counts. */
function follow(start: string, steps: (string | number)[]): string {
  const take = (node: string, step: string | number): string =>
    typeof step === "number"
      ? choose([[isArray(node), `${elements(node)}[${step + 1}]`]])
      : choose([[isObject(node), `list_filter(${members(node)}, lambda member: member.key = ${text(step)})[1].raw`]]);
  return steps.reduce<string>((raw, step) => having(raw, "node", (node) => take(node, step)), start);
}

/** A column reads a scalar, or with AS JSON an object or an array; it is NULL for the other kind. */
function declaredColumn({ name, type, path, asJson }: JsonColumn, dialect: Dialect): Generated["columns"][number] {
  const span: Span = name.span;
  if (asJson && typeName(type, "tsql") !== "nvarchar(max)") fail("AS JSON needs the type nvarchar(max).", span);
  if (type.kind === "binary") unsupported("A binary column in OPENJSON", span);
  const steps = path ? stepsOf(path) : [name.text];
  const read = (row: string): string => {
    const sql = having(follow(row, steps), "cell", (cell) => {
      const isContainer = `${isObject(cell)} OR ${isArray(cell)}`;
      return asJson ? choose([[isContainer, cell]]) : choose([[isContainer, "NULL"]], decoded(cell));
    });
    return dialect.cast({ type: NVARCHAR, sql, span }, type).sql;
  };
  return { name: name.text, type, read };
}
