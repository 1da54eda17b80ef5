import type { FunctionEntry, FunctionTable } from "../../dialect.ts";
import { coalesce, custom, ifElse, nullIf, scalar, unify } from "../../emit/entries.ts";
import { choose } from "../../emit/value.ts";
import { BIGINT, BOOLEAN, DATE, DOUBLE, INT, TEXT, TIMESTAMP, type SqlType } from "../../types.ts";
import { cast } from "../casts.ts";
import { mismatch } from "../coercion.ts";

const extreme = custom(2, Infinity, ({ name, args, dialect, span }) => {
  const { type, sqls } = unify(args, dialect, span);
  const other = args.find((arg) => arg.type.kind !== "text" && arg.type.kind !== "null");
  if (type.kind === "text" && other) mismatch(type, other.type, span);
  return { type, sql: `${name}(${sqls.join(", ")})` };
});

function castTo(type: SqlType): FunctionEntry {
  return custom(1, 1, (call) => ({ type, sql: cast(call.arg(0), type).sql }));
}

/** Spark's functions that choose between values or convert one. */
export const conditionalFunctions: FunctionTable = {
  coalesce: custom(1, Infinity, coalesce),
  "nvl ifnull": custom(2, 2, coalesce),
  nvl2: custom(3, 3, (call) => {
    const {
      type,
      sqls: [present = "", absent],
    } = unify(call.args.slice(1), call.dialect, call.span);
    return { type, sql: choose([[`${call.arg(0).sql} IS NOT NULL`, present]], absent) };
  }),
  nullif: custom(2, 2, nullIf),
  if: ifElse,
  "greatest least": extreme,
  isnull: scalar(["any"], BOOLEAN, (x) => `${x} IS NULL`),
  isnotnull: scalar(["any"], BOOLEAN, (x) => `${x} IS NOT NULL`),
  boolean: castTo(BOOLEAN),
  int: castTo(INT),
  bigint: castTo(BIGINT),
  double: castTo(DOUBLE),
  string: castTo(TEXT),
  date: castTo(DATE),
  timestamp: castTo(TIMESTAMP),
};
