import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { custom, scalar } from "../../emit/entries.ts";
import { MOST_DIGITS } from "../../emit/number.ts";
import { choose, integerOf, raise, stored } from "../../emit/value.ts";
import { unsupported } from "../../failure.ts";
import { decimal, DOUBLE, INT, type SqlType } from "../../types.ts";
import { roundFloat } from "../casts.ts";
import { checked } from "../operators.ts";

/** Small integers come back as int, and real as float. */
function promoted(type: SqlType): SqlType {
  if (type.kind === "float") return DOUBLE;
  return type.kind === "integer" && type.bits < 32 ? INT : type;
}

function round(call: Call): Emitted {
  const value = call.arg(0, "number");
  const type = promoted(value.type);
  const digits = integerOf(call.arg(1), "A number of digits");
  const truncates = call.args.length > 2 && integerOf(call.arg(2), "The third argument of ROUND") !== 0;
  if (Math.abs(digits) > 18 || (type.kind === "float" && (truncates || digits < 0)))
    unsupported("ROUND with these arguments", call.span);
  if (type.kind === "float") return { type, sql: roundFloat(value.sql, digits, call.span) };
  const wide = stored(value.sql, decimal(MOST_DIGITS, type.kind === "decimal" ? type.scale : 0));
  return { type, sql: checked(`${truncates ? "trunc" : "round"}(${wide}, ${digits})`, type, call.span) };
}

function toWhole(name: string): FunctionEntry {
  return custom(1, 1, (call) => {
    const { type: from, sql } = call.arg(0, "number");
    const type = from.kind === "decimal" ? decimal(from.precision, 0) : promoted(from);
    return { type, sql: stored(from.kind === "integer" ? sql : `${name}(${sql})`, type) };
  });
}

function partial(name: string, outside: string): FunctionEntry {
  return scalar(["double"], DOUBLE, function (x) {
    return choose(
      [[`${x} ${outside}`, raise(`${this.name.toUpperCase()} is not defined for this number.`, this.span, x)]],
      `${name}(${x})`,
    );
  });
}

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
  sqrt: partial("sqrt", "< 0"),
  log: partial("ln", "<= 0"),
  log10: partial("log10", "<= 0"),
  square: scalar(["double"], DOUBLE, (x) => `${x} * ${x}`),
};
