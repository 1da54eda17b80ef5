import type { Dialect } from "../dialect.ts";
import { choose, once, type Value } from "../emit/value.ts";
import { fail, refuse, unsupportedMessage, type Span } from "../failure.ts";
import type { CallNode, Expression, FunctionSource, JsonColumn } from "../syntax/tree.ts";
import type { Column } from "../types.ts";
import { didYouMean } from "./suggest.ts";

/** Rows as a DuckDB list, and how each column is read from one element. `outer` makes one NULL row of no rows. */
export type Generated = { list: string; columns: (Column & { read: (element: string) => string })[]; outer?: boolean };

/** A call, as its table function sees it. */
export type TableCall = {
  name: string;
  args: [Value, ...Value[]];
  schema?: JsonColumn[];
  span: Span;
  dialect: Dialect;
};

/** A function that gives rows. A `generator` may also stand in a select list or a LATERAL VIEW. */
export type TableFunction = {
  arity: [least: number, most: number];
  generator?: true;
  bind: (call: TableCall) => Generated;
};

/** A dialect's table functions, by their lower-case names. */
export type TableFunctions = ReadonlyMap<string, TableFunction>;

type Caller = { dialect: Dialect; tableFunctions: TableFunctions };

/** Whether an expression is a call that gives rows. */
export function isGenerator(node: Expression, { binder }: { binder: Caller }): node is CallNode {
  return node.kind === "call" && binder.tableFunctions.get(node.name)?.generator === true;
}

/** Calls a table function on arguments that are already bound. */
export function generate(
  { name, schema, outer, span }: Omit<FunctionSource, "kind" | "args">,
  [first, ...rest]: Value[],
  { dialect, tableFunctions }: Caller,
): Generated {
  const { arity, bind } =
    tableFunctions.get(name) ??
    refuse(unsupportedMessage(`The table function ${name}`) + didYouMean(name, [...tableFunctions.keys()]), span);
  const count = rest.length + 1;
  if (!first || count < arity[0] || count > arity[1]) fail(`${name} has the wrong number of arguments.`, span);
  const generated = bind({ name, args: [first, ...rest], schema, span, dialect });
  return outer ? { ...generated, outer } : generated;
}

/**
 * Repeats each row of `input`, which is a FROM with any WHERE, for each generated row. Gives a subquery that has every
 * column of the input, and the generated ones under `names`.
 */
export function expandRows(
  input: string,
  { list, columns, outer }: Generated,
  names: string[],
  element: string,
): string {
  const rows = outer ? once([list], (all) => choose([[`len(${all}) > 0`, all]], "[NULL]")) : list;
  const unnested = `SELECT ${input.startsWith(" FROM ") ? "*, " : ""}unnest(${rows}) AS ${element}${input}`;
  return `(SELECT *, ${columns.map(({ read }, index) => `${read(element)} AS ${names[index]}`).join(", ")} FROM (${unnested}))`;
}

/** Written-out rows, each with a cell for each of `columns`. */
export function listedRows(columns: Column[], rows: string[][]): Generated {
  const structs = rows.map((cells) => `struct_pack(${cells.map((sql, index) => `c${index} := ${sql}`).join(", ")})`);
  return {
    list: `[${structs.join(", ")}]`,
    columns: columns.map((column, index) => ({ ...column, read: (row) => `${row}.c${index}` })),
  };
}
