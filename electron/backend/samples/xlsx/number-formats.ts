/** What a cell's format says about the meaning of its number. */
export type NumberFormat =
  | { readonly kind: "number" | "date" | "timestamp" | "time" | "duration" }
  /** Such as `00000` for postcodes. */
  | { readonly kind: "padded"; readonly width: number };

export const GENERAL: NumberFormat = { kind: "number" };

/** The formats that a workbook names by number alone. Those from 27 to 36 and from 50 are East Asian and Thai. */
const BUILT_IN: [first: number, last: number, kind: Exclude<NumberFormat["kind"], "padded">][] = [
  [14, 17, "date"],
  [18, 21, "time"],
  [22, 22, "timestamp"],
  [27, 31, "date"],
  [32, 35, "time"],
  [36, 36, "date"],
  [45, 45, "time"],
  [46, 46, "duration"],
  [47, 47, "time"],
  [50, 58, "date"],
  [71, 74, "date"],
];

/** `code` is such as `dd/mm/yyyy`, where the workbook spells the format out. */
export function numberFormatOf(id: number, code: string | undefined): NumberFormat {
  if (code === undefined) return { kind: BUILT_IN.find(([first, last]) => id >= first && id <= last)?.[2] ?? "number" };
  if (/^0{2,}$/.test(code)) return { kind: "padded", width: code.length };
  const unquoted = code.replaceAll(/"[^"]*"|[\\_*]./g, "");
  if (/\[(h+|m+|s+)\]/i.test(unquoted)) return { kind: "duration" };
  const letters = unquoted.replaceAll(/\[[^\]]*\]|general|am\/pm/gi, "");
  const hasTime = /[hs]/i.test(letters);
  if (/[dy]/i.test(letters) || (!hasTime && /m/i.test(letters))) return { kind: hasTime ? "timestamp" : "date" };
  return hasTime ? { kind: "time" } : GENERAL;
}
