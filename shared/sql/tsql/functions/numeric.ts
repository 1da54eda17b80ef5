import type { Call, Emitted, FunctionEntry, FunctionTable, Parameter } from "../../dialect.ts";
import { custom, scalar } from "../../emit/entries.ts";
import { MOST_DIGITS } from "../../emit/number.ts";
import { choose, integerOf, once, raise, raiseUnsupported, stored } from "../../emit/value.ts";
import { unsupported, type Span } from "../../failure.ts";
import { decimal, DOUBLE, INT, type SqlType } from "../../types.ts";
import { cast, roundFloat } from "../casts.ts";
import { isMoney } from "../money.ts";
import { checked } from "../operators.ts";

/** Small integers come back as int, and real as float. */
function promoted(type: SqlType): SqlType {
  if (type.kind === "float") return DOUBLE;
  return type.kind === "integer" && type.bits < 32 ? INT : type;
}

/** 6.6 is held as 6.5999…, and whether cutting that gives 6.6 or 6.5 depends on the engine's arithmetic. */
function truncateFloat(sql: string, digits: number, span: Span): string {
  return once([stored(sql, DOUBLE)], (x) => {
    const scaled = `(${x} * 1e${digits})`;
    const isExact = `${x} * ${2 ** digits} % 1 = 0`;
    const isNearCut = digits > 0 ? `abs(${scaled} - round(${scaled})) < 1e-12 * abs(${scaled})` : "false";
    return choose(
      [
        [isExact, x],
        [isNearCut, raiseUnsupported("Truncating a float that all but ends at that digit", span, x)],
      ],
      `trunc(${scaled}) / 1e${digits} + 0`,
    );
  });
}

function round(call: Call): Emitted {
  const value = call.arg(0, "number");
  const type = promoted(value.type);
  const digits = integerOf(call.arg(1), "A number of digits");
  const truncates = call.args.length > 2 && integerOf(call.arg(2), "The third argument of ROUND") !== 0;
  if (Math.abs(digits) > 18 || (type.kind === "float" && digits < 0))
    unsupported("ROUND with these arguments", call.span);
  if (type.kind === "float")
    return { type, sql: (truncates ? truncateFloat : roundFloat)(value.sql, digits, call.span) };
  const wide = stored(value.sql, decimal(MOST_DIGITS, type.kind === "decimal" ? type.scale : 0));
  return { type, sql: checked(`${truncates ? "trunc" : "round"}(${wide}, ${digits})`, type, call.span) };
}

function toWhole(name: string): FunctionEntry {
  return custom(1, 1, (call) => {
    const { type: from, sql } = call.arg(0, "number");
    const type = from.kind === "decimal" && !isMoney(from) ? decimal(from.precision, 0) : promoted(from);
    return { type, sql: stored(from.kind === "integer" ? sql : `${name}(${sql})`, type) };
  });
}

/** A function of floats, which raises where `isOutside` its domain, and where the result overflows. */
function partial(
  most: number,
  isOutside: (...args: string[]) => string,
  emit: (...args: string[]) => string,
  least = most,
): FunctionEntry {
  const parameters = Array.from({ length: most }, (): Parameter => "double");
  return scalar(
    parameters,
    DOUBLE,
    function (...args) {
      const failure = raise(
        `${this.name.toUpperCase()} is not defined for this number, or overflows.`,
        this.span,
        args[0],
      );
      return choose([[isOutside(...args), failure]], emit(...args));
    },
    most - least,
  );
}

const floatPower = partial(
  2,
  (x, y) => `(${x} = 0 AND ${y} < 0) OR NOT isfinite(pow(${x}, ${y}))`,
  (x, y) => `pow(${x}, ${y})`,
);

/** POWER works in floats, and returns the type of its base: POWER(2, -1) is 0, and POWER(2.0, 0.5) is 1.4. */
function power(call: Call): Emitted {
  const base = call.arg(0, "number").type;
  const type = base.kind === "decimal" && !isMoney(base) ? decimal(MOST_DIGITS, base.scale) : promoted(base);
  const result = floatPower.bind(call);
  if (type.kind === "float") return result;
  const refusal = raiseUnsupported("An exact POWER of more than 15 digits", call.span);
  const limit = type.kind === "integer" && type.bits === 32 ? undefined : 15 - ("scale" in type ? type.scale : 0);
  const sql =
    limit === undefined ? result.sql : once([result.sql], (x) => choose([[`abs(${x}) >= 1e${limit}`, refusal]], x));
  return cast({ type: DOUBLE, sql, span: call.span }, type);
}

/** DEGREES and RADIANS return the type that they are given, by a rounding that is not documented. */
const angle = custom(1, 1, (call) => {
  const { type, sql } = call.arg(0, "number");
  if (type.kind !== "float") unsupported(`${call.name.toUpperCase()} of anything but a float`, call.span);
  return { type: DOUBLE, sql: `${call.name}(${stored(sql, DOUBLE)})` };
});

/** T-SQL's functions of numbers. */
export const numericFunctions: FunctionTable = {
  abs: custom(1, 1, (call) => {
    const value = call.arg(0, "number");
    const type = promoted(value.type);
    return { type, sql: `abs(${stored(value.sql, type)})` };
  }),
  sign: scalar(["number"], promoted, (x) => `sign(${x})`),
  round: custom(2, 3, round),
  floor: toWhole("floor"),
  ceiling: toWhole("ceil"),
  power: custom(2, 2, power),
  sqrt: partial(
    1,
    (x) => `${x} < 0`,
    (x) => `sqrt(${x})`,
  ),
  square: partial(
    1,
    (x) => `isinf(${x} * ${x})`,
    (x) => `${x} * ${x}`,
  ),
  exp: partial(
    1,
    (x) => `isinf(exp(${x}))`,
    (x) => `exp(${x})`,
  ),
  log: partial(
    2,
    (x, base) => (base ? `${x} <= 0 OR ${base} <= 0 OR ${base} = 1` : `${x} <= 0`),
    (x, base) => (base ? `ln(${x}) / ln(${base})` : `ln(${x})`),
    1,
  ),
  log10: partial(
    1,
    (x) => `${x} <= 0`,
    (x) => `log10(${x})`,
  ),
  pi: scalar([], DOUBLE, () => "pi()"),
  "sin cos tan atan": scalar(["double"], DOUBLE, function (x) {
    return `${this.name}(${x})`;
  }),
  asin: partial(
    1,
    (x) => `abs(${x}) > 1`,
    (x) => `asin(${x})`,
  ),
  acos: partial(
    1,
    (x) => `abs(${x}) > 1`,
    (x) => `acos(${x})`,
  ),
  atn2: partial(
    2,
    (y, x) => `${y} = 0 AND ${x} = 0`,
    (y, x) => `atan2(${y}, ${x})`,
  ),
  "degrees radians": angle,
};
