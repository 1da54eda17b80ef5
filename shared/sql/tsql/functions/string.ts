import type { Call, Emitted, FunctionEntry, FunctionTable, Parameter } from "../../dialect.ts";
import { custom, scalar } from "../../emit/entries.ts";
import { choose, literalOf, once, raise, raiseUnsupported, stored, text } from "../../emit/value.ts";
import { unsupported } from "../../failure.ts";
import { BIGINT, INT, type SqlType } from "../../types.ts";
import { invalidType, textOf, uncut } from "../coercion.ts";
import { counted, unlessAwkward } from "../collation.ts";
import { joinedType } from "../operators.ts";

/** Text no longer than the first argument, nor than `most`. */
export function within(type: SqlType, most = Infinity): SqlType {
  return type.kind === "text" ? textOf([type], (lengths) => Math.min(most, ...lengths)) : type;
}

/** Text as long as its kind allows. */
export function longest(type: SqlType): SqlType {
  return type.kind === "text" ? textOf([type], (lengths) => Math.max(8000, ...lengths)) : type;
}

/** The type of a length of, or a position in, text of this type. */
export function positionIn(type: SqlType): SqlType {
  return "length" in type && type.length === null ? BIGINT : INT;
}

/** A function whose result may be longer than its type holds. */
function growing(entry: FunctionEntry): FunctionEntry {
  return { ...entry, bind: (call) => uncut(entry.bind(call), call.span) };
}

/** A function that, unlike LEFT or LTRIM, does not convert a number or a date given as its first argument. */
export function textOnly(entry: FunctionEntry): FunctionEntry {
  const bind = (call: Call): Emitted => {
    const first = call.arg(0);
    if (!["text", "binary", "null"].includes(first.type.kind)) invalidType(first, call.name.toUpperCase());
    return entry.bind(call);
  };
  return { ...entry, bind };
}

/** A function whose last argument is a number of characters, which may not be negative. */
function cut(parameters: Parameter[], emit: (...args: string[]) => string): FunctionEntry {
  return custom(parameters.length, parameters.length, (call) => {
    const args = parameters.map((parameter, index) => call.arg(index, parameter));
    const negative = raise(`The length given to ${call.name.toUpperCase()} is negative.`, call.span);
    const sql = once(
      args.map((arg, index) => (index === 0 ? counted(arg) : arg.sql)),
      (...sqls) => choose([[`${sqls.at(-1)} < 0 AND ${sqls[0]} IS NOT NULL`, negative]], emit(...sqls)),
    );
    return { type: within(call.arg(0, "text").type, Math.max(1, Number(args.at(-1)?.literal ?? Infinity))), sql };
  });
}

function concatenate(call: Call): Emitted {
  const parts = call.args.map((_, index) => call.arg(index, "text"));
  const sqls = parts.map(({ sql }, index) => (index === 0 ? `coalesce(${sql}, '')` : sql));
  const [first, ...rest] = parts;
  const pieces = call.name === "concat_ws" && first ? rest.flatMap((part) => [first, part]).slice(1) : parts;
  return uncut({ type: joinedType(pieces), sql: `${call.name}(${sqls.join(", ")})` }, call.span);
}

function byteLength(call: Call): Emitted {
  const value = call.arg(0);
  const { type, sql } = value;
  const bytes = (): string => {
    if (type.kind === "text") return type.national ? counted(value, (x) => `2 * length(${x})`) : `strlen(${sql})`;
    if (type.kind === "binary") return `octet_length(${sql})`;
    if ("bits" in type) return choose([[`${sql} IS NOT NULL`, String(type.bits / 8)]]);
    return unsupported("DATALENGTH of this type", call.span);
  };
  return { type: positionIn(type), sql: stored(bytes(), positionIn(type)) };
}

/** UPPER and LOWER. Windows' table of cases differs from Unicode's on a few letters. */
function recase(emit: (x: string) => string): FunctionEntry {
  return scalar(["text"], within, function (sql) {
    return unlessAwkward({ sql, span: this.span }, "[µıİſςẞ]", "Changing the case of this letter", emit);
  });
}

const QUOTES = ["[]", "''", '""', "()", "<>", "{}", "``"];

function quoteName(call: Call): Emitted {
  const type: SqlType = { kind: "text", length: 258, national: true };
  const mark = call.args.length > 1 ? literalOf(call.arg(1), "A quote character") : "[";
  if (mark.length !== 1) unsupported("A quote that is not one character", call.span);
  const [open, close] = QUOTES.find((pair) => pair.includes(mark)) ?? "";
  if (!open || !close) return { type, sql: stored("NULL", type) };
  const quoted = (x: string): string =>
    `${text(open)} || replace(${x}, ${text(close)}, ${text(close + close)}) || ${text(close)}`;
  return { type, sql: once([call.arg(0, "text").sql], (x) => choose([[`length(${x}) <= 128`, quoted(x)]])) };
}

/** PARSENAME counts the parts of a name from its end. More than four, or an empty last one, make it no name. */
function namePart(this: Call, name: string, position: string): string {
  const part = (x: string): string => {
    const isName = `len(string_split(${x}, '.')) <= 4 AND NOT suffix(${x}, '.')`;
    return choose([[`${isName} AND ${position} BETWEEN 1 AND 4`, `nullif(split_part(${x}, '.', - ${position}), '')`]]);
  };
  return unlessAwkward(
    { sql: name, span: this.span },
    String.raw`[\[\]"]|[^.]{129}`,
    "PARSENAME of a quoted or long part",
    part,
  );
}

const HASHES = new Map([
  ["MD5", "md5"],
  ["SHA", "sha1"],
  ["SHA1", "sha1"],
  ["SHA2_256", "sha256"],
]);

/** A varchar is hashed as UTF-8, and an nvarchar as UTF-16, which DuckDB cannot write. */
function hashBytes(call: Call): Emitted {
  const algorithm = literalOf(call.arg(0), "An algorithm");
  const hash = HASHES.get(algorithm.toUpperCase()) ?? unsupported(`HASHBYTES with ${algorithm}`, call.span);
  const { type, sql } = call.arg(1);
  if (type.kind !== "binary" && (type.kind !== "text" || type.national))
    unsupported("HASHBYTES of anything but varchar or varbinary", call.span);
  return { type: { kind: "binary", length: 8000 }, sql: `unhex(${hash}(${sql}))` };
}

/** T-SQL's functions of text that do not depend on the collation. */
export const stringFunctions: FunctionTable = {
  len: scalar(["text"], positionIn, function (sql) {
    return counted({ sql, span: this.span }, (x) => `length(rtrim(${x}, ' '))`);
  }),
  datalength: custom(1, 1, byteLength),
  upper: recase((x) => `replace(upper(${x}), 'ẞ', 'ß')`),
  lower: recase((x) => `lower(${x})`),
  trim: textOnly(scalar(["text"], within, (x) => `trim(${x}, ' ')`)),
  left: cut(["text", "int"], (x, count) => `left(${x}, ${count})`),
  right: cut(["text", "int"], (x, count) => `right(${x}, ${count})`),
  substring: textOnly(
    cut(["text", "int", "int"], (x, start, count) =>
      choose(
        [
          [`${start} >= 1`, `substring(${x}, ${start}, ${count})`],
          [`${start} + ${count} < 1`, `left(${x}, 0)`],
        ],
        `left(${x}, ${start} + ${count} - 1)`,
      ),
    ),
  ),
  replicate: growing(
    scalar(["text", "int"], longest, (x, count) => choose([[`${count} >= 0`, `repeat(${x}, ${count})`]])),
  ),
  space: scalar(["int"], { kind: "text", length: 8000 }, (count) =>
    choose([[`${count} >= 0`, `repeat(' ', least(${count}, 8000))`]]),
  ),
  reverse: scalar(["text"], within, function (sql) {
    return counted({ sql, span: this.span }, (x) => `array_to_string(list_reverse(string_split(${x}, '')), '')`);
  }),
  stuff: growing(
    scalar(["text", "int", "int", "text"], longest, function (sql, start, count, insert) {
      const inside = `${start} BETWEEN 1 AND ${counted({ sql, span: this.span }, (x) => `length(${x})`)}`;
      const rest = `substring(${sql}, CAST(${start} AS BIGINT) + ${count})`;
      return choose([[`${inside} AND ${count} >= 0`, `concat(left(${sql}, ${start} - 1), ${insert}, ${rest})`]]);
    }),
  ),
  // The first byte of the UTF-8, so 195 for æ.
  ascii: scalar(["text"], INT, (x) => choose([[`${x} <> ''`, `'0x' || left(hex(left(${x}, 1)), 2)`]])),
  unicode: scalar(["text"], INT, function (x) {
    return counted({ sql: `nullif(left(${x}, 1), '')`, span: this.span }, (first) => `unicode(${first})`);
  }),
  char: scalar(["int"], { kind: "text", length: 1 }, function (code) {
    return choose([
      [`${code} BETWEEN 0 AND 127`, `chr(${code})`],
      [`${code} BETWEEN 128 AND 255`, raiseUnsupported("CHAR of a code above 127", this.span)],
    ]);
  }),
  nchar: scalar(["int"], { kind: "text", length: 1, national: true }, function (code) {
    return choose([
      [`${code} BETWEEN 0 AND 55295 OR ${code} BETWEEN 57344 AND 65535`, `chr(${code})`],
      [`${code} BETWEEN 0 AND 1114111`, raiseUnsupported("NCHAR of a surrogate, or beyond U+FFFF,", this.span)],
    ]);
  }),
  concat: custom(2, 254, concatenate),
  concat_ws: custom(3, 254, concatenate),
  quotename: custom(1, 2, quoteName),
  parsename: scalar(["text", "int"], { kind: "text", length: 128, national: true }, namePart),
  hashbytes: custom(2, 2, hashBytes),
};
