import type { Span } from "../failure.ts";
import type { SqlType } from "../types.ts";
import type { Expression, Name, Ordering } from "./tree.ts";

/** One entry of a select list. */
export type SelectItem =
  | { kind: "star"; qualifier: string[]; except: Name[]; span: Span }
  | { kind: "value"; value: Expression; alias?: Name };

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
  span: Span;
};
/** What follows FROM. */
export type Source =
  | { kind: "table"; parts: string[]; alias?: Alias; span: Span }
  | { kind: "derived"; query: Query; alias?: Alias; span: Span }
  | Join;

/** TOP, LIMIT or FETCH. */
export type Limit = { count: Expression; percent?: boolean; ties?: boolean };
/** One SELECT, up to its HAVING. */
export type Select = {
  kind: "select";
  distinct: boolean;
  top?: Limit;
  items: SelectItem[];
  into?: Name;
  from?: Source;
  where?: Expression;
  groupBy?: Expression[] | "all";
  having?: Expression;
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
/** A whole query. */
export type Query = {
  kind: "query";
  ctes: (Alias & { query: Query })[];
  body: QueryBody;
  order: Ordering[];
  limit?: Limit;
  offset?: Expression;
  span: Span;
};

/** One statement. `createTable` and `insert` only ever name temporary tables. */
export type Statement = { span: Span } & (
  | { kind: "result"; query: Query }
  | { kind: "createAs"; target: Alias; query: Query; replace: boolean }
  | { kind: "createTable"; name: Name; columns: { name: Name; type: SqlType; required: boolean }[] }
  | { kind: "insert"; target: Alias; query: Query }
  | { kind: "drop"; name: Name; ifExists: boolean }
  | { kind: "declare"; name: Name; type: SqlType; value?: Expression }
  | { kind: "assign"; name: Name; value: Expression }
);
