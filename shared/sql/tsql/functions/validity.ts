import type { Call, Emitted, FunctionTable } from "../../dialect.ts";
import { custom } from "../../emit/entries.ts";
import { isNumeric } from "../../emit/number.ts";
import { choose, matches, once, raiseUnsupported, stored, text } from "../../emit/value.ts";
import { unsupported } from "../../failure.ts";
import { DATETIME, INT } from "../../types.ts";
import { cast, DIGITS } from "../casts.ts";
import { invalidType } from "../coercion.ts";
import { isDatetime, isTime } from "../times.ts";

/** What converts to float, or to money, which takes a currency sign and commas and needs no digit. */
const NUMERIC = String.raw`${DIGITS}([eEdD][+-]?\d\d?)?|[+-]?[$£¥€]?(\d[\d,]{0,13})?(\.\d*)?`;

/** What no number holds. */
const NOT_NUMERIC = [
  String.raw`[!-#%-*/:-CF-\[\]-cf-~À-ÖØ-öø-ž]`,
  String.raw`^[eEdD]|[eEdD]$|[eEdD].*[eEdD]`,
  String.raw`\d[+-]|\d +\d|\..*\.`,
].join("|");

function asFlag(condition: string): Emitted {
  return { type: INT, sql: stored(condition, INT) };
}

function isNumber(call: Call): Emitted {
  const { type, sql } = call.arg(0);
  if (isNumeric(type) || type.kind === "boolean" || type.kind === "null") return asFlag(`${sql} IS NOT NULL`);
  if (type.kind !== "text") unsupported("ISNUMERIC of this type", call.span);
  const judge = (x: string): string =>
    choose(
      [
        [`${x} IS NULL OR ${x} = '' OR regexp_matches(${x}, ${text(NOT_NUMERIC)})`, "false"],
        [`length(${x}) < 200 AND ${matches(x, NUMERIC)}`, "true"],
      ],
      raiseUnsupported("ISNUMERIC of text in this form", call.span, x),
    );
  return asFlag(once([`trim(${sql}, ' ')`], judge));
}

/** Whether text converts to `datetime`. Blank text does, and yet is not a date. */
function isDate(call: Call): Emitted {
  const value = call.arg(0);
  const { type, sql } = value;
  if (isDatetime(type) || type.kind === "null") return asFlag(`${sql} IS NOT NULL`);
  if (isTime(type) || type.kind === "time") invalidType(value, "ISDATE");
  if (type.kind !== "text") unsupported("ISDATE of anything but text", call.span);
  const filled = { type, sql: `nullif(trim(${sql}, ' '), '')`, span: value.span };
  return asFlag(`${cast(filled, DATETIME, { mode: "try" }).sql} IS NOT NULL`);
}

/** T-SQL's functions that say whether text would convert. Neither returns NULL. */
export const validityFunctions: FunctionTable = {
  isnumeric: custom(1, 1, isNumber),
  isdate: custom(1, 1, isDate),
};
