import type { Span } from "../failure.ts";
import type { SqlType } from "../types.ts";

/** A name as its author wrote it, without its quotes. */
export type Name = { text: string; span: Span };
/** The operators that compare two values. `<=>` treats NULL as a value. */
export type Comparison = "=" | "<>" | "<" | "<=" | ">" | ">=" | "<=>";
/** The operators that compute a value from two. */
export type Operator = "+" | "-" | "*" | "/" | "%" | "div" | "||" | "&" | "|" | "^";
/** One key of an ORDER BY. */
export type Ordering = { value: Expression; descending: boolean; nulls?: "FIRST" | "LAST" };
/** A frame's bounds: negative before the current row, infinite for UNBOUNDED. `timed` bounds are seconds. */
export type Frame = { unit: "ROWS" | "RANGE"; from: number; to: number; timed?: boolean };
/** What follows OVER. `base` names a window of the WINDOW clause. */
export type Window = { base?: Name; partition: Expression[]; order: Ordering[]; frame?: Frame };

/** A function call, with any of the modifiers that aggregates and window functions take. */
export type CallNode = {
  kind: "call";
  name: string;
  args: Expression[];
  /** The names that the arguments of `struct` or `arrays_zip` give to their fields. */
  labels?: (string | undefined)[];
  star?: boolean;
  distinct?: boolean;
  ignoreNulls?: boolean;
  within?: Ordering[];
  filter?: Expression;
  over?: Window;
  span: Span;
};

/** Anything that has a value, conditions included. */
export type Expression = { span: Span } & (
  | { kind: "null" }
  | { kind: "boolean"; value: boolean }
  | { kind: "number"; text: string }
  | { kind: "string"; text: string; national?: boolean }
  | { kind: "bytes"; hex: string }
  | { kind: "interval"; amount: number; unit: string }
  | { kind: "column"; parts: string[] }
  | { kind: "variable"; name: string }
  | { kind: "parameter"; name: string }
  | { kind: "lambda"; parameters: string[]; body: Expression }
  /** `a[1]`, and `a.b`, which means `a['b']`. */
  | { kind: "subscript"; operand: Expression; index: Expression }
  | { kind: "collate"; operand: Expression; collation: string }
  | { kind: "complement"; operand: Expression }
  | { kind: "sign"; operator: "+" | "-"; operand: Expression }
  | { kind: "binary"; operator: Operator; left: Expression; right: Expression }
  | { kind: "cast"; operand: Expression; type: SqlType; mode: "cast" | "try" | "literal"; style?: number }
  | { kind: "case"; subject?: Expression; branches: { when: Expression; result: Expression }[]; otherwise?: Expression }
  | { kind: "subquery"; query: Query }
  | CallNode
  | { kind: "logical"; operator: "AND" | "OR"; operands: Expression[] }
  | { kind: "not"; operand: Expression }
  | { kind: "compare"; operator: Comparison; left: Expression; right: Expression }
  | { kind: "isNull"; operand: Expression }
  | { kind: "between"; operand: Expression; low: Expression; high: Expression }
  | { kind: "inList"; operand: Expression; items: Expression[] }
  /** With an `operator`, this is `> ANY (…)` and the like. */
  | { kind: "inQuery"; operand: Expression; query: Query; operator?: Comparison }
  | { kind: "like"; operand: Expression; pattern: Expression; escape?: string; ignoreCase: boolean }
  | { kind: "exists"; query: Query }
);

/** The expression of one kind. */
export type Node<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;

/** The expressions directly inside one, not counting those of a subquery. */
export function childrenOf(node: Expression): Expression[] {
  switch (node.kind) {
    case "sign":
    case "cast":
    case "collate":
    case "complement":
    case "not":
    case "isNull":
    case "inQuery":
      return [node.operand];
    case "binary":
    case "compare":
      return [node.left, node.right];
    case "subscript":
      return [node.operand, node.index];
    case "lambda":
      return [node.body];
    case "logical":
      return node.operands;
    case "between":
      return [node.operand, node.low, node.high];
    case "inList":
      return [node.operand, ...node.items];
    case "like":
      return [node.operand, node.pattern];
    case "case":
      return [node.subject, ...node.branches.flatMap(({ when, result }) => [when, result]), node.otherwise].filter(
        (child) => child !== undefined,
      );
    case "call":
      return [
        ...node.args,
        ...(node.filter ? [node.filter] : []),
        ...(node.over?.partition ?? []),
        ...[...(node.within ?? []), ...(node.over?.order ?? [])].map(({ value }) => value),
      ];
    default:
      return [];
  }
}

/** Whether `test` holds for an expression or any inside it. */
export function contains(node: Expression, test: (node: Expression) => boolean): boolean {
  return test(node) || childrenOf(node).some((child) => contains(child, test));
}

/** One entry of a select list. */
export type SelectItem =
  | { kind: "star"; qualifier: string[]; except: Name[]; span: Span }
  | { kind: "value"; value: Expression; alias?: Name; /** For a generator: `AS (key, value)`. */ aliases?: Name[] };

/** A relation's alias, and any new names for its columns. */
export type Alias = { name: Name; columns?: Name[] };
/** The kinds of join. `CROSS` has no condition. */
export type JoinType = "INNER" | "LEFT" | "RIGHT" | "FULL" | "CROSS" | "SEMI" | "ANTI";
/** Two sources joined. The right side of a `lateral` join sees the left side's columns. */
export type Join = {
  kind: "join";
  type: JoinType;
  left: Source;
  right: Source;
  lateral?: boolean;
  on?: Expression;
  using?: Name[];
  natural?: boolean;
  span: Span;
};
/** A column that OPENJSON's WITH declares. */
export type JsonColumn = { name: Name; type: SqlType; path?: Name; asJson: boolean };
/** A function that gives rows. `outer` is LATERAL VIEW OUTER. */
export type FunctionSource = {
  kind: "function";
  name: string;
  args: Expression[];
  schema?: JsonColumn[];
  outer?: boolean;
  alias?: Alias;
  span: Span;
};
/** Turns the values of the `on` columns into columns. */
export type Pivot = {
  kind: "pivot";
  input: Source;
  aggregates: { value: Expression; alias?: Name }[];
  on: Expression[];
  cases: { values: Expression[]; alias?: Name }[];
  alias?: Alias;
  span: Span;
};
/** Turns each case's columns into a row of `values`, labelled in the column `label`. */
export type Unpivot = {
  kind: "unpivot";
  input: Source;
  keepsNulls: boolean;
  values: Name[];
  label: Name;
  cases: { columns: Node<"column">[]; alias?: Name }[];
  alias?: Alias;
  span: Span;
};
/** What follows FROM. */
export type Source =
  | { kind: "table"; parts: string[]; alias?: Alias; span: Span }
  | { kind: "derived"; query: Query; alias?: Alias; span: Span }
  | FunctionSource
  | Pivot
  | Unpivot
  | Join;

/** TOP, LIMIT or FETCH. */
export type Limit = { count: Expression; percent?: boolean; ties?: boolean };
/** Every key in the order written, and with ROLLUP, CUBE or GROUPING SETS, the sets that they spell out. */
export type GroupBy = { keys: Expression[]; sets?: Expression[][] };
/** One SELECT, up to its ORDER BY. */
export type Select = {
  kind: "select";
  distinct: boolean;
  top?: Limit;
  items: SelectItem[];
  into?: Name;
  /** The variables of `SELECT @a = …`, one for each item. */
  assigns?: Name[];
  from?: Source;
  where?: Expression;
  groupBy?: GroupBy | "all";
  having?: Expression;
  qualify?: Expression;
  span: Span;
};
/** Two queries under a set operator. */
export type SetOperation = {
  kind: "set";
  operator: "UNION" | "EXCEPT" | "INTERSECT";
  all: boolean;
  left: QueryBody;
  right: QueryBody;
  span: Span;
};
/** A query without its WITH, ORDER BY and LIMIT. */
export type QueryBody = Select | SetOperation | Query | { kind: "values"; rows: Expression[][]; span: Span };
/** A common table expression. One that may name itself has `mostLevels`. */
export type Cte = Alias & { query: Query; mostLevels?: number };
/** A whole query. */
export type Query = {
  kind: "query";
  ctes: Cte[];
  body: QueryBody;
  order: Ordering[];
  /** ORDER BY ALL. */
  orderAll?: Omit<Ordering, "value">;
  limit?: Limit;
  offset?: Expression;
  span: Span;
};

/** One statement. Only temporary tables are ever changed. */
export type Statement = { span: Span } & (
  | { kind: "result"; query: Query }
  | { kind: "createAs"; target: Alias; query: Query; replace: boolean }
  | { kind: "createTable"; name: Name; columns: { name: Name; type: SqlType; required: boolean }[] }
  | { kind: "insert"; target: Alias; query: Query }
  | { kind: "drop"; name: Name; ifExists: boolean }
  /** An UPDATE, or with no `assignments` a DELETE. */
  | {
      kind: "change";
      target: Name;
      assignments?: { column: Name; value: Expression }[];
      from?: Source;
      where?: Expression;
    }
  /** A statement that changes no row, but whose names must exist. */
  | { kind: "mention"; query: Query }
  | { kind: "declare"; name: Name; type?: SqlType; value?: Expression; replace?: boolean }
  | { kind: "assignRow"; names: Name[]; query: Query }
  | { kind: "assign"; name: Name; value: Expression }
);

/** The statement of one kind. */
export type StatementOf<Kind extends Statement["kind"]> = Extract<Statement, { kind: Kind }>;
