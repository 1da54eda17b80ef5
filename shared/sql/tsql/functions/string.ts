import type { Call, Emitted, FunctionEntry, FunctionTable, Parameter } from "../../dialect.ts";
import { custom, scalar } from "../../emit/entries.ts";
import { choose, literalOf, once, raise, raiseUnsupported, stored, text } from "../../emit/value.ts";
import { unsupported } from "../../failure.ts";
import { INT, type SqlType } from "../../types.ts";
import { textOf } from "../coercion.ts";
import { joinedType, likeRegex } from "../operators.ts";

/** Text no longer than the first argument, nor than `most`. */
function within(type: SqlType, most = Infinity): SqlType {
  return type.kind === "text" ? textOf([type], (lengths) => Math.min(most, ...lengths)) : type;
}

/** Text as long as its kind allows. */
function longest(type: SqlType): SqlType {
  return type.kind === "text" ? textOf([type], (lengths) => Math.max(8000, ...lengths)) : type;
}

/** A function whose last argument is a number of characters, which may not be negative. */
function cut(parameters: Parameter[], emit: (...args: string[]) => string): FunctionEntry {
  return custom(parameters.length, parameters.length, (call) => {
    const args = parameters.map((parameter, index) => call.arg(index, parameter));
    const negative = raise(`The length given to ${call.name.toUpperCase()} is negative.`, call.span);
    const sql = once(
      args.map((arg) => arg.sql),
      (...sqls) => choose([[`${sqls.at(-1)} < 0 AND ${sqls[0]} IS NOT NULL`, negative]], emit(...sqls)),
    );
    return { type: within(call.arg(0, "text").type, Math.max(1, Number(args.at(-1)?.literal ?? Infinity))), sql };
  });
}

function concatenate(call: Call): Emitted {
  const parts = call.args.map((_, index) => call.arg(index, "text"));
  const sqls = parts.map(({ sql }, index) => (index === 0 ? `coalesce(${sql}, '')` : sql));
  return {
    type: call.name === "concat" ? joinedType(parts) : longest(joinedType(parts)),
    sql: `${call.name}(${sqls.join(", ")})`,
  };
}

function charIndex(part: string, x: string, start = "1"): string {
  const skipped = choose([[`${start} < 1`, "0"]], `${start} - 1`);
  const found = `instr(substring(${x}, ${skipped} + 1), ${part})`;
  return choose([
    [`${found} > 0 AND ${part} <> ''`, `${found} + ${skipped}`],
    [`${found} IS NOT NULL`, "0"],
  ]);
}

function patIndex(call: Call): Emitted {
  const pattern = literalOf(call.arg(0), "The pattern of PATINDEX");
  const inner =
    /^%([^%].*)%$/s.exec(pattern)?.[1] ??
    unsupported("PATINDEX with a pattern that does not start and end with %", call.span);
  const regex = text(`(?s)^(.*?)${likeRegex(inner, call.span)}`);
  const sql = once([call.arg(1, "text").sql], (x) =>
    choose([
      [`regexp_matches(${x}, ${regex})`, `length(regexp_extract(${x}, ${regex}, 1)) + 1`],
      [`${x} IS NOT NULL`, "0"],
    ]),
  );
  return { type: INT, sql: stored(sql, INT) };
}

/** T-SQL's functions of text. */
export const stringFunctions: FunctionTable = {
  len: scalar(["text"], INT, (x) => `length(rtrim(${x}, ' '))`),
  datalength: custom(1, 1, (call) => {
    const { type, sql } = call.arg(0);
    return type.kind === "text" && !type.national
      ? { type: INT, sql: stored(`strlen(${sql})`, INT) }
      : unsupported("DATALENGTH of anything but varchar or char", call.span);
  }),
  upper: scalar(["text"], within, (x) => `replace(upper(${x}), 'ẞ', 'ß')`),
  lower: scalar(["text"], within, (x) => `lower(${x})`),
  trim: scalar(["text"], within, (x) => `trim(${x}, ' ')`),
  ltrim: scalar(["text"], within, (x) => `ltrim(${x}, ' ')`),
  rtrim: scalar(["text"], within, (x) => `rtrim(${x}, ' ')`),
  left: cut(["text", "int"], (x, count) => `left(${x}, ${count})`),
  right: cut(["text", "int"], (x, count) => `right(${x}, ${count})`),
  substring: cut(["text", "int", "int"], (x, start, count) =>
    choose(
      [
        [`${start} >= 1`, `substring(${x}, ${start}, ${count})`],
        [`${start} + ${count} < 1`, `left(${x}, 0)`],
      ],
      `left(${x}, ${start} + ${count} - 1)`,
    ),
  ),
  replace: scalar(["text", "text", "text"], longest, (x, from, to) => `replace(${x}, ${from}, ${to})`),
  replicate: scalar(["text", "int"], longest, (x, count) => choose([[`${count} >= 0`, `repeat(${x}, ${count})`]])),
  reverse: scalar(["text"], within, (x) => `array_to_string(list_reverse(string_split(${x}, '')), '')`),
  stuff: scalar(["text", "int", "int", "text"], longest, (x, start, count, insert) =>
    choose([
      [
        `${start} BETWEEN 1 AND length(${x}) AND ${count} >= 0`,
        `concat(left(${x}, ${start} - 1), ${insert}, substring(${x}, CAST(${start} AS BIGINT) + ${count}))`,
      ],
    ]),
  ),
  char: scalar(["int"], { kind: "text", length: 1 }, function (code) {
    return choose([
      [`${code} BETWEEN 0 AND 127`, `chr(${code})`],
      [`${code} BETWEEN 128 AND 255`, raiseUnsupported("CHAR of a code above 127", this.span)],
    ]);
  }),
  charindex: scalar(["text", "text", "int"], INT, charIndex, 1),
  patindex: custom(2, 2, patIndex),
  concat: custom(2, 254, concatenate),
  concat_ws: custom(3, 254, concatenate),
};
