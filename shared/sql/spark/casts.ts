import type { Dialect } from "../dialect.ts";
import { exactText, isNumeric, toFloat, unscaled } from "../emit/number.ts";
import { isIsoDate } from "../emit/time.ts";
import { choose, matches, once, raiseUnsupported, stored, storedOrNull, text, type Value } from "../emit/value.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import { INT, storageType, TEXT, typeName, type DecimalType, type IntegerType, type SqlType } from "../types.ts";

/** Spark's casts with ANSI off: NULL where text does not parse, and integers that wrap round. */
export const cast: Dialect["cast"] = (value, target, { mode = "cast" } = {}) => {
  const type = target.kind === "text" ? TEXT : target;
  const { span, literal } = value;
  if (mode === "literal" && !isIsoDate(literal?.replace(/[ T]([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,6})?$/, ""))) {
    unsupported("A date or timestamp literal that is not in ISO form", span);
  }
  if (value.type.kind === type.kind && storageType(value.type) === storageType(type)) return { ...value, type };
  const sql = value.type.kind === "null" ? stored("NULL", type) : convert(value, type, mode === "try");
  return {
    type,
    span,
    sql: sql ?? unsupported(`Converting ${typeName(value.type, "spark")} to ${typeName(type, "spark")}`, span),
  };
};

/** Keeps the low bits of a wider integer, as Java does. */
export function wrap(sql: string, type: IntegerType): string {
  const half = 2n ** BigInt(type.bits - 1);
  const wide = type.bits === 64 ? "HUGEINT" : "BIGINT";
  return stored(
    `((${sql} + CAST(${half} AS ${wide})) & CAST(${half * 2n - 1n} AS ${wide})) - CAST(${half} AS ${wide})`,
    type,
  );
}

function convert(value: Value, to: SqlType, strict: boolean): string | undefined {
  const { type: from, sql, span } = value;
  if (from.kind === "text") return fromText(value, to, strict);
  if (to.kind === "text") return toText(value);
  if (isNumeric(from) && isNumeric(to)) return betweenNumbers(value, to, strict);
  if (isNumeric(from) && to.kind === "boolean") return `(${sql} <> 0)`;
  if (from.kind === "boolean" && isNumeric(to)) return storedOrNull(stored(sql, INT), to);
  if ([from, to].every(({ kind }) => kind === "date" || kind === "timestamp")) return stored(sql, to);
  if (from.kind === "timestamp" && !from.variant && to.kind === "integer" && to.bits === 64)
    return `(epoch_us(date_trunc('second', ${sql})) // 1000000)`;
  if (["array", "map", "struct"].includes(from.kind) && from.kind !== to.kind) {
    fail(`Spark cannot convert ${typeName(from, "spark")} to ${typeName(to, "spark")}.`, span);
  }
  return undefined;
}

function betweenNumbers(value: Value, to: SqlType, strict: boolean): string {
  const { type: from, sql } = value;
  if (to.kind === "float") return toFloat(value, to);
  if (to.kind !== "integer")
    return storedOrNull(from.kind === "float" ? `CAST(CAST(${sql} AS DOUBLE) AS VARCHAR)` : sql, to);
  if (from.kind === "integer" && from.bits <= to.bits) return stored(sql, to);
  const whole = from.kind === "integer" ? sql : `trunc(${sql})`;
  if (strict) return storedOrNull(whole, to);
  if (from.kind !== "float") return wrap(`CAST(${whole} AS HUGEINT)`, to);
  const wide: IntegerType = to.bits === 64 ? to : INT;
  const most = 2n ** BigInt(wide.bits - 1) - 1n;
  const saturated = once(
    [whole],
    (x) =>
      `coalesce(${storedOrNull(x, wide)}, ${choose([
        [`isnan(${x})`, "0"],
        [`${x} > 0`, `${most}`],
        [`${x} < 0`, `${-most} - 1`],
      ])})`,
  );
  return to.bits < 32 ? wrap(saturated, to) : stored(saturated, to);
}

function toText(value: Value): string | undefined {
  const { type, sql, span } = value;
  if (type.kind === "decimal" && type.scale > 6) return fineDecimalText(sql, type);
  if (type.kind === "integer" || type.kind === "decimal") return exactText(value);
  if (["boolean", "date", "timestamp"].includes(type.kind)) return stored(sql, TEXT);
  if (type.kind !== "float") return undefined;
  const beyond = (x: string): string => raiseUnsupported("Writing a very large or very small float as text", span, x);
  return once([sql], (x) =>
    choose([[`${x} <> 0 AND (abs(${x}) < 0.001 OR abs(${x}) >= 1e7)`, beyond(x)]], stored(x, TEXT)),
  );
}

/** Java writes a decimal below a millionth with an exponent, so a zero of scale 8 is `0E-8`. */
function fineDecimalText(sql: string, type: DecimalType): string {
  return once([sql], (x) => {
    const digits = `CAST(abs(${unscaled({ sql: x, type })}) AS VARCHAR)`;
    const mantissa = `rtrim(left(${digits}, 1) || '.' || substring(${digits}, 2), '.')`;
    const scientific = `${choose([[`${x} < 0`, "'-'"]], "''")} || ${mantissa} || 'E' || (length(${digits}) - ${type.scale + 1})`;
    return choose([[`length(${digits}) <= ${type.scale - 6}`, scientific]], exactText({ sql: x, type }));
  });
}

const NUMBER = String.raw`[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?`;

function fromText({ sql, span, literal }: Value, to: SqlType, strict: boolean): string | undefined {
  if (to.kind === "date" || to.kind === "timestamp") {
    if (isIsoDate(literal)) return stored(sql, to);
    if (/^\s*(epoch|now|today|yesterday|tomorrow)\b/i.test(literal ?? "")) unsupported(`The date '${literal}'`, span);
  }
  const read = textReader(to, strict, span);
  return read && once([`regexp_replace(${sql}, '^[\\x00-\\x20]+|[\\x00-\\x20]+$', '', 'g')`], read);
}

function textReader(to: SqlType, strict: boolean, span: Span): ((trimmed: string) => string) | undefined {
  switch (to.kind) {
    case "integer":
      return (x) =>
        choose([
          [
            matches(x, strict ? String.raw`[+-]?\d+` : String.raw`[+-]?(\d+|\d*\.\d*)`),
            storedOrNull(`regexp_replace(${x}, '^([+-]?)(\\d*).*', '\\10\\2')`, to),
          ],
        ]);
    case "decimal":
      return (x) =>
        choose([
          [matches(x, NUMBER), storedOrNull(x, to)],
          [`regexp_matches(${x}, '[^\\PN0-9]')`, raiseUnsupported("Reading digits other than 0 to 9", span, x)],
        ]);
    case "float":
      return (x) =>
        choose([
          [matches(x, `${NUMBER}[dDfF]?`), storedOrNull(`rtrim(${x}, 'dDfF')`, to)],
          [matches(x, "(?i)[+-]?inf(inity)?|nan"), storedOrNull(x, to)],
          [matches(x, "(?i)[+-]?0x.*p.*|[+-]nan"), raiseUnsupported("Reading this form of number", span, x)],
        ]);
    case "boolean":
      return (x) =>
        choose([
          [matches(x, "(?i)t|true|y|yes|1"), "true"],
          [matches(x, "(?i)f|false|n|no|0"), "false"],
        ]);
    case "date":
    case "timestamp":
      return (x) => readTime(x, to, span);
    default:
      return undefined;
  }
}

function readTime(x: string, to: SqlType, span: Span): string {
  const day = String.raw`\d{4}-\d\d?-\d\d?`;
  const clock = String.raw`([01]?\d|2[0-3]):[0-5]?\d`;
  const isDate = to.kind === "date";
  const whole = isDate ? `(?s)${day}([ T].*)?` : String.raw`${day}([ T]${clock}(:[0-5]?\d(\.\d{1,6})?Z?)?)?`;
  const unsure = isDate
    ? String.raw`(?s)([+-]\d{4,7}|\d{5,7})(-.*)?`
    : String.raw`(?s)([+-]\d{4,6}|\d{5,6})(-.*)?|${day}[ T].*|T\d.*|\d\d?:.*`;
  return choose([
    [
      matches(x, whole),
      storedOrNull(
        isDate
          ? `regexp_extract(${x}, ${text(day)})`
          : `regexp_replace(rtrim(${x}, 'Z'), '([ T]\\d+:\\d+)$', '\\1:00')`,
        to,
      ),
    ],
    [matches(x, String.raw`\d{4}`), storedOrNull(`${x} || '-01-01'`, to)],
    [matches(x, String.raw`\d{4}-\d\d?`), storedOrNull(`${x} || '-01'`, to)],
    [matches(x, unsure), raiseUnsupported("Reading this form of date or time", span, x)],
  ]);
}
