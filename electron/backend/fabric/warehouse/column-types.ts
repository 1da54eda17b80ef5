import type { Column } from "../../../../shared/preview/result.ts";

/** What the driver tells of a result's column. */
export interface WireColumn {
  readonly colName: string;
  readonly type: { readonly name: string };
  readonly dataLength?: number | undefined;
  readonly precision?: number | undefined;
  readonly scale?: number | undefined;
}

const UNBOUNDED = 0xffff;

/** The types that the wire tells apart by their size in bytes. */
const BY_SIZE: Readonly<Record<string, Readonly<Record<number, string>>>> = {
  intn: { 1: "tinyint", 2: "smallint", 4: "int", 8: "bigint" },
  floatn: { 4: "real", 8: "float" },
  moneyn: { 4: "smallmoney", 8: "money" },
  datetimen: { 4: "smalldatetime", 8: "datetime" },
  bitn: { 1: "bit" },
};

const FAMILIES: readonly (readonly [RegExp, Column["family"]])[] = [
  [/int$|money$|^decimal|^float|^real/, "number"],
  [/char|text/, "text"],
  [/date|time/, "temporal"],
  [/^bit$/, "boolean"],
];

/** A column with its type named as the local preview names it. */
export function columnOf(column: WireColumn): Column {
  const type = typeOf(column);
  return { name: column.colName, type, family: FAMILIES.find(([pattern]) => pattern.test(type))?.[1] ?? "other" };
}

function typeOf({ type, dataLength = 0, precision, scale }: WireColumn): string {
  const name = type.name.toLowerCase();
  if (/^(?:decimal|numeric)/.test(name)) return `decimal(${precision},${scale})`;
  if (/^(?:time|datetime2|datetimeoffset)$/.test(name)) return `${name}(${scale})`;
  if (!/char$|binary$/.test(name)) return BY_SIZE[name]?.[dataLength] ?? name;
  return `${name}(${dataLength === UNBOUNDED ? "max" : dataLength / (name.startsWith("n") ? 2 : 1)})`;
}
