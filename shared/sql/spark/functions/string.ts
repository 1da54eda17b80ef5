import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { custom, scalar } from "../../emit/entries.ts";
import { choose, once, raise, raiseUnsupported, stored } from "../../emit/value.ts";
import { unsupported, type Span } from "../../failure.ts";
import { BIGINT, BOOLEAN, INT, TEXT } from "../../types.ts";
import { cast } from "../casts.ts";
import { concatenate } from "../operators.ts";

/** Letters whose other case depends on their neighbours, or is several letters. */
const IRREGULAR = { upper: "[ŉǰΐΰև\\x{1e96}-\\x{1e9a}\\x{1f50}-\\x{1fff}\\x{fb00}-\\x{fb17}]", lower: "[İΣ]" };

function changeCase(to: "upper" | "lower", x: string, span: Span): string {
  return choose(
    [[`regexp_matches(${x}, '${IRREGULAR[to]}')`, raiseUnsupported(`${to} on some of these letters`, span, x)]],
    to === "upper" ? `upper(replace(${x}, 'ß', 'SS'))` : `lower(${x})`,
  );
}

function caseChanger(to: "upper" | "lower"): FunctionEntry {
  return scalar(["text"], TEXT, function (x) {
    return changeCase(to, x, this.span);
  });
}

/** Only a space starts a word. A title case that is not the upper case, as of `ß` or `ǆ`, is refused. */
function initialCapitals(this: Call, x: string): string {
  const titled = String.raw`[ßẞ\x{1c4}-\x{1cc}\x{1f1}-\x{1f3}\x{10d0}-\x{10ff}\x{1c90}-\x{1cbf}]`;
  const irregular = `${IRREGULAR.lower}|(^| )(${titled}|${IRREGULAR.upper})`;
  const words = `list_transform(string_split(lower(${x}), ' '), lambda word: upper(word[1]) || word[2:])`;
  return choose(
    [[`regexp_matches(${x}, '${irregular}')`, raiseUnsupported("initcap on some of these letters", this.span, x)]],
    `array_to_string(${words}, ' ')`,
  );
}

/** With two arguments, the characters to remove come first, except in `btrim`. */
function trimmer(name: "trim" | "ltrim" | "rtrim"): FunctionEntry {
  return scalar(["text", "text"], TEXT, (first, x?: string) => `${name}(${x ?? first}, ${x ? first : "' '"})`, 1);
}

/** A start that is NULL or before the first character finds nothing, and empty text is always found at 1. */
function locate(part: string, x: string, start?: string): string {
  if (start === undefined) return `instr(${x}, ${part})`;
  const found = `instr(substring(${x}, ${start}), ${part})`;
  return choose(
    [
      [`${start} IS NULL`, "0"],
      [`${x} IS NULL OR ${part} IS NULL`, "NULL"],
      [`${start} < 1`, "0"],
      [`${part} = ''`, "1"],
      [`${found} = 0`, "0"],
    ],
    `${found} + ${start} - 1`,
  );
}

function splitPart(this: Call, x: string, mark: string, position: string): string {
  return choose(
    [
      [`${x} IS NULL OR ${mark} IS NULL OR ${position} IS NULL`, "NULL"],
      [`${position} = 0`, raise("The parts of split_part are counted from 1, or back from -1.", this.span)],
      [`${mark} = ''`, choose([[`${position} IN (1, -1)`, x]], "''")],
    ],
    `split_part(${x}, ${mark}, ${position})`,
  );
}

/** Spark counts delimiters that overlap, which splitting does not, so text with such a pair is refused. */
function substringIndex(this: Call, x: string, mark: string, count: string): string {
  const parts = `string_split(${x}, ${mark})`;
  // DuckDB joins a list only by a constant, and the delimiter may be a column.
  const rejoin = (kept: string): string =>
    `substring(array_to_string(list_transform(${kept}, lambda part: ${mark} || part), ''), length(${mark}) + 1)`;
  const shifts = `range(1, length(${mark}))`;
  const overlap = `list_bool_or(list_transform(${shifts}, lambda shift: starts_with(${mark}, ${mark}[shift + 1:]) AND contains(${x}, ${mark}[:shift] || ${mark})))`;
  return choose(
    [
      [`${x} IS NULL OR ${mark} IS NULL OR ${count} IS NULL`, "NULL"],
      [`${mark} = '' OR ${count} = 0`, "''"],
      [
        `length(${mark}) > 1 AND ${overlap}`,
        raiseUnsupported("substring_index on delimiters that overlap", this.span, x),
      ],
      [`${count} > 0`, rejoin(`${parts}[:${count}]`)],
    ],
    rejoin(`${parts}[greatest(len(${parts}) + ${count}, 0) + 1:]`),
  );
}

function overlay(x: string, insert: string, position: string, count = "-1"): string {
  const replaced = choose([[`${count} < 0`, `length(${insert})`]], count);
  return `${substring(x, "1", `(${position} - 1)`)} || ${insert} || ${substring(x, `(${position} + ${replaced})`)}`;
}

function nthText(call: Call): Emitted {
  const choices = call.args.slice(1).map((_, index) => `WHEN ${index + 1} THEN ${call.arg(index + 1, "text").sql}`);
  return { type: TEXT, sql: `(CASE ${call.arg(0, "int").sql} ${choices.join(" ")} END)` };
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

/** A binary value is measured in bytes. */
function measure(ofText: (x: string) => string, factor: number): FunctionEntry {
  return custom(1, 1, (call) => {
    const { type, sql } = call.arg(0);
    const size = type.kind === "binary" ? `octet_length(${sql})` : ofText(call.arg(0, "text").sql);
    return { type: INT, sql: stored(factor === 1 ? size : `${size} * ${factor}`, INT) };
  });
}

/** Spark has another form of these functions for binary values, which counts bytes and gives binary. */
function textOnly(entry: FunctionEntry): FunctionEntry {
  const bind = (call: Call): Emitted =>
    call.args[0]?.type.kind === "binary" ? unsupported(`${call.name} of binary`, call.span) : entry.bind(call);
  return { ...entry, bind };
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

/** Spark's functions of text. */
export const stringFunctions: FunctionTable = {
  "length len char_length character_length": measure((x) => `length(${x})`, 1),
  octet_length: measure((x) => `strlen(${x})`, 1),
  bit_length: measure((x) => `strlen(${x})`, 8),
  "upper ucase": caseChanger("upper"),
  "lower lcase": caseChanger("lower"),
  initcap: scalar(["text"], TEXT, initialCapitals),
  trim: trimmer("trim"),
  ltrim: trimmer("ltrim"),
  rtrim: trimmer("rtrim"),
  btrim: scalar(["text", "text"], TEXT, (x, characters = "' '") => `trim(${x}, ${characters})`, 1),
  "substring substr": textOnly(scalar(["text", "int", "int"], TEXT, substring, 1)),
  left: textOnly(scalar(["text", "int"], TEXT, (x, count) => `left(${x}, ${choose([[`${count} < 0`, "0"]], count)})`)),
  right: scalar(["text", "int"], TEXT, (x, count) => `right(${x}, ${choose([[`${count} < 0`, "0"]], count)})`),
  lpad: textOnly(pad("lpad")),
  rpad: textOnly(pad("rpad")),
  repeat: scalar(["text", "int"], TEXT, (x, count) => `repeat(${x}, ${count})`),
  replace: scalar(["text", "text", "text"], TEXT, (x, from, to = "''") => `replace(${x}, ${from}, ${to})`, 1),
  translate: scalar(["text", "text", "text"], TEXT, (x, from, to) => `translate(${x}, ${from}, ${to})`),
  instr: scalar(["text", "text"], INT, (x, part) => `instr(${x}, ${part})`),
  "locate position": scalar(["text", "text", "int"], INT, locate, 1),
  find_in_set: scalar(["text", "text"], INT, (item, x) =>
    choose([[`${item} || ${x} IS NOT NULL`, `coalesce(list_position(string_split(${x}, ','), ${item}), 0)`]]),
  ),
  contains: scalar(["text", "text"], BOOLEAN, (x, part) => `contains(${x}, ${part})`),
  startswith: scalar(["text", "text"], BOOLEAN, (x, part) => `starts_with(${x}, ${part})`),
  endswith: scalar(["text", "text"], BOOLEAN, (x, part) => `ends_with(${x}, ${part})`),
  substring_index: scalar(["text", "text", "int"], TEXT, substringIndex),
  split_part: scalar(["text", "text", "int"], TEXT, splitPart),
  overlay: textOnly(scalar(["text", "text", "int", "int"], TEXT, overlay, 1)),
  elt: custom(2, Infinity, nthText),
  // DuckDB's own function keeps an accent with its letter.
  reverse: scalar(["text"], TEXT, (x) => `array_to_string(list_reverse(string_split(${x}, '')), '')`),
  space: scalar(["int"], TEXT, (count) => `repeat(' ', ${count})`),
  ascii: scalar(["text"], INT, (x) => `ascii(${x})`),
  "chr char": custom(1, 1, (call) => {
    call.arg(0, "number");
    const character = (x: string): string => choose([[`${x} < 0`, "''"]], `chr(${stored(`${x} % 256`, INT)})`);
    return { type: TEXT, sql: once([cast(call.arg(0), BIGINT).sql], character) };
  }),
  concat: textOnly(
    custom(0, Infinity, ({ args }) => (args.length > 0 ? concatenate(args) : { type: TEXT, sql: "''" })),
  ),
  concat_ws: custom(1, Infinity, (call) => {
    const sqls = call.args.map((_, index) => call.arg(index, "text").sql);
    return { type: TEXT, sql: `concat_ws(${[...sqls, ...(sqls.length === 1 ? ["''"] : [])].join(", ")})` };
  }),
};
