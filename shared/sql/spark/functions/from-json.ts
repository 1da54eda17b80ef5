import type { Call, Emitted, FunctionTable } from "../../dialect.ts";
import { custom } from "../../emit/entries.ts";
import { choose, literalOf, matches, once, raiseUnsupported, stored, storedOrNull, text } from "../../emit/value.ts";
import { fail, unsupported, type Span } from "../../failure.ts";
import { isNested, parseTypeName, typeName, type Column, type SqlType } from "../../types.ts";
import { finds, jsonDocument, jsonText, keyStep, repeatsKey, skeleton } from "../json-document.ts";
import { holds, mapElements, structOf } from "../nested.ts";

/** `inCollection` is set inside an array or a map, where a value of the wrong type costs more than its own field. */
type Reader = { span: Span; inCollection: boolean };
type Branch = [when: string, result: string];

const DAY = String.raw`[12]\d{3}-\d\d-\d\d`;
const INSTANT = String.raw`${DAY}([T ]([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,6})?)?`;

function unsure(json: string, type: SqlType, span: Span): string {
  return raiseUnsupported(`Reading this JSON as ${typeName(type, "spark")}`, span, json);
}

/** Reads a JSON value as `type`. In a struct, a value of another type is NULL. */
function read(sql: string, type: SqlType, reader: Reader): string {
  const value = once([sql], (json) => {
    const absent: Branch = [`${json} IS NULL OR json_type(${json}) = 'NULL'`, "NULL"];
    return choose(
      [absent, ...branches(json, type, reader)],
      reader.inCollection ? unsure(json, type, reader.span) : "NULL",
    );
  });
  return stored(value, type);
}

function readFields(json: string, fields: Column[], reader: Reader): string {
  const values = fields.map((field) => ({
    ...field,
    sql: read(`json_extract(${json}, ${text(`$${keyStep(field.name)}`)})`, field.type, reader),
  }));
  return structOf(values, reader.span).sql;
}

function branches(json: string, type: SqlType, reader: Reader): Branch[] {
  const { span } = reader;
  const is = (...kinds: string[]): string => `json_type(${json}) IN (${kinds.map(text).join(", ")})`;
  const [isString, isNumber] = [is("VARCHAR"), is("BIGINT", "UBIGINT", "DOUBLE")];
  const content = `json_extract_string(${json}, '$')`;
  const refusal = unsure(json, type, span);
  const converted = `coalesce(${storedOrNull(content, type)}, ${refusal})`;
  const items = (path: string, itemType: SqlType): string =>
    mapElements(`json_extract(${json}, '${path}')`, (item) => read(item, itemType, { span, inCollection: true }));
  const object = (sql: string): Branch[] => [[is("OBJECT"), choose([[repeatsKey(json), refusal]], sql)]];
  switch (type.kind) {
    case "text":
      return [["true", jsonText(json, span)]];
    case "boolean":
      return [[is("BOOLEAN"), stored(content, type)]];
    case "integer":
      return [
        [`${is("BIGINT", "UBIGINT")}`, type.bits < 32 || reader.inCollection ? converted : storedOrNull(content, type)],
      ];
    case "float":
      return [
        [isNumber, converted],
        [`${isString} AND ${finds(content, "NaN|INF|Infinity")}`, refusal],
      ];
    case "decimal":
      return [
        [matches(content, String.raw`-?\d+(\.\d+)?`), converted],
        [`${isNumber} OR ${isString}`, refusal],
      ];
    case "date":
      return [
        [matches(content, DAY), converted],
        [isString, refusal],
      ];
    case "timestamp":
      return [
        [
          matches(content, type.variant ? INSTANT : `${INSTANT}|${DAY}T[0-2]\\d:[0-5]\\d:[0-5]\\d(\\.\\d{1,6})?Z`),
          converted,
        ],
        [`${isNumber} OR ${isString}`, refusal],
      ];
    case "array":
      return [[is("ARRAY"), items("$[*]", type.element)]];
    case "map":
      if (type.key.kind !== "text") fail("The keys of a map that is read from JSON must be strings.", span);
      return object(`map(json_keys(${json}), ${items("$.*", type.value)})`);
    case "struct":
      return object(readFields(json, type.fields, reader));
    default:
      return unsupported(`Reading ${typeName(type, "spark")} from JSON`, span);
  }
}

function schemaOf(call: Call): SqlType {
  const ddl = literalOf(call.arg(1), "A schema");
  const type = parseTypeName(ddl, "spark") ?? parseTypeName(`struct<${ddl}>`, "spark");
  if (!type || /char\(/.test(typeName(type, "spark"))) unsupported("This schema", call.arg(1).span);
  return isNested(type) ? type : fail("from_json reads a struct, an array or a map.", call.arg(1).span);
}

/** A malformed document gives a struct of NULLs, but a NULL array or map. Blank text gives NULL. */
function fromJson(call: Call): Emitted {
  const { span } = call;
  const type = schemaOf(call);
  const reader = { span, inCollection: false };
  const readRoot = (document: string): string => {
    if (type.kind === "struct") {
      const nulls = type.fields.map((field) => ({ ...field, sql: stored("NULL", field.type) }));
      return `coalesce(${read(document, type, reader)}, ${structOf(nulls, span).sql})`;
    }
    // One object stands for an array of it.
    const takesObject = type.kind === "array" && type.element.kind === "struct";
    return read(
      takesObject ? choose([[`json_type(${document}) = 'OBJECT'`, `'[' || ${document} || ']'`]], document) : document,
      type,
      reader,
    );
  };
  const sql = once([call.arg(0, "text").sql], (x) => {
    const doubts = [
      // Spark may keep the fields that it read before a fault inside a string or an inner value.
      `NOT json_valid(${x}) AND ${finds(x, String.raw`(?s)^\s*[\[{].*(\\|[\[{].*[\]}])`)}`,
      finds(skeleton(x), String.raw`(?s)[\[{].*[\[{].*,\s*[\]}].*[\]}]`),
      // DuckDB reads a fraction as a double.
      ...(holds(type, "decimal") ? [finds(skeleton(x), String.raw`[\d.]{17}`)] : []),
    ];
    return choose(
      [
        [`${x} IS NULL OR ${matches(x, String.raw`[ \t\r\n]*`)}`, "NULL"],
        [doubts.map((doubt) => `(${doubt})`).join(" OR "), unsure(x, type, span)],
      ],
      once([jsonDocument(x, span)], readRoot),
    );
  });
  return { type, sql: stored(sql, type) };
}

/** `from_json`, with a schema in DDL and no options. */
export const fromJsonFunctions: FunctionTable = { from_json: custom(2, 2, fromJson) };
