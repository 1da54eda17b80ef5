import { DAY_MILLISECONDS, excelMoment } from "../calendar.ts";
import { isPrintOf, parseDigits, plainDigits, type Digits } from "../digits.ts";
import type { SheetCell } from "./sheet.ts";

/** A cell's value in its plain spelling. */
export interface CellText {
  readonly text: string;
  /** Ends the sentence "These cells …", where the value is not quite what is stored. */
  readonly change?: string;
  /** Whether it is a whole number of more digits than Excel keeps, with zeros where the rest would be. */
  readonly isCutShort?: boolean;
}

const EXCEL_DIGITS = 15;
/** A sum that is this short when shown in Excel, and long when stored, is long only by the error of binary fractions. */
const LONGEST_WITHOUT_NOISE = 12;
/** Fifteen digits of a count of days are no finer than this. */
const TIME_NOISE_MILLISECONDS = 0.02;

/** `keepsNoise` is for a floating-point column, which holds the stored number as it is. */
export function cellText(cell: SheetCell, from1904: boolean, keepsNoise: boolean): CellText {
  const number = cell.kind === "number" ? parseDigits(cell.text) : null;
  if (cell.kind !== "number" || !number) return { text: cell.text };
  const { format } = cell;
  const value = Number(cell.text);
  if (format.kind === "number" || format.kind === "padded") {
    const read = numberText(number, value, keepsNoise);
    return format.kind === "padded" && /^\d+$/.test(read.text)
      ? { ...read, text: read.text.padStart(format.width, "0") }
      : read;
  }
  const text = momentOf(value, format.kind, from1904);
  if (text === null) return numberText(number, value, keepsNoise);
  const milliseconds = value * DAY_MILLISECONDS;
  const isRounded = Math.abs(milliseconds - Math.round(milliseconds)) > TIME_NOISE_MILLISECONDS;
  return isRounded ? { text, change: "are read to the millisecond, as Excel shows them" } : { text };
}

function numberText(stored: Digits, value: number, keepsNoise: boolean): CellText {
  const isWhole = stored.exponent >= 0;
  const isLong = isWhole && stored.digits.length > EXCEL_DIGITS;
  // Digits that no double would print come from a writer that meant every one.
  if (isLong || !isPrintOf(stored, value)) return { text: plainDigits(stored) };
  const shortest = parseDigits(String(value)) ?? stored;
  const shown = parseDigits(value.toPrecision(EXCEL_DIGITS)) ?? stored;
  if (keepsNoise) return { text: plainDigits(shortest) };
  if (shortest.digits !== shown.digits && shown.digits.length <= LONGEST_WITHOUT_NOISE) {
    return { text: plainDigits(shown), change: "are read to 15 digits, as Excel shows them" };
  }
  return { text: plainDigits(shortest), isCutShort: isWhole && stored.digits.length + stored.exponent > EXCEL_DIGITS };
}

function momentOf(days: number, kind: string, from1904: boolean): string | null {
  if (kind === "duration" || (kind === "time" && days < 1)) {
    const clock = excelMoment(days % 1, true)?.slice(13);
    const hours = Math.floor(Math.round(days * DAY_MILLISECONDS) / 3_600_000);
    return clock === undefined ? null : String(hours).padStart(2, "0") + clock;
  }
  const moment = days < 1 && !from1904 ? null : excelMoment(days, from1904);
  return moment && kind === "date" ? moment.replace(/ 00:00:00$/, "") : moment;
}
