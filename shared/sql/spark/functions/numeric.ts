import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { custom, scalar, unify } from "../../emit/entries.ts";
import { MOST_DIGITS, toFloat } from "../../emit/number.ts";
import { choose, integerOf, once, stored, storedOrNull } from "../../emit/value.ts";
import { unsupported } from "../../failure.ts";
import { BIGINT, BOOLEAN, decimal, DOUBLE } from "../../types.ts";
import { cast } from "../casts.ts";
import { operate } from "../operators.ts";

function round(call: Call): Emitted {
  const { type, sql } = call.arg(0, "number");
  const digits = call.args.length > 1 ? integerOf(call.arg(1), "A number of digits") : 0;
  if (Math.abs(digits) > 18) unsupported("Rounding to more than 18 digits", call.span);
  if (type.kind === "integer") return { type, sql: stored(`round(${sql}, ${digits})`, type) };
  if (type.kind === "decimal") {
    const scale = Math.max(0, Math.min(type.scale, digits));
    const result = decimal(Math.min(MOST_DIGITS, Math.max(type.precision - type.scale + 1, 1 - digits) + scale), scale);
    return { type: result, sql: stored(`round(${sql}, ${digits})`, result) };
  }
  if (digits < 0) unsupported("Rounding a float to tens or more", call.span);
  // Spark rounds the shortest decimal that prints as the float, so 1.005 rounds up.
  const exact = decimal(MOST_DIGITS, digits);
  return {
    type,
    sql: once(
      [sql],
      (x) =>
        `coalesce(${toFloat({ type: exact, sql: storedOrNull(`CAST(CAST(${x} AS DOUBLE) AS VARCHAR)`, exact) }, type)}, ${x})`,
    ),
  };
}

function toWhole(name: "floor" | "ceil"): FunctionEntry {
  return custom(1, 1, (call) => {
    const value = call.arg(0, "number");
    const { type } = value;
    if (type.kind === "integer") return cast(value, BIGINT);
    if (type.kind !== "decimal") return cast({ ...value, literal: undefined, sql: `${name}(${value.sql})` }, BIGINT);
    const result = type.scale === 0 ? type : decimal(Math.min(MOST_DIGITS, type.precision - type.scale + 1), 0);
    return { type: result, sql: stored(`${name}(${value.sql})`, result) };
  });
}

function positiveRemainder(call: Call): Emitted {
  const { type, sqls } = unify(call.args, call.dialect, call.span);
  if (type.kind !== "integer") unsupported("pmod of anything but integers", call.span);
  const remainder = (x: string, y: string): string =>
    choose(
      [
        [`${y} = 0`, "NULL"],
        [`${x} % ${y} < 0`, `(${x} % ${y} + ${y}) % ${y}`],
      ],
      `${x} % ${y}`,
    );
  return { type, sql: once(sqls, remainder) };
}

function logarithm(name: string): FunctionEntry {
  return scalar(["double"], DOUBLE, (x) => choose([[`${x} > 0`, `${name}(${x})`]]));
}

/** Spark's functions of numbers. */
export const numericFunctions: FunctionTable = {
  abs: scalar(
    ["number"],
    (type) => type,
    (x) => `abs(${x})`,
  ),
  round: custom(1, 2, round),
  floor: toWhole("floor"),
  "ceil ceiling": toWhole("ceil"),
  "sign signum": scalar(["double"], DOUBLE, (x) => choose([[`isnan(${x})`, x]], `sign(${x})`)),
  sqrt: scalar(["double"], DOUBLE, (x) => choose([[`${x} < 0`, "CAST('nan' AS DOUBLE)"]], `sqrt(${x})`)),
  "pow power": scalar(["double", "double"], DOUBLE, (x, y) => `pow(${x}, ${y})`),
  exp: scalar(["double"], DOUBLE, (x) => `exp(${x})`),
  "ln log": logarithm("ln"),
  log10: logarithm("log10"),
  isnan: scalar(["double"], BOOLEAN, (x) => `coalesce(isnan(${x}), false)`),
  mod: custom(2, 2, (call) => operate("%", call.arg(0), call.arg(1), call.span)),
  pmod: custom(2, 2, positiveRemainder),
  try_divide: custom(2, 2, (call) => operate("/", call.arg(0), call.arg(1), call.span)),
};
