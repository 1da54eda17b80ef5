import type { Dialect } from "../dialect.ts";
import { exactText, isNumeric, toFloat } from "../emit/number.ts";
import {
  choose,
  matches,
  once,
  orRaise,
  raise,
  raiseUnsupported,
  stored,
  storedOrNull,
  type Value,
} from "../emit/value.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import { INT, TEXT, typeName, type SqlType, type TextType } from "../types.ts";
import { fitTime, readTime, writeTime } from "./times.ts";

/** A conversion that gives NULL where the engine raises, and whether it ever does. */
type Conversion = { apply: (sql: string) => string; fallible?: boolean };

/** CAST and CONVERT, which raise where a value does not convert, and their TRY forms, which give NULL. */
export const cast: Dialect["cast"] = (value, type, { mode = "cast", style } = {}) => {
  const { span } = value;
  const [from, to] = [typeName(value.type, "tsql"), typeName(type, "tsql")];
  if (value.type.kind === "null") return { type, span, sql: stored("NULL", type) };
  if (from === to) return value;
  if (style !== undefined && ![value.type, type].some(isTime))
    unsupported(`CONVERT from ${from} to ${to} with a style`, span);
  const { apply, fallible } = conversion(value, type, style) ?? unsupported(`Converting ${from} to ${to}`, span);
  if (!fallible || mode === "try") return { type, span, sql: apply(value.sql) };
  return {
    type,
    span,
    sql: orRaise(value.sql, apply, (x) => raise(`This ${from} value cannot be converted to ${to}.`, span, x)),
  };
};

/** Whether a type is a date or a timestamp. */
export function isTime({ kind }: SqlType): boolean {
  return kind === "date" || kind === "timestamp";
}

function conversion(value: Value, to: SqlType, style: number | undefined): Conversion | undefined {
  const { type: from, span } = value;
  if (to.kind === "text") return toText(value, to, style);
  if (from.kind === "text") {
    if (isTime(to)) return { apply: (sql) => readTime({ ...value, sql }, to, style), fallible: true };
    const read = textReader(to);
    const unsure = (x: string): [string, string] => [
      `regexp_matches(${x}, '[^ -~]|^[+-] |^[+-]?\\.$')`,
      raiseUnsupported("Converting text with unusual characters", span, x),
    ];
    return (
      read && { apply: (sql) => once([`trim(${sql}, ' ')`], (x) => choose([...read(x), unsure(x)])), fallible: true }
    );
  }
  if (isTime(from) && isTime(to)) return { apply: (sql) => fitTime(sql, to, span) };
  if (from.kind === "integer" && to.kind === "timestamp" && to.variant)
    return { apply: (sql) => fitTime(`DATE '1900-01-01' + ${stored(sql, INT)}`, to, span) };
  if (isNumeric(from) && to.kind === "boolean") return { apply: (sql) => `(${sql} <> 0)` };
  if ((isNumeric(from) || from.kind === "boolean") && isNumeric(to)) return betweenNumbers(from, to, span);
  if (
    [from, to].some(isNumeric) &&
    [from, to].some((type) => type.kind === "date" || (type.kind === "timestamp" && !type.variant))
  ) {
    fail(`T-SQL cannot convert ${typeName(from, "tsql")} to ${typeName(to, "tsql")}.`, span);
  }
  return undefined;
}

function wholeDigits(type: SqlType): number {
  if (type.kind === "decimal") return type.precision - type.scale;
  if (type.kind === "integer") return { 8: 3, 16: 5, 32: 10, 64: 19 }[type.bits];
  return type.kind === "boolean" ? 1 : Infinity;
}

function betweenNumbers(from: SqlType, to: SqlType, span: Span): Conversion {
  if (to.kind === "float") return { apply: (sql) => toFloat({ type: from, sql }, to) };
  if (to.kind === "decimal" && from.kind === "float")
    return { apply: (sql) => storedOrNull(roundFloat(sql, to.scale, span), to), fallible: true };
  const truncates = to.kind === "integer" && (from.kind === "decimal" || from.kind === "float");
  const rounds = from.kind === "decimal" && to.kind === "decimal" && from.scale > to.scale;
  const fallible = truncates || wholeDigits(from) + (rounds ? 1 : 0) > wholeDigits(to);
  return { apply: (sql) => storedOrNull(truncates ? `trunc(${sql})` : sql, to), fallible };
}

/** Rounds a float, refusing one so near a tie that the answer depends on the engine's arithmetic. */
export function roundFloat(sql: string, digits: number, span: Span): string {
  return once([`CAST(${sql} AS DOUBLE)`], (x) => {
    const nearTie = `abs(abs(${x} * 1e${digits} % 1) - 0.5) < 1e-9 AND ${x} * ${2 ** (digits + 1)} % 1 <> 0`;
    return choose(
      [[nearTie, raiseUnsupported("Rounding a float that is all but halfway", span, x)]],
      `round(${x}, ${digits})`,
    );
  });
}

const DIGITS = String.raw`[+-]?(\d+\.?\d*|\.\d+)`;

function textReader(to: SqlType): ((trimmed: string) => [string, string][]) | undefined {
  switch (to.kind) {
    case "integer":
      return (x) => [
        [matches(x, "[+-]?"), stored("0", to)],
        [matches(x, String.raw`[+-]?\d+`), storedOrNull(x, to)],
      ];
    case "decimal":
      return (x) => [[matches(x, DIGITS), storedOrNull(x, to)]];
    case "float":
      return (x) => [
        [`${x} = ''`, stored("0", to)],
        [matches(x, String.raw`${DIGITS}([eEdD][+-]?\d+)?`), storedOrNull(`translate(${x}, 'dD', 'ee')`, to)],
      ];
    case "boolean":
      return (x) => [
        [matches(x, "(?i)false|[+-]?0*"), "false"],
        [matches(x, String.raw`(?i)true|[+-]?\d+`), "true"],
      ];
    default:
      return undefined;
  }
}

function toText(value: Value, to: TextType, style: number | undefined): Conversion | undefined {
  const { type: from } = value;
  const { length } = to;
  const size = to.national ? "length" : "strlen";
  const pad = (sql: string): string =>
    to.fixed ? once([sql], (x) => `(${x} || repeat(' ', ${length} - ${size}(${x})))`) : sql;
  if (from.kind === "text") {
    const fits =
      length === null || (from.length !== null && from.length * (from.national && !to.national ? 3 : 1) <= length);
    if (fits) return { apply: pad };
    return { apply: (sql) => pad(to.national ? `left(${sql}, ${length})` : firstBytes(sql, length)) };
  }
  if (isTime(from)) return { apply: (sql) => pad(`left(${writeTime({ ...value, sql }, style)}, ${length ?? 30})`) };
  if (from.kind === "boolean") return { apply: (sql) => pad(stored(stored(sql, INT), TEXT)) };
  if (from.kind !== "integer" && from.kind !== "decimal") return undefined;
  const write = (sql: string): string => exactText({ type: from, sql });
  if (length === null || length >= (from.kind === "decimal" ? from.precision + 3 : wholeDigits(from) + 1))
    return { apply: (sql) => pad(write(sql)) };
  const starred = from.kind === "integer" && from.bits < 64 && !to.national;
  return {
    apply: (sql) => pad(once([write(sql)], (x) => choose([[`length(${x}) > ${length}`, starred ? "'*'" : "NULL"]], x))),
    fallible: !starred,
  };
}

/** A varchar's length counts UTF-8 bytes, and a cut never splits a character. */
function firstBytes(sql: string, bytes: number): string {
  return once([sql], (x) => {
    const characters = `len(list_filter(range(1, ${bytes + 1}), lambda taken: strlen(left(${x}, taken)) <= ${bytes}))`;
    return choose([[`strlen(left(${x}, ${bytes})) <= ${bytes}`, `left(${x}, ${bytes})`]], `left(${x}, ${characters})`);
  });
}
