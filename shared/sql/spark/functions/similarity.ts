import type { Call, FunctionTable } from "../../dialect.ts";
import { scalar } from "../../emit/entries.ts";
import { choose, matches, once, raiseUnsupported, text } from "../../emit/value.ts";
import { INT, TEXT } from "../../types.ts";

const ASCII = Array.from({ length: 127 }, (_, index) => String.fromCharCode(index + 1)).join("");

/** DuckDB compares bytes, so text outside ASCII first has each of its distinct characters renamed to one byte. */
function editDistance(this: Call, left: string, right: string, threshold?: string): string {
  const both = `${left} || ${right}`;
  const renamed = once(
    [left, right, `array_to_string(list_distinct(string_split(${both}, '')), '')`],
    (x, y, alphabet) => {
      const [first, second] = [x, y].map((side) => `translate(${side}, ${alphabet}, ${text(ASCII)})`);
      const refusal = raiseUnsupported("levenshtein on so many different characters", this.span);
      return choose([[`length(${alphabet}) > ${ASCII.length}`, refusal]], `levenshtein(${first}, ${second})`);
    },
  );
  const distance = choose([[`strlen(${both}) > length(${both})`, renamed]], `levenshtein(${left}, ${right})`);
  if (threshold === undefined) return distance;
  return once([distance, threshold], (found, most) =>
    choose([
      [`${found} > ${most}`, "-1"],
      [`${found} <= ${most}`, found],
    ]),
  );
}

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const SOUNDS = "01230127022455012623017202";

/** H and W (7) do not part two like sounds, as a vowel (0) or any other character does. */
function soundex(x: string): string {
  const letters = `upper(regexp_replace(${x}, '[^A-Za-z]', 'A', 'g'))`;
  const sounds = `regexp_replace(translate(${letters}, '${LETTERS}', '${SOUNDS}'), '^7', '0')`;
  const runs = `regexp_extract_all(replace(${sounds}, '7', ''), '0+|1+|2+|3+|4+|5+|6+')`;
  const codes = `replace(array_to_string(list_transform(${runs}[2:], lambda run: run[1]), ''), '0', '')`;
  return choose([[matches(x, "(?s)[A-Za-z].*"), `rpad(upper(${x}[1]) || ${codes}, 4, '0')`]], x);
}

/** Spark's functions for finding text that is nearly the same. */
export const similarityFunctions: FunctionTable = {
  levenshtein: scalar(["text", "text", "int"], INT, editDistance, 1),
  soundex: scalar(["text"], TEXT, soundex),
};
