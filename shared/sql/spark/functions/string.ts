import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { custom, scalar } from "../../emit/entries.ts";
import { choose, integerOf, literalOf, once, raiseUnsupported, text } from "../../emit/value.ts";
import { unsupported } from "../../failure.ts";
import { BOOLEAN, INT, TEXT } from "../../types.ts";
import { concatenate } from "../operators.ts";
import { javaRegex } from "../regex.ts";

/** Letters whose other case depends on their neighbours, or is several letters. */
const IRREGULAR = { upper: "[ŉǰΐΰև\\x{1e96}-\\x{1e9a}\\x{1f50}-\\x{1fff}\\x{fb00}-\\x{fb17}]", lower: "[İΣ]" };

function changeCase(to: "upper" | "lower"): FunctionEntry {
  return scalar(["text"], TEXT, function (x) {
    const changed = to === "upper" ? `upper(replace(${x}, 'ß', 'SS'))` : `lower(${x})`;
    return choose(
      [[`regexp_matches(${x}, '${IRREGULAR[to]}')`, raiseUnsupported(`${to} on some of these letters`, this.span, x)]],
      changed,
    );
  });
}

function substring(x: string, position: string, count = "2147483647"): string {
  const start = `CAST(${choose(
    [
      [`${position} > 0`, `${position} - 1`],
      [`${position} < 0`, `length(${x}) + ${position}`],
    ],
    `${position}`,
  )} AS BIGINT)`;
  return `substring(${x}, greatest(${start}, 0) + 1, ${choose([[`${start} + ${count} IS NOT NULL`, `greatest(${start} + ${count} - greatest(${start}, 0), 0)`]])})`;
}

function pad(name: "lpad" | "rpad"): FunctionEntry {
  return scalar(
    ["text", "int", "text"],
    TEXT,
    (x, size, fill = "' '") => {
      const length = choose([[`${size} < 0`, "0"]], size);
      return choose([[`${fill} = ''`, `left(${x}, ${length})`]], `${name}(${x}, ${length}, ${fill})`);
    },
    1,
  );
}

function groupCount(pattern: string): number {
  return pattern.replaceAll(/\\.|\(\?:|\[[^\]]*\]/g, "").split("(").length - 1;
}

function regexExtract(call: Call): Emitted {
  const group = call.args.length > 2 ? integerOf(call.arg(2), "A group") : 1;
  if (group < 0 || group > groupCount(literalOf(call.arg(1), "A regular expression")))
    unsupported(`The missing group ${group}`, call.span);
  return { type: TEXT, sql: `regexp_extract(${call.arg(0, "text").sql}, ${javaRegex(call.arg(1), "used")}, ${group})` };
}

function substringIndex(call: Call): Emitted {
  const count = integerOf(call.arg(2), "The count of substring_index");
  // Spark finds overlapping delimiters, which splitting does not.
  if (literalOf(call.arg(1), "A delimiter").length !== 1)
    unsupported("substring_index with a delimiter that is not one character", call.span);
  const [x, mark] = [call.arg(0, "text").sql, call.arg(1, "text").sql];
  const kept = count < 0 ? `greatest(len(parts) + ${count}, 0) + 1:` : `1:${count}`;
  return {
    type: TEXT,
    sql: `list_transform([string_split(${x}, ${mark})], lambda parts: array_to_string(parts[${kept}], ${mark}))[1]`,
  };
}

function digest(call: Call): Emitted {
  const { type, sql } = call.arg(0);
  if (type.kind !== "text") unsupported(`${call.name} of anything but text`, call.span);
  if (call.name === "sha2" && integerOf(call.arg(1), "A number of bits") !== 256)
    unsupported("sha2 with other than 256 bits", call.span);
  return { type: TEXT, sql: `${call.name === "sha2" ? "sha256" : "md5"}(${sql})` };
}

function regexReplace(call: Call): Emitted {
  const replacement = literalOf(call.arg(2), "A replacement");
  const pattern = literalOf(call.arg(1), "A regular expression");
  // RE2 and Java step over an empty match differently.
  if (/[*?]|\{0|\(\||\|\)|^\||\|$|\|\||^\^?$/.test(pattern.replaceAll(/\\.|\(\?:|\[[^\]]*\]/g, "x")))
    unsupported("regexp_replace with a pattern that has an optional part", call.span);
  if (/\\|\$(?!\d(?!\d))/.test(replacement)) unsupported("This replacement in regexp_replace", call.span);
  const groups = groupCount(pattern);
  const rewritten = replacement.replaceAll(/\$(\d)/g, (_, group: string) =>
    Number(group) > groups ? unsupported(`The missing group $${group}`, call.span) : `\\${group}`,
  );
  return {
    type: TEXT,
    sql: `regexp_replace(${call.arg(0, "text").sql}, ${javaRegex(call.arg(1), "used")}, ${text(rewritten)}, 'g')`,
  };
}

/** Spark's functions of text. */
export const stringFunctions: FunctionTable = {
  "length len char_length character_length": scalar(["text"], INT, (x) => `length(${x})`),
  octet_length: scalar(["text"], INT, (x) => `strlen(${x})`),
  "upper ucase": changeCase("upper"),
  "lower lcase": changeCase("lower"),
  trim: scalar(["text"], TEXT, (x) => `trim(${x}, ' ')`),
  ltrim: scalar(["text"], TEXT, (x) => `ltrim(${x}, ' ')`),
  rtrim: scalar(["text"], TEXT, (x) => `rtrim(${x}, ' ')`),
  "substring substr": scalar(["text", "int", "int"], TEXT, substring, 1),
  left: scalar(["text", "int"], TEXT, (x, count) => `left(${x}, ${choose([[`${count} < 0`, "0"]], count)})`),
  right: scalar(["text", "int"], TEXT, (x, count) => `right(${x}, ${choose([[`${count} < 0`, "0"]], count)})`),
  lpad: pad("lpad"),
  rpad: pad("rpad"),
  repeat: scalar(["text", "int"], TEXT, (x, count) => `repeat(${x}, ${count})`),
  replace: scalar(["text", "text", "text"], TEXT, (x, from, to = "''") => `replace(${x}, ${from}, ${to})`, 1),
  translate: scalar(["text", "text", "text"], TEXT, (x, from, to) => `translate(${x}, ${from}, ${to})`),
  instr: scalar(["text", "text"], INT, (x, part) => `instr(${x}, ${part})`),
  locate: scalar(["text", "text"], INT, (part, x) => `instr(${x}, ${part})`),
  contains: scalar(["text", "text"], BOOLEAN, (x, part) => `contains(${x}, ${part})`),
  startswith: scalar(["text", "text"], BOOLEAN, (x, part) => `starts_with(${x}, ${part})`),
  endswith: scalar(["text", "text"], BOOLEAN, (x, part) => `ends_with(${x}, ${part})`),
  md5: custom(1, 1, digest),
  sha2: custom(2, 2, digest),
  substring_index: custom(3, 3, substringIndex),
  concat: custom(1, Infinity, ({ args }) => concatenate(args)),
  concat_ws: custom(2, Infinity, (call) => {
    if (call.args.some(({ type }) => type.kind === "array")) unsupported("concat_ws of an array", call.span);
    return { type: TEXT, sql: `concat_ws(${call.args.map((_, index) => call.arg(index, "text").sql).join(", ")})` };
  }),
  split_part: custom(3, 3, (call) => {
    const part = integerOf(call.arg(2), "The position in split_part");
    if (part === 0 || literalOf(call.arg(1), "The delimiter of split_part") === "")
      unsupported("split_part at 0, or with no delimiter", call.span);
    return {
      type: TEXT,
      sql: once([call.arg(0, "text").sql, call.arg(1, "text").sql], (x, mark) =>
        choose([[`${x} IS NOT NULL`, `split_part(${x}, ${mark}, ${part})`]]),
      ),
    };
  }),
  "rlike regexp regexp_like": custom(2, 2, (call) => ({
    type: BOOLEAN,
    sql: `regexp_matches(${call.arg(0, "text").sql}, ${javaRegex(call.arg(1), "ignored")})`,
  })),
  regexp_extract: custom(2, 3, regexExtract),
  regexp_replace: custom(3, 3, regexReplace),
};
