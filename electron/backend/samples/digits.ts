/** A number held exactly, as `digits` times ten to the power `exponent`. The digits have no zero at either end. */
export interface Digits {
  readonly negative: boolean;
  readonly digits: string;
  readonly exponent: number;
}

/** Null for anything but a number as JSON or DuckDB might print it. */
export function parseDigits(text: string): Digits | null {
  const [, sign, whole = "", fraction = "", power = "0"] =
    /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i.exec(text) ?? [];
  const all = whole + fraction;
  if (all === "") return null;
  let end = all.length;
  while (all[end - 1] === "0") end--;
  const digits = all.slice(0, end).replace(/^0+/, "");
  const exponent = digits === "" ? 0 : Number(power) - fraction.length + all.length - end;
  return { negative: sign === "-", digits, exponent };
}

/** With no exponent, and no zero that it could do without. */
export function plainDigits({ negative, digits, exponent }: Digits): string {
  if (digits === "") return "0";
  const padded = digits.padStart(1 - exponent, "0");
  const size = exponent >= 0 ? digits + "0".repeat(exponent) : `${padded.slice(0, exponent)}.${padded.slice(exponent)}`;
  return (negative ? "-" : "") + size;
}

/** Halves go away from zero, as in both engines' casts to a decimal. */
export function roundDigits(number: Digits, scale: number): Digits {
  const excess = -number.exponent - scale;
  if (excess <= 0) return number;
  const unit = 10n ** BigInt(excess);
  return parseDigits(`${number.negative ? "-" : ""}${(BigInt(number.digits) + unit / 2n) / unit}e${-scale}`) ?? number;
}

/** Whether `number` is what printing `value` to that many digits gives. */
export function isPrintOf(number: Digits, value: number): boolean {
  const length = Math.min(Math.max(number.digits.length, 1), 100);
  return [String(value), value.toPrecision(length)].some((text) => parseDigits(text)?.digits === number.digits);
}
