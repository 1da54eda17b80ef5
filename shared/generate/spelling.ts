import type { Cell } from "../preview/result.ts";
import { isNested, type DecimalType, type IntegerType, type SqlType } from "../sql/types.ts";

export const SECONDS_A_DAY = 86_400;

/** A whole number of seconds since 1970 as a cell. Whole seconds fit every precision. */
export function momentCell(seconds: number, kind: "date" | "time" | "timestamp"): string {
  const text = new Date(seconds * 1000).toISOString().slice(0, 19).replace("T", " ");
  return kind === "timestamp" ? text : kind === "date" ? text.slice(0, 10) : text.slice(11);
}

/** `units` of the last of `places` decimals, as a cell with `scale` decimals. */
export function numberCell(units: number, places: number, scale: number): string {
  const digits = String(Math.abs(units)).padStart(places + 1, "0");
  const point = digits.length - places;
  const fraction = digits.slice(point).padEnd(scale, "0");
  return `${units < 0 ? "-" : ""}${digits.slice(0, point)}${fraction && `.${fraction}`}`;
}

/** The most that a type holds, in units of the last of `places` decimals. It stops at a billion. */
export function mostUnits(type: IntegerType | DecimalType, places: number): number {
  if (type.kind === "integer") return Math.min(2 ** (type.bits - (type.unsigned ? 0 : 1)) - 1, 1e9);
  return Number(`1e${Math.min(type.precision - type.scale + places, 9)}`) - 1;
}

/** A cell as a part of a nested value. */
export function jsonOf(cell: Cell, type: SqlType): string {
  return cell !== null && isNested(type) ? cell : JSON.stringify(cell);
}

/** A struct or a map, from its names and its values' JSON. */
export function objectCell(members: Iterable<readonly [name: Cell, json: string]>): string {
  return `{${Array.from(members, ([name, json]) => `${JSON.stringify(name ?? "")}:${json}`).join(",")}}`;
}

/** 32 hex digits as a version 4 UUID. */
export function uuidCell(hex: string): string {
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(13, 16)}-8${hex.slice(17, 20)}-${hex.slice(20)}`;
}
