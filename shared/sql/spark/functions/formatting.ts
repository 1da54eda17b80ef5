import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { custom } from "../../emit/entries.ts";
import { asDecimal, exactText, isNumeric, MOST_DIGITS } from "../../emit/number.ts";
import {
  choose,
  integerOf,
  literalOf,
  matches,
  once,
  orRaise,
  raise,
  raiseUnsupported,
  stored,
  storedOrNull,
  text,
  type Value,
} from "../../emit/value.ts";
import { fail, unsupported } from "../../failure.ts";
import { decimal, DOUBLE, TEXT, typeName, type DecimalType } from "../../types.ts";
import { cast } from "../casts.ts";
import { BIGINT_DIGITS } from "../coercion.ts";
import { writeTimestamp } from "../date-pattern.ts";
import { roundNumber } from "../rounding.ts";

/** Up to here, a double has all the digits that are asked of it. */
const EXACT_DIGITS = 15;

/** Puts a comma between the thousands of a number's text. */
function grouped(digits: string): string {
  return once([digits], (x) => {
    const whole = `reverse(rtrim(regexp_replace(reverse(regexp_extract(${x}, '\\d+')), '(...)', '\\1,', 'g'), ','))`;
    return `regexp_extract(${x}, '^-?') || ${whole} || regexp_extract(${x}, '\\..*')`;
  });
}

/** Writes a float, refusing one whose digits are not all significant. Java keeps the sign of what rounds to zero. */
function floatText({ sql, span }: Value, places: number, write: (x: string) => string): string {
  const refusal = (x: string): string => raiseUnsupported(`Formatting a float to over ${EXACT_DIGITS} digits`, span, x);
  return once([stored(sql, DOUBLE)], (x) =>
    choose([[`abs(${x}) >= 1e${EXACT_DIGITS - places}`, refusal(x)]], write(x)),
  );
}

function formatNumber(call: Call): Emitted {
  const value = call.arg(0);
  const { type, span } = value;
  if (!isNumeric(type) && type.kind !== "null")
    fail(`format_number needs a number, and this is ${typeName(type, "spark")}.`, span);
  const places = integerOf(call.arg(1), "A number of digits");
  if (places < 0) return { type: TEXT, sql: stored("NULL", TEXT) };
  if (type.kind === "float")
    return { type: TEXT, sql: grouped(floatText(value, places, (x) => `printf('%.${places}f', ${x})`)) };
  const written = once([value.sql], (x) => {
    const exact = asDecimal(type, BIGINT_DIGITS);
    const rounded = roundNumber({ type: exact, sql: `abs(${stored(x, exact)})`, span }, places, "halfEven");
    return `${choose([[`${x} < 0`, "'-'"]], "''")} || ${stored(stored(rounded.sql, decimal(MOST_DIGITS, places)), TEXT)}`;
  });
  return { type: TEXT, sql: grouped(written) };
}

function convertOne(value: Value, conversion: string, places: number | undefined): string {
  const { type, sql, span } = value;
  if (conversion === "s" && ["text", "integer", "boolean", "null"].includes(type.kind)) return cast(value, TEXT).sql;
  if (conversion === "d" && places === undefined && type.kind === "integer") return stored(sql, TEXT);
  if (conversion !== "f" || type.kind !== "float") unsupported(`%${conversion} of ${typeName(type, "spark")}`, span);
  const digits = places ?? 6;
  return floatText(value, digits, (x) => {
    const rounded = stored(stored(stored(`abs(${x})`, TEXT), decimal(MOST_DIGITS, digits)), TEXT);
    return `${choose([[`signbit(${x})`, "'-'"]], "''")} || ${rounded}`;
  });
}

/** One `%` of `format_string`. NULL is written as `null`, which a precision cuts short and only spaces pad. */
function formatOne(value: Value, specifier: string): string {
  const [, flags = "", width = "", precision, conversion = ""] =
    /^%([-0]?,?)([1-9]\d{0,2})?(?:\.(\d))?([sdf])$/.exec(specifier) ?? [];
  if (!conversion || (/[-0]/.test(flags) && !width) || (conversion === "s" && (/[0,]/.test(flags) || precision)))
    unsupported(`${specifier} in format_string`, value.span);
  const places = precision === undefined ? undefined : Number(precision);
  const plain = convertOne(value, conversion, places);
  const written = flags.includes(",") ? grouped(plain) : plain;
  const absent = text("null".slice(0, places));
  if (!width) return `coalesce(${written}, ${absent})`;
  return once([written], (x) => {
    const shown = `coalesce(${x}, ${absent})`;
    // Java measures in UTF-16 units.
    const room = `${width} - length(regexp_replace(${shown}, '[\\x{10000}-\\x{10ffff}]', '..', 'g'))`;
    if (flags.includes("-")) return `${shown} || repeat(' ', ${room})`;
    const spaced = `repeat(' ', ${room}) || ${shown}`;
    if (!flags.includes("0")) return spaced;
    return `coalesce(regexp_extract(${x}, '^-?') || repeat('0', ${room}) || ltrim(${x}, '-'), ${spaced})`;
  });
}

function formatString(call: Call): Emitted {
  let used = 0;
  const pieces = (literalOf(call.arg(0), "A format").match(/%[^A-Za-z%]*.?|[^%]+/gs) ?? [""]).map((piece) => {
    if (piece === "%%") return "'%'";
    if (!piece.startsWith("%")) return text(piece);
    return formatOne(call.args[++used] ?? unsupported(`${piece} with no argument of its own`, call.span), piece);
  });
  return { type: TEXT, sql: `(${pieces.join(" || ")})` };
}

/** A format such as `S$9,999.00`. */
type NumberFormat = { sign: string; currency: string; whole: string; fraction?: string; type: DecimalType };

function numberFormat(call: Call): NumberFormat {
  const written = literalOf(call.arg(1), "A number format");
  const plain = written.toUpperCase().replaceAll("G", ",").replaceAll("D", ".");
  const [, sign = "", currency = "", whole = "", fraction] =
    /^(S?)(\$?)([09]+(?:,[09]+)*)(?:\.([09]+))?$/.exec(plain) ?? [];
  const type = decimal(plain.replaceAll(/\D/g, "").length, fraction?.length ?? 0);
  if (!whole || type.precision > MOST_DIGITS) unsupported(`The number format '${written}'`, call.span);
  return { sign, currency, whole, fraction, type };
}

/** Groups are matched from the right. One that starts with 0 must be full, and any other may be short. */
function wholeShape(whole: string): string {
  const comma = whole.lastIndexOf(",");
  const group = whole.slice(comma + 1);
  const digits = `\\d{${group.startsWith("0") ? "" : "0,"}${group.length}}`;
  if (comma < 0) return digits;
  const before = whole.slice(0, comma);
  return `(${wholeShape(before)},)${/(^|,)0/.test(before) ? "" : "?"}${digits}`;
}

function numberReader(onFailure: "null" | "raise"): FunctionEntry {
  return custom(2, 2, (call) => {
    const { sign, currency, whole, fraction, type } = numberFormat(call);
    const shape = `${sign && "[+-]?"}${currency && "\\$"}${wholeShape(whole)}${fraction ? `(\\.\\d{0,${fraction.length}})?` : ""}`;
    const read = (x: string): string =>
      choose([
        [`regexp_matches(${x}, '[A-Za-z]')`, "NULL"],
        [
          `regexp_matches(${x}, '[^!-~]|^[^0-9]*[.,]|,,|,$|,\\.')`,
          raiseUnsupported(`${call.name} of this form of text`, call.span, x),
        ],
        [matches(x, shape), storedOrNull(`regexp_replace(${x}, '[$,]', '', 'g')`, type)],
      ]);
    // Spark passes over spaces beside digits, though not beside a sign.
    const sql = `regexp_replace(${call.arg(0, "text").sql}, '^ *(\\d+) *$', '\\1')`;
    const failure = (x: string): string =>
      raise("The text does not match the number format. Use try_to_number.", call.span, x);
    return { type, sql: onFailure === "null" ? once([sql], read) : orRaise(sql, read, failure) };
  });
}

/** Only formats with no sign and no commas. As in Spark, a negative number then loses its sign. */
function numberText(call: Call): string {
  const { sign, currency, whole, fraction, type } = numberFormat(call);
  const value = call.arg(0);
  if (sign || whole.includes(",") || (value.type.kind !== "integer" && value.type.kind !== "decimal"))
    unsupported(`${call.name} with this value and format`, call.span);
  return once([value.sql], (x) => {
    const fitted = storedOrNull(x, type);
    const digits = `ltrim(${exactText({ type, sql: fitted })}, '-')`;
    const shown = fraction || whole.startsWith("0") ? digits : `ltrim(${digits}, '0')`;
    const padded = `lpad(${shown}, ${type.precision + (fraction ? 1 : 0)}, '${whole.startsWith("0") ? "0" : " "}')`;
    const refusal = raiseUnsupported(`${call.name} of a number that does not fit its format`, call.span, x);
    return choose([[`${fitted} IS DISTINCT FROM ${x}`, refusal]], `${text(currency)} || ${padded}`);
  });
}

function toCharacters(call: Call): Emitted {
  const isTime = ["date", "timestamp"].includes(call.arg(0).type.kind);
  return { type: TEXT, sql: isTime ? writeTimestamp(call.arg(0, "timestamp").sql, call.arg(1)) : numberText(call) };
}

/** Spark's functions that write or read a value by a format. */
export const formattingFunctions: FunctionTable = {
  format_number: custom(2, 2, formatNumber),
  "format_string printf": custom(1, Infinity, formatString),
  "to_char to_varchar": custom(2, 2, toCharacters),
  to_number: numberReader("raise"),
  try_to_number: numberReader("null"),
};
