import type { Rule } from "./bind/rule.ts";
import type { Value } from "./emit/value.ts";
import type { Span } from "./failure.ts";
import type { Grammar } from "./syntax/grammar.ts";
import type { Comparison, Node, Operator, Ordering, Window } from "./syntax/tree.ts";
import type { SqlType } from "./types.ts";

/** What a function asks of an argument. `number` keeps the argument's own numeric type. */
export type Parameter = "any" | "text" | "int" | "number" | "double" | "date" | "timestamp";

/** A call, as its table entry sees it. */
export type Call = {
  name: string;
  args: Value[];
  span: Span;
  dialect: Dialect;
  distinct: boolean;
  ignoreNulls: boolean;
  /** What follows OVER, if the call has it. */
  window?: Window;
  /** The keys of WITHIN GROUP (ORDER BY …); empty without it. */
  within: SortKey[];
  /** The argument at a position that the entry's arity guarantees, converted as a parameter of that kind. */
  arg: (index: number, parameter?: Parameter) => Value;
  /** The names that the arguments give to the fields of a struct. */
  labels: (string | undefined)[];
  /** The INTERVAL at each position that has one, for an entry that `takesIntervals`. */
  intervals: (Node<"interval"> | undefined)[];
  /** Binds the body of the lambda at a position. It may leave out those of `parameters` that follow the `least`. */
  lambda: (index: number, parameters: Emitted[], least?: number) => Value;
  /** A name for a parameter of a DuckDB lambda. */
  freshName: () => string;
  /** The fixed clock, as timestamp text. Calling it marks the program as reading the clock. */
  now: () => string;
  /** Applies a DuckDB aggregate or window function with this call's DISTINCT, FILTER and OVER. */
  over: (name: string, ...args: string[]) => string;
  /** As `over`, with clauses of the entry's own. It never writes IGNORE NULLS: use `filter` for that. */
  overWith: (name: string, args: string[], clauses: AggregateClauses) => string;
};

/** A bound key of an ORDER BY. */
export type SortKey = Omit<Ordering, "value"> & { value: Value };

/** What an entry adds to an aggregate. `filter` narrows the author's FILTER; `distinct` overrides their DISTINCT. */
export type AggregateClauses = { filter?: string; order?: SortKey[]; distinct?: boolean };

/** A typed piece of DuckDB SQL, which takes its span from the syntax that it came from. */
export type Emitted = Omit<Value, "span">;

/** One function of a dialect. */
export type FunctionEntry = {
  /** `ranking` needs an ORDER BY and takes no frame; `analytic` needs OVER; `aggregate` may have it. */
  kind: "scalar" | "aggregate" | "ranking" | "analytic";
  arity: [least: number, most: number];
  /** The first argument is a condition. */
  conditionFirst?: true;
  /** With this many arguments, the first is a bare word such as `day`. */
  unitFrom?: number;
  /** An `aggregate` that takes it must act on `call.ignoreNulls` itself when there is no OVER. */
  takesIgnoreNulls?: true;
  takesIntervals?: true;
  /** Its result is an array in an order that the engine does not promise. */
  arbitraryOrder?: true;
  /** The order of its first argument's elements makes no difference. */
  ignoresOrder?: true;
  takesLambdas?: true;
  withinGroup?: "optional" | "required";
  bind: (call: Call) => Emitted;
};

/** Functions by their lower-case names. A key may list several, separated by spaces. */
export type FunctionTable = Record<string, FunctionEntry>;

/** Everything that differs between Spark SQL and T-SQL. The parser and the binder hold none of it. */
export type Dialect = Grammar & {
  rules: ReadonlySet<Rule>;
  functions: ReadonlyMap<string, FunctionEntry>;
  numberLiteral: (text: string, span: Span) => Emitted;
  stringType: (text: string, national: boolean) => SqlType;
  /** CAST, and every implicit conversion. */
  cast: (value: Value, type: SqlType, options?: Partial<Pick<Node<"cast">, "mode" | "style">>) => Value;
  /** The conversion of an argument to a function's parameter. */
  convertArgument: (value: Value, parameter: Parameter) => Value;
  /** The type that the branches of a CASE or a UNION share. */
  commonType: (values: Value[], span: Span) => SqlType;
  /** The type in which two values are compared. */
  comparisonType: (left: Value, right: Value, operator: Comparison | "in") => SqlType;
  /** The type in which IN compares a whole list, where that is not done pair by pair. */
  listType?: (values: Value[], span: Span) => SqlType;
  /** SQL that is equal for values that the dialect holds equal. */
  equalityKey: (value: Emitted) => string;
  /** SQL that sorts as the dialect sorts the value. */
  sortKey: (value: Emitted) => string;
  operate: (operator: Operator, left: Value, right: Value, span: Span) => Emitted;
  sign: (operator: "+" | "-", value: Value) => Emitted;
  addInterval?: (value: Value, amount: number, unit: string) => Emitted;
  /** An element, a field or a map's value. */
  subscript?: (value: Value, index: Value, span: Span) => Emitted;
  /** The lower-case name of the collation that text already has. */
  collation?: string;
  like: (value: Value, pattern: Value, node: Node<"like">) => string;
};
