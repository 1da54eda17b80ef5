import { choice } from "../../../shared/preview/question.ts";
import type { SqlType } from "../../../shared/sql/types.ts";
import { DAY_MILLISECONDS, excelMoment, momentText } from "./calendar.ts";
import { readDay } from "./read-day.ts";
import { misfit, settled, type Conventions, type Doubt, type Respelled, type Respelling } from "./respelling.ts";

const CLOCK = String.raw`(?<hours>\d\d?)(?::(?<minutes>[0-5]\d)(?::(?<seconds>[0-5]\d)(?:[.,](?<fraction>\d{1,12}))?)?)?`;
const HALF = String.raw`(?:\s?(?<half>[ap])\.?\s?m\.?)?`;
const ZONE = String.raw`(?:\s?(?:Z|UTC|GMT))?(?:\s?(?<sign>[+-])(?<shiftHours>[01]\d)(?::?(?<shiftMinutes>[0-5]\d))?)?`;
const TIME_OF_DAY = new RegExp(
  String.raw`(?:^|(?<=\d)T|,?\s+(?:at\s)?)(?=\d\d?(?::|\s?[ap]\.?\s?m))${CLOCK}${HALF}${ZONE}$`,
  "i",
);

const FRACTION_DIGITS = 12;
const SECOND = 10n ** BigInt(FRACTION_DIGITS);

/** The ways in which a bare number can stand for a moment. */
const COUNTS: Record<string, { name: string; moment(count: number): string | null }> = {
  "excel-1900": { name: "Excel's days", moment: (days) => excelMoment(days, false) },
  "excel-1904": { name: "Excel's days since 1904", moment: (days) => excelMoment(days, true) },
  "unix-seconds": { name: "seconds since 1970", moment: (seconds) => momentText(Math.round(seconds * 1000)) },
  "unix-milliseconds": { name: "milliseconds since 1970", moment: (count) => momentText(Math.round(count)) },
};

interface Clock {
  /** Since midnight, in whole seconds. */
  readonly milliseconds: number;
  readonly fraction: string;
  /** Ahead of UTC, in milliseconds. */
  readonly offset: number;
}

const MIDNIGHT: Clock = { milliseconds: 0, fraction: "", offset: 0 };

/** Reads a date, a time or a timestamp as people and spreadsheets write it. */
export function respellMoment(text: string, conventions: Conventions): Respelling {
  const { type } = conventions;
  const isCount = /^\d+(\.\d+)?$/.test(text) && (!/^[12]\d{7}$/.test(text) || settled(conventions, "date_numbers"));
  if (isCount && type.kind !== "time") return fromCount(Number(text), conventions);

  const match = TIME_OF_DAY.exec(text);
  const clock = match ? clockOf(match.groups ?? {}) : MIDNIGHT;
  if (!clock) return misfit();
  if (type.kind === "time") return match?.index === 0 ? fitted(0, clock, [], conventions) : misfit();
  const day = readDay(text.slice(0, match?.index), conventions);
  return "choices" in day ? day : fitted(day.start, clock, day.changes, conventions);
}

function fromCount(count: number, conventions: Conventions): Respelling {
  const chosen = COUNTS[settled(conventions, "date_numbers") ?? ""];
  if (!chosen) {
    const choices = Object.entries(COUNTS).flatMap(([value, way]) => {
      const moment = way.moment(count);
      const isLikely = moment !== null && !moment.startsWith("1970-01") && moment < "2200";
      return isLikely ? [choice(`Read as ${way.name}: ${moment}`, "date_numbers", value, conventions.column)] : [];
    });
    return misfit(...choices);
  }
  const moment = chosen.moment(count);
  const read = moment === null ? misfit() : respellMoment(moment, conventions);
  return "choices" in read
    ? read
    : { ...read, changes: [`are read as ${chosen.name}, to the millisecond`, ...read.changes] };
}

function clockOf(parts: Record<string, string | undefined>): Clock | null {
  const number = (name: string): number => Number(parts[name] ?? 0);
  const half = parts.half?.toLowerCase();
  if (number("hours") > (half ? 12 : 23)) return null;
  const hours = half ? (number("hours") % 12) + (half === "p" ? 12 : 0) : number("hours");
  return {
    milliseconds: ((hours * 60 + number("minutes")) * 60 + number("seconds")) * 1000,
    fraction: parts.fraction?.replace(/0+$/, "") ?? "",
    offset: (parts.sign === "-" ? -1 : 1) * (number("shiftHours") * 60 + number("shiftMinutes")) * 60_000,
  };
}

function fitted(start: number, clock: Clock, earlier: readonly string[], conventions: Conventions): Respelling {
  const { type, column } = conventions;
  const changes = [...earlier];
  const shift = shiftOf(clock, conventions);
  if ("choices" in shift) return shift;
  changes.push(...shift.changes);
  const moment = start + clock.milliseconds - shift.milliseconds;

  if (type.kind === "date") {
    const day = momentText(moment)?.slice(0, 10);
    if (moment % DAY_MILLISECONDS === 0 && clock.fraction === "") return found(day, changes);
    if (settled(conventions, "time_of_day")) return found(day, [...changes, "are read without their time of day"]);
    return misfit(choice(`Leave out the time of day: ${day}`, "time_of_day", "drop", column));
  }

  const exact = BigInt(clock.fraction.padEnd(FRACTION_DIGITS, "0"));
  const rounded = roundFraction(exact, type);
  const whole = momentText(moment + Number(rounded / SECOND) * 1000)?.slice(type.kind === "time" ? 11 : 0);
  const fraction = String(rounded % SECOND)
    .padStart(FRACTION_DIGITS, "0")
    .replace(/0+$/, "");
  const text = whole && whole + (fraction && `.${fraction}`);
  if (rounded === exact) return found(text, changes);
  if (settled(conventions, "excess_digits")) return found(text, [...changes, "are rounded to fit"]);
  return misfit(choice(`Round to fit: ${text}`, "excess_digits", "round", column));
}

function found(text: string | undefined, changes: readonly string[]): Respelled | Doubt {
  return text === undefined ? misfit() : { text, changes };
}

/** What to take from a moment for its offset. Only Spark's `timestamp` is an instant, which loses nothing by it. */
function shiftOf({ offset }: Clock, conventions: Conventions): { milliseconds: number; changes: string[] } | Doubt {
  const { type, dialect, column } = conventions;
  if (offset === 0) return { milliseconds: 0, changes: [] };
  const isInstant = dialect === "spark" && type.kind === "timestamp" && type.variant !== "ntz";
  const way = settled(conventions, "offsets");
  if (way === "drop") return { milliseconds: 0, changes: ["are read without their offset from UTC"] };
  if (way || isInstant) return { milliseconds: offset, changes: isInstant ? [] : ["are moved to UTC"] };
  return misfit(
    choice("Move times to UTC", "offsets", "to-utc", column),
    choice("Keep the local time, and leave out the offset", "offsets", "drop", column),
  );
}

function roundFraction(fraction: bigint, type: SqlType): bigint {
  const nearest = (value: bigint, unit: bigint): bigint => ((value + unit / 2n) / unit) * unit;
  const digits = "precision" in type ? Math.min(type.precision, 6) : 0;
  // The old `datetime` counts in 300ths of a second, and shows them to the millisecond.
  const isOld = type.kind === "timestamp" && type.variant === "datetime";
  const ticked = isOld ? nearest(fraction * 300n, SECOND) / 300n : fraction;
  return nearest(ticked, SECOND / 10n ** BigInt(digits));
}
