import type { Span } from "../failure.ts";
import type { SqlType } from "../types.ts";
import type { Query } from "./query-tree.ts";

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
