import type { Emitted } from "../dialect.ts";
import { MOST_DIGITS, toFloat, unscaled, type Exact } from "../emit/number.ts";
import { choose, once, stored, storedOrNull, text, type Value } from "../emit/value.ts";
import { unsupported } from "../failure.ts";
import { decimal, type DecimalType, type SqlType } from "../types.ts";
import { wrap } from "./casts.ts";

/** Which way a number goes. Of the two that go to the nearest, one takes a half away from zero, and one to even. */
export type Rounding = "halfUp" | "halfEven" | "ceil" | "floor";

const MOST_PLACES = 18;

/** Whether a number lies halfway between two roundings, of which the one nearer zero is even. */
function isHalfAboveEven(x: Exact, places: number): string {
  const step = 10n ** BigInt(x.type.scale - places);
  return `abs(${unscaled(x)}) % CAST('${2n * step}' AS HUGEINT) = CAST('${step / 2n}' AS HUGEINT)`;
}

function roundExact({ sql, type }: Exact, places: number, rounding: Rounding): string {
  if (places >= type.scale) return sql;
  if (rounding === "halfUp") return `round(${sql}, ${places})`;
  const wide = decimal(MOST_DIGITS, Math.max(0, places));
  return once([stored(sql, decimal(MOST_DIGITS, type.scale))], (x) => {
    const inward = stored(`trunc(${x}, ${places})`, wide);
    if (rounding === "halfEven") {
      const isHalf = isHalfAboveEven({ sql: x, type: decimal(MOST_DIGITS, type.scale) }, places);
      return choose([[isHalf, inward]], stored(`round(${x}, ${places})`, wide));
    }
    const [beyond, sign] = rounding === "ceil" ? [">", "+"] : ["<", "-"];
    return choose([[`${x} ${beyond} ${inward}`, `${inward} ${sign} ${stored(text(`1e${-places}`), wide)}`]], inward);
  });
}

/** Spark rounds the shortest decimal that prints as the float, so 1.005 rounds up. */
function roundFloat(x: string, type: SqlType, places: number, rounding: Rounding): string {
  const printed = (sql: string, to: DecimalType): Exact => ({
    type: to,
    sql: storedOrNull(`CAST(CAST(${sql} AS DOUBLE) AS VARCHAR)`, to),
  });
  const kept = printed(places < 0 ? `trunc(${x})` : x, decimal(MOST_DIGITS, Math.max(0, places)));
  const halfUp = `coalesce(${toFloat({ ...kept, sql: roundExact(kept, places, "halfUp") }, type)}, ${x})`;
  if (rounding === "halfUp") return halfUp;
  const finer = printed(x, decimal(MOST_DIGITS, Math.max(0, places + 1)));
  const isHalf = `${toFloat(finer)} = ${x} AND ${isHalfAboveEven(finer, places)}`;
  return choose([[isHalf, toFloat({ ...finer, sql: `trunc(${finer.sql}, ${places})` }, type)]], halfUp);
}

/** Rounds a number to so many places, giving Spark's type for the result. A float goes only to the nearest. */
export function roundNumber({ type, sql, span }: Value, places: number, rounding: Rounding): Emitted {
  if (Math.abs(places) > MOST_PLACES) unsupported(`Rounding to more than ${MOST_PLACES} digits`, span);
  if (type.kind === "integer") {
    if (places >= 0) return { type, sql };
    const exact = decimal(MOST_DIGITS, 0);
    return {
      type,
      sql: wrap(`CAST(${roundExact({ sql: stored(sql, exact), type: exact }, places, rounding)} AS HUGEINT)`, type),
    };
  }
  if (type.kind !== "decimal") return { type, sql: once([sql], (x) => roundFloat(x, type, places, rounding)) };
  const scale = Math.max(0, Math.min(type.scale, places));
  const result = decimal(Math.min(MOST_DIGITS, Math.max(type.precision - type.scale + 1, 1 - places) + scale), scale);
  // DuckDB keeps the precision when it rounds, so a carry needs room first.
  const roomy = decimal(Math.min(MOST_DIGITS, type.precision + 1), type.scale);
  return { type: result, sql: stored(roundExact({ sql: stored(sql, roomy), type: roomy }, places, rounding), result) };
}
