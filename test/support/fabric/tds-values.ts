import type { Cell } from "../../../shared/preview/result.ts";
import { typeName, type Column, type SqlType, type TextType } from "../../../shared/sql/types.ts";
import { bytes, done, DONE, little, shortText, utf16 } from "./tds-wire.ts";

export interface ResultSet {
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Cell[])[];
}

/** How a type is declared on the wire, and how one of its values is written. */
interface Encoding {
  readonly info: Buffer;
  readonly write: (cell: Cell) => Buffer;
}

/** Latin1_General_100_BIN2_UTF8 */
const COLLATION = bytes(0x09, 0x04, 0x00, 0x26, 0x00);

/** A result as tokens, each value in its type's own binary form. */
export function resultTokens({ columns, rows }: ResultSet): Buffer {
  const encoded = columns.map(({ name, type }) => ({ name, ...encodingOf(type) }));
  const described = encoded.flatMap(({ name, info }) => [little(0, 4), little(1, 2), info, shortText(name)]);
  const values = rows.flatMap((row) => [bytes(0xd1), ...encoded.map(({ write }, index) => write(row[index] ?? null))]);
  return Buffer.concat([bytes(0x81), little(columns.length, 2), ...described, ...values, done(DONE.more)]);
}

function encodingOf(type: SqlType): Encoding {
  switch (type.kind) {
    case "null":
    case "integer": {
      const size = type.kind === "null" ? 4 : type.bits / 8;
      return small([0x26, size], (text) => little(BigInt(text), size));
    }
    case "boolean":
      return small([0x68, 1], (text) => bytes(Number(text)));
    case "float":
      return small([0x6d, type.bits / 8], (text) =>
        Buffer.from((type.bits === 32 ? Float32Array : Float64Array).from([Number(text)]).buffer),
      );
    case "decimal":
      return type.money ? small([0x6e, 8], money) : small([0x6a, 17, type.precision, type.scale], decimal);
    case "date":
      return small([0x28], day);
    case "time":
      return small([0x29, type.precision], (text) => clock(text, type.precision));
    case "timestamp":
      if (type.variant === "datetime") return small([0x6f, 8], datetime);
      return small([0x2a, type.precision], (text) => Buffer.concat([clock(text.slice(11), type.precision), day(text)]));
    case "uuid":
      return small([0x24, 16], guid);
    case "text":
      return characters(type);
    case "binary":
      return large(0xa5, type.length, bytes(), (text) => Buffer.from(text, "hex"));
    default:
      throw new Error(`A Warehouse has no ${typeName(type, "tsql")}.`);
  }
}

function small(info: number[], encode: (text: string) => Buffer): Encoding {
  const write = (cell: Cell): Buffer => {
    const value = cell === null ? bytes() : encode(cell);
    return bytes(value.length, ...value);
  };
  return { info: bytes(...info), write };
}

/** A type with no bound is sent in chunks. */
function large(id: number, most: number | null, collation: Buffer, encode: (text: string) => Buffer): Encoding {
  const write = (cell: Cell): Buffer => {
    if (cell === null) return little(-1, most === null ? 8 : 2);
    const value = encode(cell);
    if (most !== null) return Buffer.concat([little(value.length, 2), value]);
    const chunk = value.length === 0 ? [] : [little(value.length, 4), value];
    return Buffer.concat([little(value.length, 8), ...chunk, little(0, 4)]);
  };
  return { info: Buffer.concat([bytes(id), little(most ?? 0xffff, 2), collation]), write };
}

function characters({ national, fixed, length }: TextType): Encoding {
  if (national) return large(fixed ? 0xef : 0xe7, length && length * 2, COLLATION, utf16);
  return large(fixed ? 0xaf : 0xa7, length, COLLATION, (text) => Buffer.from(text));
}

function decimal(text: string): Buffer {
  return bytes(text.startsWith("-") ? 0 : 1, ...little(BigInt(text.replaceAll(/[-.]/g, "")), 16));
}

function money(text: string): Buffer {
  const units = BigInt(text.replace(".", ""));
  return Buffer.concat([little(units >> 32n, 4), little(units, 4)]);
}

const daysSince = (first: string, text: string): number =>
  (Date.parse(text.slice(0, 10)) - Date.parse(first)) / 86_400_000;
const secondsOf = (time: string): number => time.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
const day = (text: string): Buffer => little(daysSince("0001-01-01", text), 3);

function clock(time: string, scale: number): Buffer {
  return little(Math.round(secondsOf(time) * 10 ** scale), scale <= 2 ? 3 : scale <= 4 ? 4 : 5);
}

function datetime(text: string): Buffer {
  return Buffer.concat([
    little(daysSince("1900-01-01", text), 4),
    little(Math.round(secondsOf(text.slice(11)) * 300), 4),
  ]);
}

function guid(text: string): Buffer {
  const groups = text.split("-").map((group) => Buffer.from(group, "hex"));
  return Buffer.concat(groups.map((group, index) => (index < 3 ? group.toReversed() : group)));
}
