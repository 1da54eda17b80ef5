import { quoteName } from "./quote.ts";

/** The SQL dialects that a Weaver project is written in. */
export type DialectName = "spark" | "tsql";

/** A whole number. Spark's `tinyint` is signed; T-SQL's is `unsigned`, 0 to 255. */
export type IntegerType = { kind: "integer"; bits: 8 | 16 | 32 | 64; unsigned?: true };

/** An exact number of `precision` digits, `scale` of them after the point. */
export type DecimalType = { kind: "decimal"; precision: number; scale: number; money?: true };

/** Text of at most `length` units, or unbounded. `fixed` is `char`; `national` is `nvarchar` or `nchar`. */
export type TextType = { kind: "text"; length: number | null; fixed?: true; national?: true };

/** The type of a column or an expression, in either dialect. `boolean` is also T-SQL's `bit`. */
export type SqlType =
  | { kind: "null" }
  | { kind: "boolean" }
  | IntegerType
  | DecimalType
  | { kind: "float"; bits: 32 | 64 }
  | TextType
  | { kind: "binary"; length: number | null }
  | { kind: "date" }
  | { kind: "time"; precision: number }
  /** `variant` marks T-SQL's old `datetime` and Spark's `timestamp_ntz`. */
  | { kind: "timestamp"; precision: number; variant?: "datetime" | "ntz" }
  | { kind: "uuid" }
  | { kind: "array"; element: SqlType }
  | { kind: "map"; key: SqlType; value: SqlType }
  | { kind: "struct"; fields: Column[] };

/** A named, typed column or struct field. */
export type Column = { name: string; type: SqlType };

/** The type of a bare `NULL`. */
export const NULL: SqlType = { kind: "null" };
/** `boolean`, or `bit`. */
export const BOOLEAN: SqlType = { kind: "boolean" };
/** `int`. */
export const INT: IntegerType = { kind: "integer", bits: 32 };
/** `bigint`. */
export const BIGINT: IntegerType = { kind: "integer", bits: 64 };
/** `double`, or T-SQL's `float`. */
export const DOUBLE: SqlType = { kind: "float", bits: 64 };
/** `string`, or `varchar(max)`. */
export const TEXT: TextType = { kind: "text", length: null };
/** `date`. */
export const DATE: SqlType = { kind: "date" };
/** `timestamp`, or `datetime2(6)`. */
export const TIMESTAMP: SqlType = { kind: "timestamp", precision: 6 };
/** T-SQL's `datetime`, which `GETDATE()` returns. */
export const DATETIME: SqlType = { kind: "timestamp", precision: 3, variant: "datetime" };

/** T-SQL's `money`. */
export const MONEY: DecimalType = { kind: "decimal", precision: 19, scale: 4, money: true };

/** `decimal(precision, scale)`. */
export function decimal(precision: number, scale: number): DecimalType {
  return { kind: "decimal", precision, scale };
}

/** Whether a type is an array, a map or a struct. */
export function isNested({ kind }: SqlType): boolean {
  return kind === "array" || kind === "map" || kind === "struct";
}

type TypeBuilder = SqlType | ((sizes: string[]) => SqlType | null);

function decimalOf(defaultPrecision: number): TypeBuilder {
  return (sizes) => {
    const [precision = defaultPrecision, scale = 0] = sizes.map(Number);
    return sizes.length <= 2 && precision >= 1 && precision <= 38 && scale <= precision
      ? decimal(precision, scale)
      : null;
  };
}

function sized(fallback: number, least: number, most: number, build: (size: number) => SqlType): TypeBuilder {
  return (sizes) => {
    const size = Number(sizes[0] ?? fallback);
    return sizes.length <= 1 && size >= least && size <= most ? build(size) : null;
  };
}

function varying(type: TextType | { kind: "binary"; length: null }, most: number): TypeBuilder {
  const bounded = sized(1, 1, most, (length) => ({ ...type, length }));
  return (sizes) => (sizes.join() === "max" ? type : build(bounded, sizes));
}

function build(builder: TypeBuilder, sizes: string[]): SqlType | null {
  if (typeof builder === "function") return builder(sizes);
  return sizes.length === 0 ? builder : null;
}

const SMALLINT: SqlType = { kind: "integer", bits: 16 };
const REAL: SqlType = { kind: "float", bits: 32 };

const TYPE_NAMES: Record<DialectName, [names: string, builder: TypeBuilder][]> = {
  spark: [
    ["void", NULL],
    ["boolean", BOOLEAN],
    ["tinyint|byte", { kind: "integer", bits: 8 }],
    ["smallint|short", SMALLINT],
    ["int|integer", INT],
    ["bigint|long", BIGINT],
    ["decimal|dec|numeric", decimalOf(10)],
    ["float|real", REAL],
    ["double", DOUBLE],
    ["string", TEXT],
    ["varchar", sized(0, 1, Infinity, (length) => ({ ...TEXT, length }))],
    ["char|character", sized(0, 1, Infinity, (length) => ({ ...TEXT, length, fixed: true }))],
    ["binary", { kind: "binary", length: null }],
    ["date", DATE],
    ["timestamp|timestamp_ltz", TIMESTAMP],
    ["timestamp_ntz", { kind: "timestamp", precision: 6, variant: "ntz" }],
  ],
  tsql: [
    ["bit", BOOLEAN],
    ["tinyint", { kind: "integer", bits: 8, unsigned: true }],
    ["smallint", SMALLINT],
    ["int|integer", INT],
    ["bigint", BIGINT],
    ["decimal|dec|numeric", decimalOf(18)],
    ["money", MONEY],
    ["real", REAL],
    ["float|double precision", sized(53, 1, 53, (digits) => (digits <= 24 ? REAL : DOUBLE))],
    ["varchar", varying(TEXT, 8000)],
    ["nvarchar", varying({ ...TEXT, national: true }, 4000)],
    ["char|character", sized(1, 1, 8000, (length) => ({ ...TEXT, length, fixed: true }))],
    ["nchar", sized(1, 1, 4000, (length) => ({ ...TEXT, length, fixed: true, national: true }))],
    ["varbinary", varying({ kind: "binary", length: null }, 8000)],
    ["date", DATE],
    ["time", sized(7, 0, 7, (precision) => ({ kind: "time", precision }))],
    ["datetime2", sized(7, 0, 7, (precision) => ({ kind: "timestamp", precision }))],
    ["datetime", DATETIME],
    ["uniqueidentifier", { kind: "uuid" }],
  ],
};

/** Reads a type as a header's `Schema` or a CAST spells it; null when the dialect has no such type. */
export function parseTypeName(text: string, dialect: DialectName): SqlType | null {
  const [, container, inside = ""] = /^\s*(array|map|struct)\s*<(.*)>\s*$/is.exec(text) ?? [];
  if (container) return dialect === "spark" ? parseContainer(container.toLowerCase(), inside) : null;
  const plain = text.toLowerCase().replaceAll(/\s+/g, " ").trim();
  const [, name, sizes] = /^\[?(\w+(?: \w+)?)\]? ?(?:\( ?(max|\d+(?: ?, ?\d+)?) ?\))?$/.exec(plain) ?? [];
  const entry = TYPE_NAMES[dialect].find(([names]) => names.split("|").includes(name ?? ""));
  return entry ? build(entry[1], sizes?.split(",") ?? []) : null;
}

const MOST_CONTAINERS = 200;

function parseContainer(container: string, inside: string): SqlType | null {
  if (inside.split("<").length > MOST_CONTAINERS) return null;
  const items = splitAtOuterCommas(inside);
  if (container === "struct") {
    const fields = items.map(parseField);
    return fields.every((field) => field !== null) ? { kind: "struct", fields } : null;
  }
  const [first, second] = items.map((item) => parseTypeName(item, "spark"));
  if (container === "array") return first && items.length === 1 ? { kind: "array", element: first } : null;
  return first && second && items.length === 2 ? { kind: "map", key: first, value: second } : null;
}

function parseField(text: string): Column | null {
  const [, quoted, bare, rest = ""] = /^\s*(?:`((?:[^`]|``)+)`|(\w+))\s*[:\s](.*)$/s.exec(text) ?? [];
  const name = quoted?.replaceAll("``", "`") ?? bare;
  const type = parseTypeName(rest, "spark");
  return name && type ? { name, type } : null;
}

function splitAtOuterCommas(text: string): string[] {
  const items: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(/`[^`]*`|[<>(),]/g)) {
    if (mark === "<" || mark === "(") depth++;
    else if (mark === ">" || mark === ")") depth--;
    else if (mark === "," && depth === 0) {
      items.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return [...items, text.slice(start)];
}

const INTEGER_NAMES = { 8: "tinyint", 16: "smallint", 32: "int", 64: "bigint" };

/** The dialect's own name for a type. */
export function typeName(type: SqlType, dialect: DialectName): string {
  const spark = dialect === "spark";
  switch (type.kind) {
    case "null":
      return spark ? "void" : "int";
    case "boolean":
      return spark ? "boolean" : "bit";
    case "integer":
      return INTEGER_NAMES[type.bits];
    case "decimal":
      return type.money && !spark ? "money" : `decimal(${type.precision},${type.scale})`;
    case "float":
      if (type.bits === 32) return spark ? "float" : "real";
      return spark ? "double" : "float";
    case "text":
      if (spark && type.length === null) return "string";
      return `${type.national ? "n" : ""}${type.fixed ? "char" : "varchar"}(${type.length ?? "max"})`;
    case "binary":
      return spark ? "binary" : `varbinary(${type.length ?? "max"})`;
    case "date":
      return "date";
    case "time":
      return `time(${type.precision})`;
    case "timestamp":
      if (spark) return type.variant === "ntz" ? "timestamp_ntz" : "timestamp";
      return type.variant === "datetime" ? "datetime" : `datetime2(${type.precision})`;
    case "uuid":
      return spark ? "string" : "uniqueidentifier";
    case "array":
      return `array<${typeName(type.element, dialect)}>`;
    case "map":
      return `map<${typeName(type.key, dialect)},${typeName(type.value, dialect)}>`;
    case "struct":
      return `struct<${type.fields.map((field) => `${quoteName(field.name, "spark")}:${typeName(field.type, dialect)}`).join(",")}>`.replaceAll(
        /`(\w+)`:/g,
        "$1:",
      );
  }
}

/** The DuckDB type that a sample's column is stored as, and that a result column comes back as. Times are UTC. */
export function storageType(type: SqlType): string {
  switch (type.kind) {
    case "null":
      return "INTEGER";
    case "integer":
      if (type.unsigned) return "UTINYINT";
      return type.bits === 32 ? "INTEGER" : INTEGER_NAMES[type.bits].toUpperCase();
    case "decimal":
      return `DECIMAL(${type.precision},${type.scale})`;
    case "float":
      return type.bits === 32 ? "FLOAT" : "DOUBLE";
    case "text":
      return "VARCHAR";
    case "binary":
      return "BLOB";
    case "array":
      return `${storageType(type.element)}[]`;
    case "map":
      return `MAP(${storageType(type.key)}, ${storageType(type.value)})`;
    case "struct":
      return `STRUCT(${type.fields.map((field) => `${quoteName(field.name, "duckdb")} ${storageType(field.type)}`).join(", ")})`;
    default:
      return type.kind.toUpperCase();
  }
}

/** The type that `dialect`'s engine gives a column stored by the other engine; null when it leaves the column out. */
export function typeSeenFrom(type: SqlType, dialect: DialectName): SqlType | null {
  if (dialect === "spark") {
    if (type.kind === "time") return null;
    if (type.kind === "text") return TEXT;
    if (type.kind === "uuid" || type.kind === "binary") return { kind: "binary", length: null };
    if (type.kind === "integer" && type.unsigned) return SMALLINT;
    return type.kind === "timestamp" ? TIMESTAMP : type;
  }
  switch (type.kind) {
    case "null":
    case "array":
    case "map":
    case "struct":
      return null;
    case "integer":
      return type.bits === 8 ? SMALLINT : type;
    case "text":
      // Spark counts characters and a Warehouse counts UTF-8 bytes, up to four for each.
      return { kind: "text", length: Math.min(8000, (type.length ?? 2000) * 4) };
    case "timestamp":
      return type.variant === "ntz" ? null : TIMESTAMP;
    default:
      return type;
  }
}
