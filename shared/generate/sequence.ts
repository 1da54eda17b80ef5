import type { Cell } from "../preview/result.ts";
import type { Column, SqlType, TextType } from "../sql/types.ts";
import { randomHex, seededRandom } from "./random.ts";
import { jsonOf, momentCell, mostUnits, numberCell, objectCell, SECONDS_A_DAY, uuidCell } from "./spelling.ts";
import { vocabularyOf, wordsOf } from "./vocabulary.ts";

/** Distinct values for a key. No seed moves them, so columns of one name and type agree in every table. */
export interface Sequence {
  readonly size: number;
  at(index: number): Cell;
}

/** More values than a table has rows. */
const PLENTY = 500_000;
const CODE_DIGITS = 4;
const NUMBER_ROOM = String(PLENTY).length + 1;

/** `now` is in seconds since 1970. */
export function sequenceOf({ name, type }: Column, now: number): Sequence {
  switch (type.kind) {
    case "null":
      return { size: 1, at: () => null };
    case "boolean":
      return { size: 2, at: (index) => String(index === 0) };
    case "integer":
    case "decimal":
      return numbers(type);
    case "float":
      return { size: PLENTY, at: (index) => String(index + 1) };
    case "text":
      return texts(name, type);
    case "binary": {
      const bytes = Math.min(type.length ?? 4, 4);
      return { size: 256 ** bytes, at: (index) => inBase(index, 16, 2 * bytes) };
    }
    case "uuid":
      return {
        size: PLENTY,
        at: (index) => uuidCell(randomHex(26, seededRandom(wordsOf(name), index)) + inBase(index, 16, 6)),
      };
    case "date":
      return { size: PLENTY, at: (index) => momentCell(now - index * SECONDS_A_DAY, "date") };
    case "time":
      return { size: SECONDS_A_DAY, at: (index) => momentCell((index * 601) % SECONDS_A_DAY, "time") };
    case "timestamp":
      return { size: PLENTY, at: (index) => momentCell(now - (index + 1) * 600, "timestamp") };
    case "array":
    case "map":
    case "struct":
      return nested(name, type, now);
  }
}

/** From 1 upwards, and then 0 and the negative numbers. A decimal with few whole digits counts in its decimals. */
function numbers(type: SqlType & { kind: "integer" | "decimal" }): Sequence {
  const scale = type.kind === "decimal" ? type.scale : 0;
  const places = mostUnits(type, 0) >= PLENTY ? 0 : Math.min(scale, 6);
  const most = mostUnits(type, places);
  const least = type.kind === "decimal" ? -most : type.unsigned ? 0 : -most - 1;
  const wholes = Math.floor(most / 10 ** places);
  // Whole numbers come first, so that they meet those of an integer column.
  const unitsAt = (index: number): number => {
    if (index >= most) return most - index;
    if (index < wholes) return (index + 1) * 10 ** places;
    const fraction = index - wholes;
    return fraction + 1 + Math.floor(fraction / (10 ** places - 1));
  };
  return { size: most - least + 1, at: (index) => numberCell(unitsAt(index), places, scale) };
}

function texts(name: string, { length, fixed }: TextType): Sequence {
  const room = length ?? Infinity;
  const words = vocabularyOf(name, room - NUMBER_ROOM);
  if (words.length > 0) {
    return {
      size: PLENTY,
      at: (index) => numbered(words[index % words.length] ?? "", Math.floor(index / words.length)),
    };
  }
  if (room > NUMBER_ROOM) {
    const prefix = (wordsOf(name)[0] ?? "k").toUpperCase();
    const digits = fixed ? Math.min(room - 2, 30) : CODE_DIGITS;
    return { size: PLENTY, at: (index) => `${prefix}-${inBase(index + 1, 10, digits)}` };
  }
  const size = 36 ** room;
  // Short codes start among the letters.
  const start = (size / 36) * 10;
  const known = vocabularyOf(name, room).filter((word) => word.length === room && /^[A-Z]+$/.test(word));
  const swaps = swapping(known.map((word) => (Number.parseInt(word, 36) - start + size) % size));
  return { size, at: (index) => inBase(((swaps.get(index) ?? index) + start) % size, 36, room) };
}

/** A reordering of the whole numbers that puts `first` first, as the places whose number it changes. */
function swapping(first: readonly number[]): Map<number, number> {
  const displaced = first.map((_, index) => index).filter((index) => !first.includes(index));
  const vacated = first.filter((place) => place >= first.length);
  return new Map([...first.entries(), ...vacated.map((place, index) => [place, displaced[index] ?? 0] as const)]);
}

function numbered(word: string, round: number): string {
  if (round === 0) return word;
  return word.includes("@") ? word.replace("@", `${round + 1}@`) : `${word}-${round + 1}`;
}

function inBase(value: number, base: number, digits: number): string {
  return value.toString(base).toUpperCase().padStart(digits, "0");
}

function nested(name: string, type: SqlType & { kind: "array" | "map" | "struct" }, now: number): Sequence {
  const part = (column: Column): Sequence & { json(index: number): string } => {
    const values = sequenceOf(column, now);
    return { ...values, json: (index) => jsonOf(values.at(index % values.size), column.type) };
  };
  if (type.kind === "array") {
    const element = part({ name, type: type.element });
    return { size: element.size, at: (index) => `[${element.json(index)}]` };
  }
  if (type.kind === "map") {
    const [key, value] = [part({ name, type: type.key }), part({ name, type: type.value })];
    return { size: key.size, at: (index) => objectCell([[key.at(index), value.json(index)]]) };
  }
  const fields = type.fields.map((field) => ({ name: field.name, values: part(field) }));
  return {
    size: Math.max(...fields.map(({ values }) => values.size)),
    at: (index) => objectCell(fields.map((field) => [field.name, field.values.json(index)])),
  };
}
