import type { Call, Emitted, FunctionTable } from "../../dialect.ts";
import { custom } from "../../emit/entries.ts";
import { isNumeric, MOST_DIGITS } from "../../emit/number.ts";
import { COMMON_FIELDS, formatTime } from "../../emit/time.ts";
import { choose, integerOf, literalOf, once, raiseUnsupported, stored, type Value } from "../../emit/value.ts";
import { unsupported } from "../../failure.ts";
import { decimal, TEXT, TIMESTAMP } from "../../types.ts";
import { groupThousands } from "../money.ts";
import { isTime } from "../times.ts";

const DATE_FIELDS = {
  ...COMMON_FIELDS,
  ddd: "%a",
  dddd: "%A",
  m: "%-M",
  s: "%-S",
  fff: "%g",
  ffffff: "%f",
  tt: "%p",
  T: "T",
  Z: "Z",
};

/** The one-letter date formats of en-US that are the same in every version of Windows. */
const STANDARD_DATES = new Map([
  ["d", "M/d/yyyy"],
  ["s", "yyyy-MM-ddTHH:mm:ss"],
]);

/** A way to write a number: the least digits before the point, the digits after it, and whether thousands get commas. */
type Layout = { whole: number; fraction: number; grouped: boolean };

function layoutOf(pattern: string, { type }: Value): Layout | undefined {
  const [, letter, digits] = /^([DFN])(1?\d)?$/.exec(pattern.toUpperCase()) ?? [];
  if (letter === "D")
    return type.kind === "integer" ? { whole: Number(digits ?? 1), fraction: 0, grouped: false } : undefined;
  if (letter) return { whole: 1, fraction: Number(digits ?? 2), grouped: letter === "N" };
  const [, commas, whole, fraction = ""] = /^(#+,#*(?=0(?:\.|$)))?#*(0+)(?:\.(0{1,18}))?$/.exec(pattern) ?? [];
  return whole ? { whole: whole.length, fraction: fraction.length, grouped: commas !== undefined } : undefined;
}

/** .NET rounds half away from zero, and first takes a float to 15 digits. */
function formatNumber({ type, sql }: Value, { whole, fraction, grouped }: Layout): string {
  const exact = type.kind === "float" ? `printf('%.14e', ${sql})` : sql;
  return once([stored(exact, decimal(MOST_DIGITS, fraction))], (x) => {
    const digits = stored(`abs(${x})`, TEXT);
    const before = `split_part(${digits}, '.', 1)`;
    const padded = grouped ? groupThousands(before) : `repeat('0', ${whole} - length(${before})) || ${before}`;
    return `(${choose([[`${x} < 0`, "'-'"]], "''")} || ${padded} || regexp_extract(${digits}, '\\..*'))`;
  });
}

function format(call: Call): Emitted {
  const value = call.arg(0);
  const pattern = literalOf(call.arg(1), "A format");
  const culture = call.args.length > 2 ? literalOf(call.arg(2), "A culture") : "en-US";
  if (culture.toLowerCase() !== "en-us") unsupported(`The culture ${culture}`, call.arg(2).span);
  const refuse = (): never => unsupported(`The format '${pattern}' for this type`, call.span);
  const write = (): string => {
    if (isTime(value.type)) {
      const fields = pattern.length > 1 ? pattern : (STANDARD_DATES.get(pattern) ?? refuse());
      return formatTime(stored(value.sql, TIMESTAMP), fields, DATE_FIELDS, call.span);
    }
    const isReal = value.type.kind === "float" && value.type.bits === 32;
    return isNumeric(value.type) && !isReal ? formatNumber(value, layoutOf(pattern, value) ?? refuse()) : refuse();
  };
  return { type: { kind: "text", length: 4000, national: true }, sql: write() };
}

/** STR right-aligns a float, and gives stars where its whole part does not fit. */
function str(call: Call): Emitted {
  const [length = 10, digits = 0] = call.args.slice(1).map((value) => integerOf(value, "A size"));
  if (length < 1 || length > 8000 || digits < 0 || digits > 15) unsupported("STR with these sizes", call.span);
  const write = (x: string): string => {
    // printf takes an exact tie to the even digit, and STR away from zero.
    const untied = choose([[`${x} * ${2 ** (digits + 1)} % 1 = 0`, `round(${x}, ${digits})`]], x);
    const written = `printf('%.${digits}f', ${untied})`;
    const unsure = `length(${written}) > ${length} OR abs(${x}) >= 1e${16 - digits} OR regexp_full_match(${written}, '-[0.]*')`;
    return choose(
      [
        [`length(split_part(${written}, '.', 1)) > ${length}`, `repeat('*', ${length})`],
        [unsure, raiseUnsupported("STR of this number at this size", call.span, x)],
      ],
      `lpad(${written}, ${length}, ' ')`,
    );
  };
  return { type: { kind: "text", length }, sql: once([call.arg(0, "double").sql], write) };
}

/** T-SQL's functions that write a number or a date by a pattern. */
export const formatFunctions: FunctionTable = {
  format: custom(2, 3, format),
  str: custom(1, 3, str),
};
