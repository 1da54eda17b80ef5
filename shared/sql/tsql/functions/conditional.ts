import type { Call, FunctionEntry, FunctionTable } from "../../dialect.ts";
import { coalesce, custom, ifElse, nullIf, unify } from "../../emit/entries.ts";
import { fail, unsupported } from "../../failure.ts";
import { cast } from "../casts.ts";

/** Refuses a call whose type would have to come from a bare NULL. */
function typed(entry: FunctionEntry): FunctionEntry {
  const bind = (call: Call): ReturnType<FunctionEntry["bind"]> => {
    const result = entry.bind(call);
    return result.type.kind === "null"
      ? fail(`${call.name.toUpperCase()} cannot take its type from a bare NULL.`, call.span)
      : result;
  };
  return { ...entry, bind };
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
  "greatest least": custom(1, 254, ({ name, args, dialect, span }) => {
    const { type, sqls } = unify(args, dialect, span);
    if (type.kind === "text" || type.kind === "uuid") unsupported(`${name.toUpperCase()} of text`, span);
    return { type, sql: `${name}(${sqls.join(", ")})` };
  }),
};
