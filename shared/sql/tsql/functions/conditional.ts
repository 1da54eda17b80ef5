import type { Call, Emitted, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { coalesce, custom, ifElse, nullIf, unify } from "../../emit/entries.ts";
import { choose, once, stored } from "../../emit/value.ts";
import { fail, unsupported } from "../../failure.ts";
import { cast } from "../casts.ts";

/** Refuses a call whose type would have to come from a bare NULL. */
function typed(entry: FunctionEntry): FunctionEntry {
  const bind = (call: Call): Emitted => {
    const result = entry.bind(call);
    return result.type.kind === "null"
      ? fail(`${call.name.toUpperCase()} cannot take its type from a bare NULL.`, call.span)
      : result;
  };
  return { ...entry, bind };
}

function pick(call: Call): Emitted {
  const { type, sqls } = unify(call.args.slice(1), call.dialect, call.span);
  const branches = sqls.map((sql, index) => `WHEN ${index + 1} THEN ${sql}`);
  return { type, sql: `(CASE ${call.arg(0, "int").sql} ${branches.join(" ")} END)` };
}

/** GREATEST and LEAST, which skip NULL. */
function extreme({ name, args, dialect, span }: Call): Emitted {
  const { type, sqls } = unify(args, dialect, span);
  if (type.kind === "uuid") unsupported("Ordering uniqueidentifier values", span);
  if (type.kind !== "text") return { type, sql: `${name}(${sqls.join(", ")})` };
  const keyed = (x: string): string =>
    choose([[`${x} IS NOT NULL`, `struct_pack(key := ${dialect.sortKey({ type, sql: x })}, value := ${x})`]]);
  return {
    type,
    sql: stored(
      once(sqls, (...values) => `(${name}(${values.map(keyed).join(", ")})).value`),
      type,
    ),
  };
}

/** T-SQL's functions that choose between values. */
export const conditionalFunctions: FunctionTable = {
  coalesce: typed(custom(2, Infinity, coalesce)),
  nullif: typed(custom(2, 2, nullIf)),
  iif: typed(ifElse),
  isnull: custom(2, 2, (call) => {
    const { type, sql } = call.arg(0);
    return type.kind === "null" ? call.arg(1) : { type, sql: `coalesce(${sql}, ${cast(call.arg(1), type).sql})` };
  }),
  choose: typed(custom(2, 254, pick)),
  "greatest least": custom(1, 254, extreme),
};
