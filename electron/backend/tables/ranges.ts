/** The most bars in a histogram, less those for NaN and infinity. */
export const MOST_BARS = 12;

/** One bar, which holds the values from `start` up to the next one's. */
export interface Range {
  readonly start: string;
  readonly label: string;
}

/** Round ranges that cover two finite numbers, given as cells. The arithmetic is exact. */
export function numberRanges(lowest: string, highest: string, kind: "integer" | "decimal" | "float"): Range[] {
  const [low, high] = [parseNumber(lowest), parseNumber(highest)];
  if (lowest === highest) return [{ start: lowest, label: lowest }];
  // A float's cell drops its trailing zeros, though values may lie between.
  const scale = Math.max(low.scale, high.scale) + (kind === "float" ? 1 : 0);
  const units = (number: typeof low): bigint => number.digits * 10n ** BigInt(scale - number.scale);
  const spell = (value: bigint): string => {
    const text = plainNumber(value, scale);
    return kind === "float" && Number.isFinite(Number(text)) ? String(Number(text)) : text;
  };
  const { starts, step } = roundSteps(units(low), units(high));
  return starts.map((start) => {
    if (step === 1n && kind !== "float") return { start: spell(start), label: spell(start) };
    const end = scale === 0 ? spell(start + step - 1n) : `<${spell(start + step)}`;
    return { start: spell(start), label: `${spell(start)} to ${end}` };
  });
}

function parseNumber(text: string): { digits: bigint; scale: number } {
  const [, whole = "0", fraction = "", exponent = "0"] = /^(-?\d*)(?:\.(\d+))?(?:e([+-]?\d+))?$/.exec(text) ?? [];
  const scale = fraction.length - Number(exponent);
  return { digits: BigInt(whole + fraction) * 10n ** BigInt(Math.max(-scale, 0)), scale: Math.max(scale, 0) };
}

function plainNumber(units: bigint, scale: number): string {
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, "0");
  const point = digits.length - scale;
  return `${units < 0n ? "-" : ""}${digits.slice(0, point)}${`.${digits.slice(point)}`.replace(/\.?0*$/, "")}`;
}

function roundSteps(low: bigint, high: bigint): { starts: bigint[]; step: bigint } {
  for (let power = 1n; ; power *= 10n) {
    for (const step of [power, 2n * power, 5n * power]) {
      const starts = multiples(low, high, step);
      if (starts) return { starts, step };
    }
  }
}

/** The multiples of `step` from the one at or below `low` up to `high`. Null where they are too many. */
function multiples(low: bigint, high: bigint, step: bigint): bigint[] | null {
  const first = low - (((low % step) + step) % step);
  const length = Number((high - first) / step) + 1;
  return length > MOST_BARS ? null : Array.from({ length }, (_, index) => first + BigInt(index) * step);
}

const DAY = 86_400;
const CLOCK_STEPS = [1, 5, 15, 30, 60, 300, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200];
const DAY_STEPS = [DAY, 2 * DAY, 7 * DAY];
/** 1970 began on a Thursday, and a week begins on a Monday. */
const FIRST_MONDAY = 4 * DAY;

/** Ranges of the clock or the calendar that cover two moments. These and each `start` are seconds since 1970. */
export function timeRanges(low: number, high: number, kind: "date" | "time" | "timestamp"): Range[] {
  for (const step of kind === "date" ? DAY_STEPS : [...CLOCK_STEPS, ...DAY_STEPS]) {
    const shift = step === 7 * DAY ? FIRST_MONDAY : 0;
    const starts = multiples(BigInt(low - shift), BigInt(high - shift), BigInt(step));
    if (!starts) continue;
    return starts
      .map((start) => Number(start) + shift)
      .map((start) => ({ start: String(start), label: stepLabel(start, step, kind) }));
  }
  const [first, last] = [monthOf(low), monthOf(high)];
  for (const step of [1n, 3n, 6n]) {
    const starts = multiples(first, last, step);
    if (starts) return starts.map((start) => monthRange(start, step, -3));
  }
  const { starts, step } = roundSteps(first / 12n, last / 12n);
  return starts.map((start) => monthRange(start * 12n, step * 12n, -6));
}

function stepLabel(start: number, step: number, kind: "date" | "time" | "timestamp"): string {
  if (step >= DAY) return between(dayOf(start), dayOf(start + step - DAY));
  const clock = (seconds: number): string => isoParts(seconds)[1].slice(0, step < 60 ? 8 : 5);
  const times = between(clock(start), clock(start + step - 1));
  return kind === "time" ? times : `${dayOf(start)} ${times}`;
}

/** `cut` drops the day, or the month too, from the label. */
function monthRange(month: bigint, months: bigint, cut: number): Range {
  const startOf = (index: bigint): number => new Date(0).setUTCFullYear(0, Number(index)) / 1000;
  const name = (index: bigint): string => dayOf(startOf(index)).slice(0, cut);
  return { start: String(startOf(month)), label: between(name(month), name(month + months - 1n)) };
}

function monthOf(seconds: number): bigint {
  const date = new Date(seconds * 1000);
  return BigInt(date.getUTCFullYear() * 12 + date.getUTCMonth());
}

function dayOf(seconds: number): string {
  return isoParts(seconds)[0].replace(/^\+0*/, "");
}

function isoParts(seconds: number): [day: string, time: string] {
  const [day = "", time = ""] = new Date(seconds * 1000).toISOString().split("T");
  return [day, time];
}

function between(first: string, last: string): string {
  return first === last ? first : `${first} to ${last}`;
}
