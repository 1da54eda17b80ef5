import type { RevisionNote } from "../header-fields.ts";
import { PYTHON_SPACE, strip } from "./prose.ts";

/** Weaver does not tell day-first from month-first, so both go by the day-first name. */
export type DateShape = "YYYY-MM-DD" | "YYYY/MM/DD" | "DD/MM/YYYY" | "DD-MM-YYYY" | "DD.MM.YYYY";

/** A day of the calendar. Months count from 1. */
export interface CalendarDay {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

/** Why Weaver refuses a list of revision notes. */
export interface RevisionNoteFault {
  /** Of the entry at fault. */
  readonly index: number;
  readonly code: string;
  readonly message: string;
}

interface WrittenDate {
  readonly shape: DateShape;
  readonly numbers: readonly [number, number, number];
}

const SHAPES: readonly DateShape[] = ["YYYY-MM-DD", "YYYY/MM/DD", "DD/MM/YYYY", "DD-MM-YYYY", "DD.MM.YYYY"];
const PATTERNS = SHAPES.map((shape) => {
  const source = shape.replaceAll(".", "\\.").replace("YYYY", "(\\d{4})").replace(/DD|MM/g, "(\\d{1,2})");
  return { shape, pattern: new RegExp(`^${source}$`) };
});
const ENTRY = new RegExp(`^[${PYTHON_SPACE}]*([^${PYTHON_SPACE}]*).?(.*)$`, "s");

/** Splits an entry at the blank after its date. Null where it does not open with something shaped like a date. */
export function parseRevisionNote(entry: string): RevisionNote | null {
  const [, date = "", text = ""] = ENTRY.exec(entry) ?? [];
  return parseDate(date) ? { date, text } : null;
}

/** The entry that `parseRevisionNote` reads back as this note. */
export function formatRevisionNote(note: RevisionNote): string {
  return `${note.date} ${note.text}`;
}

/** Everything that Weaver would refuse in the entries of `Revision notes`. */
export function revisionNoteFaults(entries: readonly string[]): RevisionNoteFault[] {
  let firstShape: DateShape | undefined;
  return entries.flatMap((entry, index) => {
    const fault = (code: string, cause: string): RevisionNoteFault[] => [
      { index, code, message: `Revision note ${index + 1} ${cause}` },
    ];
    const note = parseRevisionNote(entry);
    const date = note && parseDate(note.date);
    if (!note || !date) {
      return fault("revision-note-date", "must open with a date and a space, as in 2026-07-23 or 23/07/2026.");
    }
    firstShape ??= date.shape;
    if (!isPlausible(date))
      return fault("revision-note-date", `opens with ${note.date}, which is no date. Correct it.`);
    if (date.shape !== firstShape) {
      return fault("revision-note-shape", `is dated ${date.shape}. Use ${firstShape}, as the first note does.`);
    }
    if (strip(note.text) === "") {
      return fault("revision-note-empty", "has a date and no text. Say what changed, or remove the note.");
    }
    return [];
  });
}

/** A day in the shape that these notes use: ISO where there are none, and day-first unless a note shows otherwise. */
export function revisionDate(notes: readonly RevisionNote[], { year, month, day }: CalendarDay): string {
  const dates = notes.flatMap((note) => parseDate(note.date) ?? []);
  const shape = dates[0]?.shape ?? "YYYY-MM-DD";
  const telling = dates.find(({ numbers: [first, second] }) => first > 12 || second > 12);
  const swapped = shape.startsWith("DD") && telling !== undefined && telling.numbers[1] > 12;
  return shape
    .replace("YYYY", String(year).padStart(4, "0"))
    .replace("MM", String(swapped ? day : month).padStart(2, "0"))
    .replace("DD", String(swapped ? month : day).padStart(2, "0"));
}

function parseDate(text: string): WrittenDate | null {
  const plain = text.replaceAll(/(?!\d)\p{Nd}/gu, plainDigit);
  for (const { shape, pattern } of PATTERNS) {
    const match = pattern.exec(plain);
    if (match) return { shape, numbers: [Number(match[1]), Number(match[2]), Number(match[3])] };
  }
  return null;
}

/** Weaver takes the digits of any script. Unicode keeps each script's ten in a row, from zero up. */
function plainDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

function isPlausible({ shape, numbers: [first, second, third] }: WrittenDate): boolean {
  const fits = (month: number, day: number): boolean => month >= 1 && month <= 12 && day >= 1 && day <= 31;
  return shape.startsWith("YYYY") ? fits(second, third) : fits(first, second) || fits(second, first);
}
