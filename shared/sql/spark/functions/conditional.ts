import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { coalesce, compare, custom, ifElse, nullIf, scalar, unify } from "../../emit/entries.ts";
import { choose, raise, stored, text, type Value } from "../../emit/value.ts";
import {
  BIGINT,
  BOOLEAN,
  DATE,
  decimal,
  DOUBLE,
  INT,
  NULL,
  TEXT,
  TIMESTAMP,
  typeName,
  type SqlType,
} from "../../types.ts";
import { mismatch } from "../coercion.ts";
import { decodeBytes } from "./encoding.ts";

const extreme = custom(2, Infinity, ({ name, args, dialect, span }) => {
  const { type, sqls } = unify(args, dialect, span);
  const other = args.find((arg) => arg.type.kind !== "text" && arg.type.kind !== "null");
  if (type.kind === "text" && other) mismatch(type, other.type, span);
  return { type, sql: `${name}(${sqls.join(", ")})` };
});

function castTo(type: SqlType): FunctionEntry {
  return custom(1, 1, (call) => ({ type, sql: call.dialect.cast(call.arg(0), type).sql }));
}

function zero({ span }: Call): Value {
  return { type: INT, sql: "0", literal: "0", span };
}

/** A CASE in which NULL matches NULL. */
function decode(call: Call): Emitted {
  const rest = call.args.slice(1);
  const hasDefault = rest.length % 2 === 1;
  const searches = rest.filter((_, index) => index % 2 === 0 && index < rest.length - 1);
  const results = rest.filter((_, index) => index % 2 === 1 || index === rest.length - 1);
  // Spark's own default is a NULL string, which makes every result text.
  const absent: Value = { type: TEXT, sql: stored("NULL", TEXT), span: call.span };
  const { type, sqls } = unify(hasDefault ? results : [...results, absent], call.dialect, call.span);
  const branches = searches.map((search, index): [string, string] => [
    compare("<=>", call.arg(0), search, call.dialect),
    sqls[index] ?? "NULL",
  ]);
  return { type, sql: choose(branches, sqls.at(-1)) };
}

function raiseError(call: Call, messageAt: number): string {
  const message = call.args.length > messageAt ? call.arg(messageAt, "text").sql : undefined;
  return raise(`${call.name} stopped the query.`, call.span, message);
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
  nullifzero: custom(1, 1, (call) => nullIf({ ...call, arg: (index) => (index === 0 ? call.arg(0) : zero(call)) })),
  zeroifnull: custom(1, 1, (call) => coalesce({ ...call, args: [call.arg(0), zero(call)] })),
  equal_null: custom(2, 2, (call) => ({ type: BOOLEAN, sql: compare("<=>", call.arg(0), call.arg(1), call.dialect) })),
  decode: custom(2, Infinity, (call) => (call.args.length === 2 ? decodeBytes(call) : decode(call))),
  raise_error: custom(1, 1, (call) => ({ type: NULL, sql: stored(raiseError(call, 0), NULL) })),
  assert_true: {
    ...custom(1, 2, (call) => ({
      type: NULL,
      sql: stored(choose([[call.arg(0).sql, "NULL"]], raiseError(call, 1)), NULL),
    })),
    conditionFirst: true,
  },
  typeof: custom(1, 1, (call) => {
    const { type } = call.arg(0);
    return { type: TEXT, sql: text(typeName(type.kind === "text" ? TEXT : type, "spark")) };
  }),
  if: ifElse,
  "greatest least": extreme,
  isnull: scalar(["any"], BOOLEAN, (x) => `${x} IS NULL`),
  isnotnull: scalar(["any"], BOOLEAN, (x) => `${x} IS NOT NULL`),
  boolean: castTo(BOOLEAN),
  tinyint: castTo({ kind: "integer", bits: 8 }),
  smallint: castTo({ kind: "integer", bits: 16 }),
  float: castTo({ kind: "float", bits: 32 }),
  decimal: castTo(decimal(10, 0)),
  binary: castTo({ kind: "binary", length: null }),
  int: castTo(INT),
  bigint: castTo(BIGINT),
  double: castTo(DOUBLE),
  string: castTo(TEXT),
  date: castTo(DATE),
  timestamp: castTo(TIMESTAMP),
};
