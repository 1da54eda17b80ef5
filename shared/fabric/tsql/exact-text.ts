import { floatText } from "../../preview/float-text.ts";
import type { Cell, Column } from "../../preview/result.ts";

/** A value as the driver gives it, once `exactExpression` has been applied. */
export type WireValue = string | number | boolean | Uint8Array | null;

/** Types that the driver reads without loss. */
const EXACT = /^(?:(?:tiny|small|big)?int|bit|float|real|uniqueidentifier|(?:var)?binary\(\w+\)|image)$/;

/** What to select so that a value arrives whole. The driver rounds decimals and times, and drops a varchar's leading U+FEFF. */
export function exactExpression(sql: string, { type, family }: Column): string {
  if (EXACT.test(type)) return sql;
  if (family === "temporal") return `convert(varchar(40), ${sql}, 121)`;
  if (family === "number") return `convert(varchar(50), ${sql}${type.endsWith("money") ? ", 2" : ""})`;
  return `convert(nvarchar(max), ${sql})`;
}

/** Spells a value as the local preview does. */
export function cellOf(value: WireValue, { type, family }: Column): Cell {
  if (value === null) return null;
  if (typeof value === "boolean") return value ? "1" : "0";
  if (typeof value === "number") return floatText(value, type === "real");
  if (typeof value !== "string") return Array.from(value, hexOf).join("");
  if (family === "temporal") return value.replace(/\.(\d+)/, (_, digits: string) => fractionOf(digits));
  return family === "number" ? value.replace(/^(-?)\./, "$10.") : value;
}

function hexOf(byte: number): string {
  return byte.toString(16).toUpperCase().padStart(2, "0");
}

/** Six digits or none, and the seventh only where it says something. */
function fractionOf(digits: string): string {
  const needed = digits.replace(/0+$/, "");
  return needed === "" ? "" : `.${needed.padEnd(6, "0")}`;
}
