import { exactText } from "../emit/number.ts";
import { choose, once, raiseUnsupported, stored, type Value } from "../emit/value.ts";
import { DOUBLE, INT, TEXT, type SqlType, type TextType } from "../types.ts";
import { counted } from "./collation.ts";
import { isMoney, writeMoney } from "./money.ts";
import { writeTime } from "./write-time.ts";

/** A conversion that gives NULL where the engine raises, and whether it ever does. */
export type Conversion = { apply: (sql: string) => string; fallible?: boolean };

/** The most digits that a number of this type has before the point. */
export function wholeDigits(type: SqlType): number {
  if (type.kind === "decimal") return type.precision - type.scale;
  if (type.kind === "integer") return { 8: 3, 16: 5, 32: 10, 64: 19 }[type.bits];
  return type.kind === "boolean" ? 1 : Infinity;
}

/** Converts to `char`, `varchar` and their Unicode forms. A `char` is padded with spaces. */
export function toText(value: Value, to: TextType, style: number | undefined): Conversion | undefined {
  const conversion = toVaryingText(value, to, style);
  if (!conversion || !to.fixed) return conversion;
  const pad = (x: string): string => `(${x} || repeat(' ', ${to.length} - ${to.national ? "length" : "strlen"}(${x})))`;
  return { ...conversion, apply: (sql) => once([conversion.apply(sql)], pad) };
}

function toVaryingText(value: Value, to: TextType, style: number | undefined): Conversion | undefined {
  const { type: from } = value;
  const { length } = to;
  const cut = (sql: string, most = length): string => (most === null ? sql : `left(${sql}, ${most})`);
  /** A number is never cut: one that does not fit fails, or becomes `tooLong`. */
  const whole = (write: (sql: string) => string, longest: number, tooLong = "NULL"): Conversion => {
    if (length === null || length >= longest) return { apply: write };
    const apply = (sql: string): string =>
      once([write(sql)], (x) => choose([[`length(${x}) > ${length}`, tooLong]], x));
    return { apply, fallible: tooLong === "NULL" };
  };
  switch (from.kind) {
    case "text":
      return style ? undefined : { apply: (sql) => cutText({ ...value, sql }, from, to) };
    case "date":
    case "time":
    case "timestamp":
      return { apply: (sql) => cut(writeTime({ ...value, sql }, style)) };
    case "boolean":
      return { apply: (sql) => stored(stored(sql, INT), TEXT) };
    case "integer":
      return whole((sql) => stored(sql, TEXT), wholeDigits(from) + 1, from.bits < 64 && !to.national ? "'*'" : "NULL");
    case "decimal":
      if (isMoney(from)) return whole((sql) => writeMoney(sql, style), "-922,337,203,685,477.5808".length);
      return whole((sql) => exactText({ type: from, sql }), from.precision + 3);
    case "float":
      return style ? undefined : whole((sql) => floatText({ ...value, sql }), "-1.23457e+100".length);
    case "uuid":
      return whole((sql) => `upper(${stored(sql, TEXT)})`, 36);
    case "binary":
      if (style !== 1 && style !== 2) return undefined;
      // Only whole bytes are written.
      return { apply: (sql) => cut(`('${style === 1 ? "0x" : ""}' || hex(${sql}))`, length && length - (length % 2)) };
    default:
      return undefined;
  }
}

/** At most six digits, and an exponent of three. Which way a tie goes is not documented. */
function floatText({ sql, span }: Value): string {
  return once([stored(sql, DOUBLE)], (x) => {
    const unsure = String.raw`regexp_matches(printf('%.14e', ${x}), '\.\d{5}50{8}e|^-0')`;
    return choose(
      [[unsure, raiseUnsupported("Writing a float that is halfway at six digits, or is minus zero,", span, x)]],
      String.raw`regexp_replace(printf('%g', ${x}), 'e([+-])(\d\d)$', 'e\10\2')`,
    );
  });
}

function cutText(value: Value, from: TextType, { length, national }: TextType): string {
  const bytesEach = from.national && !national ? 3 : 1;
  if (length === null || (from.length !== null && from.length * bytesEach <= length)) return value.sql;
  return national ? counted(value, (x) => `left(${x}, ${length})`) : firstBytes(value.sql, length);
}

/** A varchar's length counts UTF-8 bytes, and a cut never splits a character. */
function firstBytes(sql: string, bytes: number): string {
  return once([sql], (x) => {
    const characters = `len(list_filter(range(1, ${bytes + 1}), lambda taken: strlen(left(${x}, taken)) <= ${bytes}))`;
    return choose([[`strlen(left(${x}, ${bytes})) <= ${bytes}`, `left(${x}, ${bytes})`]], `left(${x}, ${characters})`);
  });
}
