const UNTIL =
  /until:\s*(\d{1,2}\/\d{1,2}\/\d{4} \d{1,2}:\d\d:\d\d(?: [AP]M)?|\d{4}-\d\d-\d\d[T ][\d:.]*\d)([+-]\d\d:\d\d)?/i;
const USUAL_SECONDS = 10;

/** How long a 429 asks the caller to wait, by its `Retry-After` or else the UTC time in its message. */
export function secondsToWait(headers: Headers, message: string | null, now: number): number {
  const retryAfter = headers.get("retry-after") ?? "";
  if (/^\d+(?:\.\d+)?$/.test(retryAfter)) return Math.max(1, Math.ceil(Number(retryAfter)));
  const end = [retryAfter.endsWith("GMT") ? Date.parse(retryAfter) : NaN, timeIn(message ?? "")].find(Number.isFinite);
  // The service's own clock, since this machine's may be wrong.
  const start = Date.parse(headers.get("date") ?? "") || now;
  return end === undefined ? USUAL_SECONDS : Math.max(1, Math.ceil((end - start) / 1000));
}

function timeIn(message: string): number {
  const [, time, offset = "Z"] = UNTIL.exec(message) ?? [];
  if (time === undefined) return NaN;
  return Date.parse(time.includes("/") ? `${time} UTC` : `${time.replace(" ", "T")}${offset}`);
}

/** Such as "45 seconds" or "12 minutes". */
export function spellWait(seconds: number): string {
  if (seconds === 1) return "1 second";
  return seconds < 120 ? `${seconds} seconds` : `${Math.ceil(seconds / 60)} minutes`;
}
