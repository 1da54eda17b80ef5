import {
  listedRows,
  type Generated,
  type TableCall,
  type TableFunction,
  type TableFunctions,
} from "../bind/table-function.ts";
import { isShallowContainer, members } from "../emit/json-members.ts";
import { choose, integerOf, once, raiseUnsupported, stored } from "../emit/value.ts";
import { fail, unsupported } from "../failure.ts";
import { BIGINT, INT, NULL, TEXT, typeName, type SqlType } from "../types.ts";
import { finds, jsonDocument, jsonText } from "./json-document.ts";

const itself = (element: string): string => element;

function explode({ name, args: [{ type, sql, span }] }: TableCall): Generated {
  if (type.kind === "array") return { list: sql, columns: [{ name: "col", type: type.element, read: itself }] };
  if (type.kind !== "map") fail(`${name} needs an array or a map, and this is ${typeName(type, "spark")}.`, span);
  return {
    list: `map_entries(${sql})`,
    columns: [
      { name: "key", type: type.key, read: (entry) => `${entry}.key` },
      { name: "value", type: type.value, read: (entry) => `${entry}.value` },
    ],
  };
}

function posexplode(call: TableCall): Generated {
  const { list, columns } = explode(call);
  return {
    list: `list_transform(${list}, lambda item, place: struct_pack(item := item, place := place - 1))`,
    columns: [
      { name: "pos", type: INT, read: (row) => stored(`${row}.place`, INT) },
      ...columns.map(({ name, type, read }) => ({ name, type, read: (row: string) => read(`${row}.item`) })),
    ],
  };
}

function inline({ name, args: [{ type, sql, span }] }: TableCall): Generated {
  if (type.kind !== "array" || type.element.kind !== "struct")
    fail(`${name} needs an array of structs, and this is ${typeName(type, "spark")}.`, span);
  const columns = type.element.fields.map((field, index) => ({
    ...field,
    read: (row: string) => `struct_extract_at(${row}, ${index + 1})`,
  }));
  return { list: sql, columns };
}

const MOST_STACKED = 10_000;

/** Deals values into rows, filling the last with NULLs. It converts nothing: a column's values must have one type. */
function stack({ args: [count, ...values], span, dialect }: TableCall): Generated {
  const height = integerOf(count, "A number of rows");
  if (count.type.kind !== "integer" || count.type.bits !== 32 || height < 1)
    fail("stack needs a positive int as its number of rows.", count.span);
  if (height > MOST_STACKED) unsupported(`A stack of more than ${MOST_STACKED} rows`, count.span);
  const width = Math.ceil(values.length / height);
  const nameOf = (type: SqlType): string => typeName(type.kind === "text" ? TEXT : type, "spark");
  const columns = Array.from({ length: width }, (_, column) => {
    const types = values
      .filter(({ type }, index) => index % width === column && type.kind !== "null")
      .map(({ type }) => type);
    const names = [...new Set(types.map(nameOf))];
    if (names.length > 1)
      fail(`Column ${column + 1} of stack mixes ${names.join(" and ")}. CAST them to one type.`, span);
    return { name: `col${column}`, type: types[0] ?? NULL };
  });
  const rows = Array.from({ length: height }, (_, row) =>
    columns.map(({ type }, column) => {
      const value = values[row * width + column];
      return value ? dialect.cast(value, type).sql : stored("NULL", type);
    }),
  );
  return listedRows(columns, rows);
}

/** Reads top-level members. The last that is not null wins, and text that is no JSON object gives NULLs. */
function jsonTuple({ args, span }: TableCall): Generated {
  const wrong = args.find(({ type }) => type.kind !== "text");
  if (wrong) fail("Every argument of json_tuple must be a string.", wrong.span);
  const [json, ...keys] = args;
  const cells = keys.map((key) =>
    once([jsonDocument(json.sql, span), key.sql], (document, name) => {
      const found = `list_filter(${members(document)}, lambda member: member.key = ${name} AND member.raw <> 'null')`;
      return choose(
        [
          [`${document} IS NULL OR NOT ${finds(document, String.raw`^\s*[{]`)}`, "NULL"],
          [
            isShallowContainer(document),
            `list_transform(${found}[-1:], lambda last: ${jsonText("json_extract(last.raw, '$')", span)})[1]`,
          ],
        ],
        raiseUnsupported("JSON that is nested this deep", span, document),
      );
    }),
  );
  return listedRows(
    keys.map((_, index) => ({ name: `c${index}`, type: TEXT })),
    [cells],
  );
}

function range({ args, span, dialect }: TableCall): Generated {
  const bounds = args.map((arg) => {
    if (arg.type.kind !== "integer" || /\bn\d+\b/.test(arg.sql))
      unsupported("A bound of range that is not a constant whole number", arg.span);
    return dialect.cast(arg, BIGINT).sql;
  });
  if (args[2] && integerOf(args[2], "A step") === 0) fail("The step of range cannot be 0.", span);
  return { list: `range(${bounds.slice(0, 3).join(", ")})`, columns: [{ name: "id", type: BIGINT, read: itself }] };
}

function withOuterForm(name: string, bind: TableFunction["bind"]): [string, TableFunction][] {
  return [
    [name, { arity: [1, 1], generator: true, bind }],
    [`${name}_outer`, { arity: [1, 1], generator: true, bind: (call) => ({ ...bind(call), outer: true }) }],
  ];
}

/** Spark's generators, and `range`. */
export const sparkTableFunctions: TableFunctions = new Map([
  ...withOuterForm("explode", explode),
  ...withOuterForm("posexplode", posexplode),
  ...withOuterForm("inline", inline),
  ["stack", { arity: [2, Infinity], generator: true, bind: stack }],
  ["json_tuple", { arity: [2, Infinity], generator: true, bind: jsonTuple }],
  ["range", { arity: [1, 4], bind: range }],
]);
