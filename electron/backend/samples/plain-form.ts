import { BOOLEAN, DATE, TIMESTAMP, type SqlType } from "../../../shared/sql/types.ts";
import { numberType } from "./column-types.ts";

/**
 * The one plain way in which all of a column's values so far are spelled. Such values mean the same under any reading,
 * and DuckDB's own cast takes them exactly or fails.
 */
export type PlainForm =
  | { readonly kind: "empty" | "boolean" | "date" }
  | { readonly kind: "timestamp"; readonly precision: number }
  | NumberForm;

export interface NumberForm {
  readonly kind: "number";
  /** No whole part is further from zero. */
  readonly bound: bigint;
  readonly scale: number;
  readonly mark: string | null;
  /** Whether the mark has been seen where it cannot be grouping thousands. */
  readonly isMarkProven: boolean;
  readonly hasExponent: boolean;
  /** Whether the long ones that were looked at are doubles in their shortest spelling. */
  readonly isShortest: boolean;
}

/** The form of a column that has had no value yet. */
export const EMPTY: PlainForm = { kind: "empty" };

const DAY = String.raw`[1-9]\d{3}-\d\d-\d\d`;
const MOMENT = String.raw`${DAY}[ T](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d`;
const TRUTH = "[Tt]rue|TRUE|[Ff]alse|FALSE";
const IS_DAY = new RegExp(`^${DAY}$`);
const IS_MOMENT = new RegExp(String.raw`^${MOMENT}(?:\.(\d{1,6}))?Z?$`);
const IS_TRUTH = new RegExp(`^(?:${TRUTH})$`);
const IS_NUMBER = /^(?!-0$)-?(0|[1-9]\d{0,37})(?:([.,])(\d{1,37}))?(e[-+]\d\d)?$/;

const [LARGEST_INT, LARGEST_BIGINT] = [2n ** 31n - 1n, 2n ** 63n - 1n];

/** The narrowest form that also takes `cell`. Null where there is none. */
export function widened(form: PlainForm, cell: string): PlainForm | null {
  const own = formOf(cell);
  if (!own || form.kind === "empty") return own;
  if (form.kind === "timestamp" && own.kind === "timestamp") return own.precision > form.precision ? own : form;
  if (form.kind !== "number" || own.kind !== "number") return form.kind === own.kind ? form : null;
  if (form.mark && own.mark && form.mark !== own.mark) return null;
  return {
    kind: "number",
    bound: own.bound > form.bound ? own.bound : form.bound,
    scale: Math.max(form.scale, own.scale),
    mark: form.mark ?? own.mark,
    isMarkProven: form.isMarkProven || own.isMarkProven,
    hasExponent: form.hasExponent || own.hasExponent,
    isShortest: form.isShortest && own.isShortest,
  };
}

function formOf(cell: string): PlainForm | null {
  const [, whole, mark = null, fraction = "", exponent] = IS_NUMBER.exec(cell) ?? [];
  if (whole !== undefined) {
    const [size, nines] = [BigInt(whole), 10n ** BigInt(whole.length) - 1n];
    // The least value of a type has no positive twin, so no bound describes it.
    if (cell.startsWith("-") && [LARGEST_INT, LARGEST_BIGINT].includes(size - 1n)) return null;
    const bound = [LARGEST_INT, LARGEST_BIGINT].find((largest) => size <= largest && largest < nines) ?? nines;
    return {
      kind: "number",
      bound,
      scale: fraction.length,
      mark,
      isMarkProven: ![0, 3].includes(fraction.length) && !exponent,
      hasExponent: exponent !== undefined,
      isShortest: cell.length <= 15 || exponent !== undefined || String(Number(cell)) === cell,
    };
  }
  const moment = IS_MOMENT.exec(cell);
  if (moment) return { kind: "timestamp", precision: moment[1]?.length ?? 0 };
  if (IS_DAY.test(cell)) return { kind: "date" };
  return IS_TRUTH.test(cell) ? { kind: "boolean" } : null;
}

/** Matches only values that the form takes, and each in one way, so that a failure cannot take long. */
export function patternOf(form: PlainForm): string {
  if (form.kind === "timestamp") return `${MOMENT}${fractionPattern(".", form.precision)}Z?`;
  if (form.kind !== "number") return { empty: "[]", boolean: `(?:${TRUTH})`, date: DAY }[form.kind];
  const { bound, mark, scale } = form;
  const exponent = form.hasExponent ? String.raw`(?:e[-+]\d\d)?` : "";
  const negativeZero = mark ? `|-0(?=[${mark}])` : "";
  return `(?:-?(?:${upTo(String(bound))})|0${negativeZero})${fractionPattern(mark ?? "", scale)}${exponent}`;
}

function fractionPattern(mark: string, digits: number): string {
  return digits > 0 ? String.raw`(?:[${mark}]\d{1,${digits}})?` : "";
}

/** The whole numbers from 1 to `bound`. */
function upTo(bound: string): string {
  if (/^9+$/.test(bound)) return String.raw`[1-9]\d{0,${bound.length - 1}}`;
  const below = bound.split("").flatMap((digit, index) => {
    const [least, most] = [index === 0 ? 1 : 0, Number(digit) - 1];
    return most < least ? [] : [String.raw`${bound.slice(0, index)}[${least}-${most}]\d{${bound.length - index - 1}}`];
  });
  return [String.raw`[1-9]\d{0,${bound.length - 2}}`, ...below, bound].join("|");
}

/** The type that a guess over the column would give. Null where that guess has to be made. */
export function guessedFrom(form: PlainForm): SqlType | null {
  if (form.kind !== "number") return { empty: null, boolean: BOOLEAN, date: DATE, timestamp: TIMESTAMP }[form.kind];
  const { bound, scale } = form;
  // Past 18 digits, the guess for decimal commas counts them in its own way.
  if (form.hasExponent || (form.mark === "," && (!form.isMarkProven || String(bound).length + scale >= 18)))
    return null;
  const type = numberType(String(bound).length, scale, bound <= LARGEST_INT, bound <= LARGEST_BIGINT);
  return type.kind === "text" ? null : type;
}

/** Whether a cast to `type` rounds and cuts nothing. One that overflows fails. */
export function castsExactly(form: PlainForm, type: SqlType): boolean {
  if (form.kind === "timestamp") {
    return type.kind === "timestamp" && type.variant !== "datetime" && form.precision <= type.precision;
  }
  if (form.kind !== "number") return form.kind === type.kind;
  if (form.hasExponent) return false;
  if (type.kind === "float") return String(form.bound).length + form.scale <= (type.bits === 32 ? 6 : 15);
  if (type.kind === "decimal") return form.scale <= type.scale;
  return type.kind === "integer" && form.scale === 0;
}

/** Whether the values look as a program prints doubles. Each must still be checked to print the same again. */
export function isPrintedDouble(form: PlainForm, type: SqlType): boolean {
  return form.kind === "number" && form.mark === "." && form.isShortest && type.kind === "float" && type.bits === 64;
}
