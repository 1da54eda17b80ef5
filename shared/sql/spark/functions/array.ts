import type { FunctionTable } from "../../dialect.ts";
import { custom, scalar, unify } from "../../emit/entries.ts";
import { stored } from "../../emit/value.ts";
import { INT, TEXT, type SqlType } from "../../types.ts";
import { javaRegex } from "../regex.ts";

/** Spark's functions of arrays. */
export const arrayFunctions: FunctionTable = {
  array: custom(0, Infinity, ({ args, dialect, span }) => {
    const { type: element, sqls } = unify(args, dialect, span);
    const type: SqlType = { kind: "array", element };
    return { type, sql: stored(`[${sqls.join(", ")}]`, type) };
  }),
  split: custom(2, 2, (call) => ({
    type: { kind: "array", element: TEXT },
    sql: `regexp_split_to_array(${call.arg(0, "text").sql}, ${javaRegex(call.arg(1), "used")})`,
  })),
  size: scalar(["any"], INT, (x) => `coalesce(len(${x}), -1)`),
};
