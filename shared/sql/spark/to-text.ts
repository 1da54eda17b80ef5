import { exactText, unscaled } from "../emit/number.ts";
import { choose, once, raiseUnsupported, stored, type Value } from "../emit/value.ts";
import { TEXT, type DecimalType } from "../types.ts";

/** A value as Spark writes it. `strict` is for `try_cast`, which never gives a decimal an exponent. */
export function toText(value: Value, strict: boolean): string | undefined {
  const { type, sql } = value;
  switch (type.kind) {
    case "decimal":
      return type.scale > 6 && !strict ? fineDecimalText(sql, type) : exactText(value);
    case "integer":
    case "boolean":
      return stored(sql, TEXT);
    case "float":
      return floatText(value, type.bits);
    case "date":
    case "timestamp":
      return timeText(value);
    case "binary":
      return `decode(${sql})`;
    default:
      return undefined;
  }
}

function scientific(x: string, digits: string, exponent: string, leastFraction: string): string {
  const fraction = choose([[`length(${digits}) > 1`, `'.' || substring(${digits}, 2)`]], `'${leastFraction}'`);
  return `${choose([[`${x} < 0`, "'-'"]], "''")} || left(${digits}, 1) || ${fraction} || 'E' || (${exponent})`;
}

/** Java writes a decimal below a millionth with an exponent, so a zero of scale 8 is `0E-8`. */
function fineDecimalText(sql: string, type: DecimalType): string {
  return once([sql], (x) => {
    const digits = `CAST(abs(${unscaled({ sql: x, type })}) AS VARCHAR)`;
    const small = scientific(x, digits, `length(${digits}) - ${type.scale + 1}`, "");
    return choose([[`length(${digits}) <= ${type.scale - 6}`, small]], exactText({ sql: x, type }));
  });
}

/**
 * Java 17 sometimes writes more digits than the shortest that Java 19 and DuckDB write: for numbers past those that
 * a float holds every integer of, and for tiny ones that need nearly all their digits. Those are refused.
 */
export const SAME_IN_EVERY_JAVA = {
  32: { below: 2 ** 24, tinyBelow: 1e-7, least: 1e-37, tinyDigits: 6 },
  64: { below: 2 ** 53, tinyBelow: 1e-7, least: 1e-307, tinyDigits: 15 },
};

/** A float as the double that has its shortest digits. DuckDB's own text for a float is at times too long. */
function shortestDigits(sql: string): string {
  return once([sql], (x) => {
    const rounded = (digits: number): string => `printf('%.${digits}g', CAST(${x} AS DOUBLE))`;
    const readsBack = (digits: number): [string, string] => [
      `TRY_CAST(${rounded(digits)} AS FLOAT) = ${x}`,
      rounded(digits),
    ];
    return `CAST(${choose([6, 7, 8].map(readsBack), rounded(9))} AS DOUBLE)`;
  });
}

/** Java writes a float with an exponent unless it is from a thousandth up to ten million. */
function floatText({ sql, span }: Value, bits: 32 | 64): string {
  const { below, tinyBelow, least, tinyDigits } = SAME_IN_EVERY_JAVA[bits];
  return once([bits === 32 ? shortestDigits(sql) : sql], (x) => {
    const shortest = stored(`abs(${x})`, TEXT);
    const digits = `trim(regexp_replace(${shortest}, 'e.*|\\.', '', 'g'), '0')`;
    const exponent = choose(
      [
        [`contains(${shortest}, 'e')`, `CAST(split_part(${shortest}, 'e', 2) AS INTEGER)`],
        [`abs(${x}) < 1`, `1 - length(regexp_extract(${shortest}, '^0\\.0*'))`],
      ],
      `instr(${shortest}, '.') - 2`,
    );
    const tiny = `abs(${x}) < ${tinyBelow.toExponential()} AND length(${digits}) > ${tinyDigits}`;
    const unsure = `abs(${x}) > ${below} OR abs(${x}) < ${least} OR ${tiny}`;
    return choose(
      [
        [`${x} = 0 OR (abs(${x}) >= 1e-3 AND abs(${x}) < 1e7)`, stored(x, TEXT)],
        [`isnan(${x})`, "'NaN'"],
        [`isinf(${x})`, choose([[`${x} < 0`, "'-Infinity'"]], "'Infinity'")],
        [unsure, raiseUnsupported("Writing a float as text, where the digits depend on Java's version,", span, x)],
      ],
      scientific(x, digits, exponent, ".0"),
    );
  });
}

/** A year past 9999 takes a plus sign. */
function timeText({ sql, span }: Value): string {
  return once([sql], (x) =>
    choose(
      [
        [`${x} >= DATE '10000-01-01'`, `'+' || ${stored(x, TEXT)}`],
        [`${x} < DATE '0001-01-01'`, raiseUnsupported("Writing a date before the year 1 as text", span)],
      ],
      stored(x, TEXT),
    ),
  );
}
