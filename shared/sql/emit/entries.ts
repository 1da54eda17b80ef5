import type { Call, Dialect, Emitted, FunctionEntry, FunctionTable, Parameter } from "../dialect.ts";
import { fail, type Span } from "../failure.ts";
import type { Comparison } from "../syntax/tree.ts";
import type { SqlType } from "../types.ts";
import { choose, integerOf, once, stored, type Value } from "./value.ts";

/** Joins a dialect's tables of functions into one look-up. */
export function functionIndex(...tables: FunctionTable[]): ReadonlyMap<string, FunctionEntry> {
  return new Map(
    tables.flatMap((table) =>
      Object.entries(table).flatMap(([names, entry]) => names.split(" ").map((name) => [name, entry] as const)),
    ),
  );
}

/**
 * A scalar function with fixed parameters, of which the last `optional` may be left out. Its arguments are converted,
 * `emit` may repeat them freely, and its result is cast to `returns`.
 */
export function scalar(
  parameters: Parameter[],
  returns: SqlType | ((first: SqlType) => SqlType),
  emit: (this: Call, ...args: string[]) => string,
  optional = 0,
): FunctionEntry {
  return custom(parameters.length - optional, parameters.length, (call) => {
    const args = call.args.map((_, index) => call.arg(index, parameters[index]));
    const type = typeof returns === "function" ? returns(call.arg(0, parameters[0]).type) : returns;
    return {
      type,
      sql: stored(
        once(
          args.map(({ sql }) => sql),
          emit.bind(call),
        ),
        type,
      ),
    };
  });
}

/** A scalar function that works out its own types. */
export function custom(least: number, most: number, bind: FunctionEntry["bind"]): FunctionEntry {
  return { kind: "scalar", arity: [least, most], bind };
}

/** An aggregate of one argument. */
export function aggregate(bind: FunctionEntry["bind"]): FunctionEntry {
  return { kind: "aggregate", arity: [1, 1], bind };
}

/** A ranking function that DuckDB has under the same name. */
export function ranking(type: SqlType): FunctionEntry {
  return { kind: "ranking", arity: [0, 0], bind: (call) => ({ type, sql: stored(call.over(call.name), type) }) };
}

/** NTILE, with a literal number of groups. */
export function ntile(type: SqlType): FunctionEntry {
  const bind = (call: Call): Emitted => {
    const groups = integerOf(call.arg(0), "A number of groups");
    if (groups < 1) fail("NTILE needs at least one group.", call.span);
    return { type, sql: stored(call.over("ntile", String(groups)), type) };
  };
  return { kind: "ranking", arity: [1, 1], bind };
}

/** Converts values to the type that they share. */
export function unify(values: Value[], dialect: Dialect, span: Span): { type: SqlType; sqls: string[] } {
  const type = dialect.commonType(values, span);
  return { type, sqls: values.map((value) => dialect.cast(value, type).sql) };
}

/** Compares two values by the dialect's conversions and collation. */
export function compare(operator: Comparison, left: Value, right: Value, dialect: Dialect): string {
  const type = dialect.comparisonType(left, right, operator);
  const key = ["=", "<>", "<=>"].includes(operator) ? dialect.equalityKey : dialect.sortKey;
  return `(${key(dialect.cast(left, type))} ${operator === "<=>" ? "IS NOT DISTINCT FROM" : operator} ${key(dialect.cast(right, type))})`;
}

/** COALESCE. */
export function coalesce({ args, dialect, span }: Call): Emitted {
  const { type, sqls } = unify(args, dialect, span);
  return { type, sql: `coalesce(${sqls.join(", ")})` };
}

/** IF and IIF. */
export const ifElse: FunctionEntry = {
  ...custom(3, 3, (call) => {
    const {
      type,
      sqls: [yes = "", no],
    } = unify(call.args.slice(1), call.dialect, call.span);
    return { type, sql: choose([[call.arg(0).sql, yes]], no) };
  }),
  conditionFirst: true,
};

/** NULLIF. */
export function nullIf(call: Call): Emitted {
  const [left, right] = [call.arg(0), call.arg(1)];
  const sql = once([left.sql, right.sql], (first, second) =>
    choose([[compare("=", { ...left, sql: first }, { ...right, sql: second }, call.dialect), "NULL"]], first),
  );
  return { type: left.type, sql };
}
