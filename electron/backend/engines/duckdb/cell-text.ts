import {
  DuckDBArrayValue,
  DuckDBBlobValue,
  DuckDBDecimalValue,
  DuckDBListValue,
  DuckDBMapValue,
  DuckDBStructValue,
  DuckDBTimestampTZValue,
  DuckDBTimestampValue,
  DuckDBTimeValue,
  DuckDBTypeId,
  type DuckDBType,
  type DuckDBValue,
} from "@duckdb/node-api";
import accessors from "@duckdb/node-api/lib/vectors/dataAccessors.js";
import { floatText } from "../../../../shared/preview/float-text.ts";
import type { Cell } from "../../../../shared/preview/result.ts";
import type { Query } from "../engine-api.ts";

// The driver's own decoder drops a byte order mark from the start of any text, and it has no option to keep one.
Object.assign(accessors, { textDecoder: new TextDecoder("utf-8", { ignoreBOM: true }) });

/** A value as exact text. */
export function cellText(value: DuckDBValue, type: DuckDBType, booleans: Query["booleans"]): Cell {
  if (value === null) return null;
  if (typeof value === "boolean" && booleans === "bits") return value ? "1" : "0";
  return nestedText(value, type) ?? scalarText(value, type);
}

function scalarText(value: NonNullable<DuckDBValue>, type: DuckDBType): string {
  if (typeof value === "string") return value;
  if (typeof value === "number") return floatText(value, type.typeId === DuckDBTypeId.FLOAT);
  if (value instanceof DuckDBBlobValue) return Buffer.from(value.bytes).toString("hex").toUpperCase();
  if (value instanceof DuckDBTimestampValue || value instanceof DuckDBTimestampTZValue) {
    return withWholeFraction(new DuckDBTimestampValue(value.micros).toString());
  }
  if (value instanceof DuckDBTimeValue) return withWholeFraction(value.toString());
  return type.typeId === DuckDBTypeId.UUID ? value.toString().toUpperCase() : value.toString();
}

function withWholeFraction(time: string): string {
  return time.replace(/\.\d+$/, (fraction) => fraction.padEnd(7, "0"));
}

function nestedText(value: DuckDBValue, type: DuckDBType): string | null {
  if ((value instanceof DuckDBListValue || value instanceof DuckDBArrayValue) && "valueType" in type) {
    return `[${value.items.map((item) => json(item, type.valueType)).join(",")}]`;
  }
  if (value instanceof DuckDBStructValue && type.typeId === DuckDBTypeId.STRUCT) {
    return jsonObject(
      type.entryNames.map((name) => [name, json(value.entries[name] ?? null, type.typeForEntry(name))]),
    );
  }
  if (value instanceof DuckDBMapValue && type.typeId === DuckDBTypeId.MAP) {
    return jsonObject(
      value.entries.map((entry) => [cellText(entry.key, type.keyType, "words"), json(entry.value, type.valueType)]),
    );
  }
  return null;
}

function jsonObject(members: readonly (readonly [name: Cell, json: string])[]): string {
  return `{${members.map(([name, value]) => `${JSON.stringify(name)}:${value}`).join(",")}}`;
}

/** Written by hand, as `JSON.stringify` cannot keep a decimal's digits. */
function json(value: DuckDBValue, type: DuckDBType): string {
  if (value === null) return "null";
  const isBare =
    typeof value === "boolean" ||
    typeof value === "bigint" ||
    Number.isFinite(value) ||
    value instanceof DuckDBDecimalValue;
  return nestedText(value, type) ?? (isBare ? scalarText(value, type) : JSON.stringify(scalarText(value, type)));
}
