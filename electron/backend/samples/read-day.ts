import { choice } from "../../../shared/preview/question.ts";
import { inWords, isWeekday, monthNamed, startOf, type Day } from "./calendar.ts";
import { misfit, scopeOf, settled, type Conventions, type Doubt } from "./respelling.ts";

/** A pattern, for JavaScript and for DuckDB, of a date in numbers that does not start with a year of four digits. */
export const SHORT_FIRST = String.raw`(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)`;

const NUMERIC = new RegExp(`^${SHORT_FIRST}$`);
const YEAR_FIRST = /^(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[.日]?$|^(\d{4})(\d\d)(\d\d)$/;
const ORDER_NAMES = { "day-first": "Day first", "month-first": "Month first", "year-first": "Year first" };
/** The second window suits dates of birth. */
const WINDOWS = [1950, 1930, 2000, 1900];

/** One way to read a date. The order is null where the spelling leaves no doubt of it. */
interface Candidate extends Day {
  readonly order: keyof typeof ORDER_NAMES | null;
  readonly hasShortYear: boolean;
}

/** Reads a date that has no time of day, as the midnight that starts it. */
export function readDay(text: string, conventions: Conventions): { start: number; changes: string[] } | Doubt {
  const from = Number(settled(conventions, "two_digit_years_from") ?? Number.NaN);
  const possible = candidatesOf(text).flatMap((candidate) => {
    const start = startIn(candidate, from || 2000);
    return start === null ? [] : [{ ...candidate, start }];
  });
  const { dateOrder } = conventions;
  const fitting = possible.filter(({ order }) =>
    dateOrder ? (order ?? dateOrder) === dateOrder : order !== "year-first",
  );
  const orderChoices = (scope: string | null) =>
    possible.flatMap(({ order, start }) =>
      order ? [choice(`${ORDER_NAMES[order]}: ${inWords(start)}`, "date_order", order, scope)] : [],
    );
  const [first] = fitting;
  if (!first) return misfit(...orderChoices(conventions.column));
  if (fitting.some(({ start }) => start !== first.start)) {
    return {
      problem: "is ambiguous: the day could come first, or the month.",
      choices: orderChoices(scopeOf(conventions, "date_order")),
    };
  }

  const changes = first.order ? [`are read with the ${first.order.replace("-", " ")}`] : [];
  if (!first.hasShortYear) return { start: first.start, changes };
  if (from)
    return { start: first.start, changes: [...changes, `have a year of two digits, read as ${from} to ${from + 99}`] };
  const windows = WINDOWS.flatMap((year) => {
    const start = startIn(first, year);
    const label = `Years ${year} to ${year + 99}`;
    return start === null
      ? []
      : [choice(`${label}: ${inWords(start)}`, "two_digit_years_from", String(year), conventions.column)];
  });
  const others = orderChoices(conventions.column).filter(({ answer }) => answer.value === "year-first");
  return {
    problem: "is ambiguous: its year has only two digits.",
    choices: settled(conventions, "date_order") ? windows : [...windows, ...others],
  };
}

function startIn(candidate: Candidate, from: number): number | null {
  const year = candidate.hasShortYear ? from + ((candidate.year - (from % 100) + 100) % 100) : candidate.year;
  return startOf({ ...candidate, year });
}

function candidatesOf(text: string): Candidate[] {
  const numbers = YEAR_FIRST.exec(text)?.slice(1).filter(Boolean);
  if (numbers) return [candidateOf(null, numbers[0], numbers[1], numbers[2])];
  const [, first, second, third] = NUMERIC.exec(text) ?? [];
  if (!third) return namedCandidates(text);
  return [
    candidateOf("day-first", third, second, first),
    candidateOf("month-first", third, first, second),
    ...(third.length === 2 ? [candidateOf("year-first", first, second, third)] : []),
  ];
}

/** Such as `Mon, 5th Feb 2024`, `February 5, 2024` and `05FEB24`. */
function namedCandidates(text: string): Candidate[] {
  if (!/^[\p{L}\d\s,./-]+$/u.test(text)) return [];
  const parts = text.replaceAll(/(?<=\d)(st|nd|rd|th|er)\b|\b(of|de)\b/gi, " ").match(/\p{L}+|\d+/gu) ?? [];
  const words = parts.filter((part) => !/\d/.test(part));
  if (words.length === 2 && isWeekday(words[0] ?? "")) words.shift();
  const month = words.length === 1 ? monthNamed(words[0] ?? "") : null;
  const [first = "", second = "", surplus] = parts.filter((part) => /\d/.test(part));
  const [year, day] = first.length === 4 ? [first, second] : [second, first];
  const isWhole = month !== null && surplus === undefined && /^(\d\d){1,2}$/.test(year) && /^\d\d?$/.test(day);
  return isWhole ? [candidateOf(null, year, String(month), day)] : [];
}

function candidateOf(order: Candidate["order"], year = "", month = "", day = ""): Candidate {
  return { order, year: Number(year), month: Number(month), day: Number(day), hasShortYear: year.length <= 2 };
}
