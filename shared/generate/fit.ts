import { utf8Length } from "../document/header/prose.ts";
import { isNested, storageType, type DialectName, type SqlType, type TextType } from "../sql/types.ts";

/** A parent's value as a child's column of another type holds it. Null where that cannot hold it exactly. */
export function fitCell(cell: string, from: SqlType, to: SqlType, dialect: DialectName): string | null {
  if (isNested(from) || isNested(to)) return storageType(from) === storageType(to) ? cell : null;
  switch (to.kind) {
    case "text":
      return from.kind === "binary" ? null : fitText(cell, to, dialect);
    case "integer":
    case "decimal":
      return fitExact(cell, to);
    case "float": {
      if (from.kind === "float" && from.bits === to.bits) return cell;
      const value = Number(cell);
      return /^-?\d/.test(cell) && Math.fround(value) === value ? String(value) : null;
    }
    case "date":
      return /^(\d{4}-\d\d-\d\d)( 00:00:00)?$/.exec(cell)?.[1] ?? null;
    case "time":
    case "timestamp": {
      if (from.kind === "date" && to.kind === "timestamp") return `${cell} 00:00:00`;
      const decimals = /\.(\d*?)0*$/.exec(cell)?.[1] ?? "";
      return from.kind === to.kind && decimals.length <= to.precision ? cell : null;
    }
    case "uuid":
      return /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(cell) ? cell.toUpperCase() : null;
    case "binary": {
      const hex = from.kind === "binary" || from.kind === "uuid" ? cell.replaceAll("-", "") : null;
      return hex !== null && hex.length <= 2 * (to.length ?? Infinity) ? hex : null;
    }
    default:
      return from.kind === to.kind ? cell : null;
  }
}

/** Text as Spark pads it in a `char` column. A Warehouse ignores the padding, so its cells here go without. */
export function padded(text: string, type: SqlType, dialect: DialectName): string {
  return dialect === "spark" && type.kind === "text" && type.fixed ? text.padEnd(type.length ?? 0) : text;
}

function fitText(cell: string, type: TextType, dialect: DialectName): string | null {
  const room = type.length ?? Infinity;
  if (dialect === "spark") {
    const { length } = Array.from(cell);
    // Padding would make it another value.
    return (type.fixed ? length === room : length <= room) ? cell : null;
  }
  const text = cell.replace(/ +$/, "");
  return (type.national ? text.length : utf8Length(text)) <= room ? text : null;
}

function fitExact(cell: string, type: SqlType & { kind: "integer" | "decimal" }): string | null {
  const [, whole, decimals = ""] = /^(-?(?:0|[1-9]\d*))(?:\.(\d*?)0*)?$/.exec(cell) ?? [];
  if (whole === undefined) return null;
  if (type.kind === "integer") {
    const value = BigInt(whole);
    const wrapped = type.unsigned ? BigInt.asUintN(type.bits, value) : BigInt.asIntN(type.bits, value);
    return decimals === "" && wrapped === value ? whole : null;
  }
  if (decimals.length > type.scale || whole.replace(/^-?0?/, "").length > type.precision - type.scale) return null;
  return type.scale === 0 ? whole : `${whole}.${decimals.padEnd(type.scale, "0")}`;
}
