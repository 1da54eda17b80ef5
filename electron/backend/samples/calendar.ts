/** A day as it is written, which need not exist. */
export interface Day {
  readonly year: number;
  readonly month: number;
  readonly day: number;
}

export const DAY_MILLISECONDS = 86_400_000;

const LANGUAGES = ["en-US", "en-GB", "de", "fr", "es", "it", "nl", "pt", "sv", "da", "nb"];

let names: { months: Map<string, number>; weekdays: Set<string> } | undefined;

/** Made on first use, as loading each language takes a while. */
function calendarNames(): NonNullable<typeof names> {
  const spelled = (part: "month" | "weekday", dates: number[]): [string, number][] =>
    LANGUAGES.flatMap((language) =>
      (["long", "short"] as const).flatMap((length) => {
        const format = new Intl.DateTimeFormat(language, { [part]: length, timeZone: "UTC" });
        return dates.map((date, index): [string, number] => [keyOf(format.format(date)), index + 1]);
      }),
    );
  names ??= {
    months: new Map([
      ...spelled(
        "month",
        Array.from({ length: 12 }, (_, month) => Date.UTC(2024, month)),
      ),
      ["mrz", 3],
    ]),
    weekdays: new Set(
      spelled(
        "weekday",
        Array.from({ length: 7 }, (_, day) => day * DAY_MILLISECONDS),
      ).map(([name]) => name),
    ),
  };
  return names;
}

function keyOf(name: string): string {
  return name.normalize().toLowerCase().replace(/\.$/, "");
}

/** From 1. Null for a word that names no month. */
export function monthNamed(name: string): number | null {
  return calendarNames().months.get(keyOf(name)) ?? null;
}

/** Whether a word names a day of the week. */
export function isWeekday(name: string): boolean {
  return calendarNames().weekdays.has(keyOf(name));
}

/** The midnight that starts a day, in milliseconds since 1970. Null where the calendar has no such day. */
export function startOf({ year, month, day }: Day): number | null {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return year >= 1 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : null;
}

/** `YYYY-MM-DD HH:MM:SS`, with the milliseconds if there are any. Null outside the years 1 to 9999. */
export function momentText(milliseconds: number): string | null {
  const date = new Date(milliseconds);
  const year = date.getUTCFullYear();
  return year >= 1 && year <= 9999
    ? date
        .toISOString()
        .replace("T", " ")
        .replace(/(\.000)?Z$/, "")
    : null;
}

/** The moment that Excel means by a count of days, to the millisecond, which is as far as Excel goes. */
export function excelMoment(days: number, from1904: boolean): string | null {
  // The 1900 system counts a 29 February 1900, which never was.
  if (days < 0 || (!from1904 && Math.floor(days) === 60)) return null;
  const start = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days < 60 ? 31 : 30);
  return momentText(start + Math.round(days * DAY_MILLISECONDS));
}

/** Such as `1 February 2024`. */
export function inWords(milliseconds: number): string {
  return new Date(milliseconds).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
}
