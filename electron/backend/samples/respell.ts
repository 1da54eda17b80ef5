import { choice, type SampleChoice } from "../../../shared/preview/question.ts";
import type { TextType } from "../../../shared/sql/types.ts";
import { respellMoment } from "./respell-moment.ts";
import { respellNumber } from "./respell-number.ts";
import { misfit, quoted, settled, type Conventions, type Respelling } from "./respelling.ts";

/** With the words that Excel writes in other languages. */
const TRUE = /^(true|t|yes|y|on|1([.,]0+)?|wahr|vrai|verdadero|verdadeiro|vero|waar|sant|ja|oui|s[iíì]|sim)$/i;
const FALSE = /^(false|f|no|n|off|0([.,]0+)?|falsch|faux|falso|onwaar|falskt|nein|nee|nej|non|não)$/i;

/** No number, date or boolean is longer, and no pattern need be tried on what is. */
const LONGEST_SPELLING = 400;
const LONGEST_TOKEN = 40;

/** Puts a value in its type's plain spelling, which has yet to be held to the type's range. */
export function respell(original: string, conventions: Conventions): Respelling {
  const { type } = conventions;
  const text = original.trim();
  if (conventions.answers("null_values").includes(text)) return { text: null, changes: ["are read as NULL"] };
  if (type.kind === "text") return respellText(original, type, conventions);
  if (type.kind === "binary") return { text, changes: [] };
  // A writer that quotes or pads every field has no other way to leave a number or a date out.
  if (text === "" && conventions.blankIsNull) return { text: null, changes: [] };
  if (text.length > LONGEST_SPELLING) return { text, changes: [] };
  switch (type.kind) {
    case "boolean":
      return respellBoolean(text, conventions);
    case "integer":
    case "decimal":
    case "float":
      return respellNumber(text, conventions);
    case "date":
    case "time":
    case "timestamp":
      return respellMoment(text, conventions);
    case "uuid":
      return { text: text.replace(/^\{(.*)\}$/, "$1"), changes: [] };
    default:
      return { text, changes: [] };
  }
}

/** The ways to settle any value that does not fit. */
export function nullChoices(original: string, column: string): SampleChoice[] {
  const token = original.trim();
  const all = choice(`Read all that does not fit in ${column} as NULL`, "misfits", "read-as-null", column);
  if (token.length > LONGEST_TOKEN) return [all];
  const here = choice(`Read ${quoted(token)} as NULL in ${column}`, "null_values", token, column);
  if (/\d/.test(token)) return [here, all];
  return [here, choice(`Read ${quoted(token)} as NULL in every column`, "null_values", token), all];
}

function respellBoolean(text: string, conventions: Conventions): Respelling {
  if (conventions.answers("true_values").includes(text)) return { text: "true", changes: ["are read as true"] };
  if (conventions.answers("false_values").includes(text)) return { text: "false", changes: ["are read as false"] };
  if (TRUE.test(text) || FALSE.test(text)) return { text: String(TRUE.test(text)), changes: [] };
  return misfit(
    choice(`Read ${quoted(text)} as true`, "true_values", text, conventions.column),
    choice(`Read ${quoted(text)} as false`, "false_values", text, conventions.column),
  );
}

function respellText(text: string, { length, national }: TextType, conventions: Conventions): Respelling {
  const countsBytes = conventions.dialect === "tsql" && !national;
  let [room, end] = [length ?? Infinity, 0];
  for (const character of text) {
    room -= countsBytes ? Buffer.byteLength(character) : 1;
    if (room < 0) break;
    end += character.length;
  }
  if (end === text.length) return { text, changes: [] };
  if (settled(conventions, "long_text")) return { text: text.slice(0, end), changes: ["are cut to fit"] };
  return misfit(choice("Cut long text to fit", "long_text", "cut", conventions.column));
}
