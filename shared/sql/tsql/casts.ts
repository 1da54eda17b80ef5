import type { Dialect } from "../dialect.ts";
import { isNumeric, toFloat } from "../emit/number.ts";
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
import { INT, typeName, type SqlType } from "../types.ts";
import { fitMoney, isMoney, readMoney } from "./money.ts";
import { readTime } from "./read-time.ts";
import { exactMoment, fitTime, isDatetime, isTime } from "./times.ts";
import { toText, wholeDigits, type Conversion } from "./to-text.ts";

/** CAST and CONVERT, which raise where a value does not convert, and their TRY forms, which give NULL. */
export const cast: Dialect["cast"] = (value, type, { mode = "cast", style } = {}) => {
  const { span } = value;
  const [from, to] = [typeName(value.type, "tsql"), typeName(type, "tsql")];
  if (value.type.kind === "null") return { type, span, sql: stored("NULL", type) };
  if (from === to) return value;
  const { apply, fallible } =
    conversion(value, type, style) ??
    unsupported(`Converting ${from} to ${to}${style === undefined ? "" : ` in style ${style}`}`, span);
  if (!fallible || mode === "try") return { type, span, sql: apply(value.sql) };
  return {
    type,
    span,
    sql: orRaise(value.sql, apply, (x) => raise(`This ${from} value cannot be converted to ${to}.`, span, x)),
  };
};

function conversion(value: Value, to: SqlType, style: number | undefined): Conversion | undefined {
  const { type: from, span } = value;
  if (to.kind === "text") return toText(value, to, style);
  if (isTime(to) || to.kind === "time") return toTime(value, to, style);
  if (isTime(from) && !isDatetime(from) && isNumeric(to)) impossible(value, to);
  if (style !== undefined) return undefined;
  if (from.kind === "binary" && to.kind === "binary" && (from.length ?? Infinity) <= (to.length ?? Infinity))
    return { apply: (sql) => sql };
  if (from.kind === "text") return fromText(to, span);
  if (isNumeric(from) && to.kind === "boolean") return { apply: (sql) => `(${sql} <> 0)` };
  if ((isNumeric(from) || from.kind === "boolean") && isNumeric(to)) return betweenNumbers(from, to, span);
  return undefined;
}

function impossible({ type, span }: Value, to: SqlType): never {
  return fail(`T-SQL cannot convert ${typeName(type, "tsql")} to ${typeName(to, "tsql")}.`, span);
}

/** Of the date types only `datetime` takes a number, as days since 1900-01-01. */
function toTime(value: Value, to: SqlType, style: number | undefined): Conversion | undefined {
  const { type: from, span } = value;
  if (from.kind === "text") return { apply: (sql) => readTime({ ...value, sql }, to, style), fallible: true };
  const kinds = new Set([from.kind, to.kind]);
  if ((isNumeric(from) && !isDatetime(to)) || (kinds.has("date") && kinds.has("time"))) impossible(value, to);
  const fitted = (moment: (sql: string) => string): Conversion => ({
    apply: (sql) => fitTime(moment(sql), to, span),
    fallible: isDatetime(to),
  });
  if (from.kind === "integer") return fitted((sql) => `DATE '1900-01-01' + ${stored(sql, INT)}`);
  if (isTime(from)) return fitted((sql) => (to.kind === "date" ? sql : exactMoment({ type: from, sql })));
  return from.kind === "time" && to.kind === "time" ? fitted((sql) => `(DATE '1900-01-01' + ${sql})`) : undefined;
}

function fromText(to: SqlType, span: Span): Conversion | undefined {
  if (to.kind === "uuid") return { apply: (sql) => once([sql], (x) => readGuid(x, to)), fallible: true };
  if (isMoney(to)) return { apply: (sql) => once([`trim(${sql}, ' ')`], (x) => readMoney(x, span)), fallible: true };
  const read = textReader(to);
  const unsure = (x: string): [string, string] => [
    String.raw`regexp_matches(${x}, '[^ -~\p{Latin}]|^[+-] |^[+-]?\.$')`,
    raiseUnsupported("Converting text with unusual characters", span, x),
  ];
  return (
    read && { apply: (sql) => once([`trim(${sql}, ' ')`], (x) => choose([...read(x), unsure(x)])), fallible: true }
  );
}

/** Whatever follows a whole GUID is ignored. */
function readGuid(x: string, to: SqlType): string {
  const guid = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";
  return choose([
    [matches(x, `(?is)${guid}.*`), storedOrNull(`left(${x}, 36)`, to)],
    [matches(x, String.raw`(?is)\{${guid}\}.*`), storedOrNull(`substring(${x}, 2, 36)`, to)],
  ]);
}

function betweenNumbers(from: SqlType, to: SqlType, span: Span): Conversion {
  if (to.kind === "float") return { apply: (sql) => toFloat({ type: from, sql }, to) };
  if (isMoney(to))
    return { apply: (sql) => fitMoney(from.kind === "float" ? roundFloat(sql, 4, span) : sql), fallible: true };
  if (isMoney(from) && to.kind === "integer")
    return { apply: (sql) => storedOrNull(`round(${sql})`, to), fallible: true };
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

/** RE2 for a number with no exponent. */
export const DIGITS = String.raw`[+-]?(\d+\.?\d*|\.\d+)`;

function finite(float: string): string {
  return choose([[`isfinite(${float})`, float]]);
}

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
        [matches(x, String.raw`${DIGITS}([eEdD][+-]?\d+)?`), finite(storedOrNull(`translate(${x}, 'dD', 'ee')`, to))],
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
