import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { custom, scalar, unify } from "../../emit/entries.ts";
import { asDecimal, isNumeric, MOST_DIGITS } from "../../emit/number.ts";
import { choose, integerOf, once, stored, storedOrNull } from "../../emit/value.ts";
import { unsupported } from "../../failure.ts";
import { BIGINT, BOOLEAN, decimal, DOUBLE, INT, typeName, type IntegerType } from "../../types.ts";
import { within34Digits } from "../arithmetic.ts";
import { cast, wrap } from "../casts.ts";
import { BIGINT_DIGITS } from "../coercion.ts";
import { operate } from "../operators.ts";
import { roundNumber, type Rounding } from "../rounding.ts";

const NAN = "CAST('nan' AS DOUBLE)";

function places(call: Call): number {
  return call.args.length > 1 ? integerOf(call.arg(1), "A number of digits") : 0;
}

function rounder(rounding: Rounding): FunctionEntry {
  return custom(1, 2, (call) => roundNumber(call.arg(0, "number"), places(call), rounding));
}

/** With a scale, Spark first makes any number a decimal. */
function toScale(call: Call, rounding: Rounding): Emitted {
  const value = call.arg(0);
  const { type } = value;
  if (!isNumeric(type)) unsupported(`${call.name} of ${typeName(type, "spark")} to a scale`, call.span);
  const ofFloat = type.kind === "float" && (type.bits === 64 ? decimal(30, 15) : decimal(14, 7));
  return roundNumber(cast(value, ofFloat || asDecimal(type, BIGINT_DIGITS)), places(call), rounding);
}

function toWhole(name: "floor" | "ceil"): FunctionEntry {
  return custom(1, 2, (call) => {
    if (call.args.length > 1) return toScale(call, name);
    const value = call.arg(0, "number");
    const { type } = value;
    if (type.kind === "integer") return { type: BIGINT, sql: stored(value.sql, BIGINT) };
    if (type.kind !== "decimal") return cast({ ...value, literal: undefined, sql: `${name}(${value.sql})` }, BIGINT);
    const result = type.scale === 0 ? type : decimal(Math.min(MOST_DIGITS, type.precision - type.scale + 1), 0);
    return { type: result, sql: stored(`${name}(${value.sql})`, result) };
  });
}

/** The least integer has no opposite, and stays as it is. */
function absolute(call: Call): Emitted {
  const value = call.arg(0, "number");
  const { type, sql } = value;
  if (type.kind !== "integer") return { type, sql: stored(`abs(${within34Digits(value)})`, type) };
  return { type, sql: wrap(`abs(CAST(${sql} AS ${type.bits === 64 ? "HUGEINT" : "BIGINT"}))`, type) };
}

function positiveRemainder(call: Call): Emitted {
  const [left, right] = [call.arg(0), call.arg(1)];
  const { type, sql } = operate("%", left, right, call.span);
  const adjust = (rest: string, divisor: string): string => {
    const by = { ...right, sql: divisor };
    // Java adds narrow integers as ints.
    const widened = type.kind === "integer" && type.bits < 32 ? INT : type;
    const sum = operate("+", cast({ type, sql: rest, span: call.span }, widened), by, call.span);
    return choose(
      [[`${rest} < 0`, storedOrNull(operate("%", { ...sum, span: call.span }, by, call.span).sql, type)]],
      rest,
    );
  };
  return { type, sql: once([sql, right.sql], adjust) };
}

/** Gives NULL where integers would wrap round. */
function tryOperator(operator: "+" | "-" | "*"): FunctionEntry {
  return custom(2, 2, (call) => {
    const [left, right] = [call.arg(0), call.arg(1)];
    const other = call.args.find(({ type }) => !isNumeric(type) && type.kind !== "null");
    if (other) unsupported(`${call.name} of ${typeName(other.type, "spark")}`, other.span);
    const { type, sql } = operate(operator, left, right, call.span);
    if (type.kind !== "integer") return { type, sql };
    return { type, sql: storedOrNull(`CAST(${left.sql} AS HUGEINT) ${operator} ${right.sql}`, type) };
  });
}

function logarithm(name: string): FunctionEntry {
  return scalar(["double"], DOUBLE, (x) => choose([[`${x} > 0`, `${name}(${x})`]]));
}

function logarithmToBase(first: string, x?: string): string {
  if (x === undefined) return choose([[`${first} > 0`, `ln(${first})`]]);
  return choose([[`${first} > 0 AND ${x} > 0`, `ln(${x}) / ln(${first})`]]);
}

/** Java gives NaN outside a function's domain, where DuckDB fails. */
function partial(outside: (x: string) => string): FunctionEntry {
  return scalar(["double"], DOUBLE, function (x) {
    return choose([[outside(x), NAN]], `${this.name}(${x})`);
  });
}

function widthBucket(x: string, from: string, to: string, buckets: string): string {
  const valid = `${buckets} > 0 AND NOT isnan(${x}) AND isfinite(${from}) AND isfinite(${to}) AND ${from} <> ${to}`;
  const [before, after] = [
    `if(${from} < ${to}, ${x} < ${from}, ${x} > ${from})`,
    `if(${from} < ${to}, ${x} >= ${to}, ${x} <= ${to})`,
  ];
  const inside = `CAST(trunc(${buckets} * (${x} - ${from}) / (${to} - ${from})) AS BIGINT) + 1`;
  const bucket = choose(
    [
      [before, "0"],
      [after, `CAST(${buckets} AS BIGINT) + 1`],
    ],
    inside,
  );
  return choose([[valid, bucket]]);
}

function unlessNan(call: Call): Emitted {
  const floats = call.args.map((arg, index) => (arg.type.kind === "float" ? arg : call.arg(index, "double")));
  const { type, sqls } = unify(floats, call.dialect, call.span);
  return { type, sql: once(sqls, (x, otherwise) => choose([[`isnan(${x})`, otherwise]], x)) };
}

/** Java shifts by the count modulo the width, which is at least that of an int. */
function shift(emit: (x: string, count: string, type: IntegerType) => string): FunctionEntry {
  return custom(2, 2, (call) => {
    const { type: from, sql, span } = call.arg(0);
    if (from.kind !== "integer") return unsupported(`${call.name} of ${typeName(from, "spark")}`, span);
    const type = from.bits === 64 ? BIGINT : INT;
    const count = `(${call.arg(1, "int").sql} & ${type.bits - 1})`;
    return { type, sql: wrap(`(${emit(`CAST(${sql} AS HUGEINT)`, count, type)})`, type) };
  });
}

/** Spark's functions of numbers. */
export const numericFunctions: FunctionTable = {
  abs: custom(1, 1, absolute),
  negative: custom(1, 1, (call) => call.dialect.sign("-", call.arg(0))),
  positive: custom(1, 1, (call) => call.dialect.sign("+", call.arg(0))),
  round: rounder("halfUp"),
  bround: rounder("halfEven"),
  rint: scalar(["double"], DOUBLE, (x) =>
    choose([[`abs(${x} - trunc(${x})) = 0.5`, `2 * round(${x} / 2)`]], `round(${x})`),
  ),
  floor: toWhole("floor"),
  "ceil ceiling": toWhole("ceil"),
  "sign signum": scalar(["double"], DOUBLE, (x) => choose([[`isnan(${x}) OR ${x} = 0`, x]], `sign(${x})`)),
  sqrt: partial((x) => `${x} < 0`),
  "pow power": scalar(["double", "double"], DOUBLE, (x, y) =>
    choose([[`abs(${x}) = 1 AND NOT isfinite(${y})`, NAN]], `pow(${x}, ${y})`),
  ),
  exp: scalar(["double"], DOUBLE, (x) => `exp(${x})`),
  ln: logarithm("ln"),
  log: scalar(["double", "double"], DOUBLE, logarithmToBase, 1),
  log10: logarithm("log10"),
  log2: scalar(["double"], DOUBLE, (x) => choose([[`${x} > 0`, `ln(${x}) / ln(2)`]])),
  bit_count: custom(1, 1, (call) => {
    const { type, sql, span } = call.arg(0);
    if (type.kind !== "integer") unsupported(`bit_count of ${typeName(type, "spark")}`, span);
    return { type: INT, sql: stored(`bit_count(${stored(sql, BIGINT)})`, INT) };
  }),
  "sin cos tan": partial((x) => `isinf(${x})`),
  "asin acos": partial((x) => `abs(${x}) > 1`),
  atan: scalar(["double"], DOUBLE, (x) => `atan(${x})`),
  atan2: scalar(["double", "double"], DOUBLE, (y, x) => `atan2(${y} + 0, ${x} + 0)`),
  radians: scalar(["double"], DOUBLE, (x) => `${x} * ${Math.PI / 180}e0`),
  degrees: scalar(["double"], DOUBLE, (x) => `${x} * ${180 / Math.PI}e0`),
  pi: scalar([], DOUBLE, () => "pi()"),
  e: scalar([], DOUBLE, () => `${Math.E}e0`),
  factorial: scalar(["int"], BIGINT, (x) => choose([[`${x} BETWEEN 0 AND 20`, `factorial(${x})`]])),
  isnan: scalar(["double"], BOOLEAN, (x) => `coalesce(isnan(${x}), false)`),
  nanvl: custom(2, 2, unlessNan),
  "mod try_mod": custom(2, 2, (call) => operate("%", call.arg(0), call.arg(1), call.span)),
  pmod: custom(2, 2, positiveRemainder),
  try_add: tryOperator("+"),
  try_subtract: tryOperator("-"),
  try_multiply: tryOperator("*"),
  try_divide: custom(2, 2, (call) => operate("/", call.arg(0), call.arg(1), call.span)),
  width_bucket: scalar(["double", "double", "double", "int"], BIGINT, widthBucket),
  shiftleft: shift((x, count) => `${x} * (CAST(1 AS HUGEINT) << ${count})`),
  shiftright: shift((x, count) => `${x} >> ${count}`),
  shiftrightunsigned: shift((x, count, { bits }) => `(${x} & ${2n ** BigInt(bits) - 1n}) >> ${count}`),
};
