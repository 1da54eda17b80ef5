import { fail, type Span } from "../failure.ts";
import { childrenOf, type Expression } from "../syntax/tree.ts";
import type { Scope, ScopeColumn } from "./scope.ts";

/** A scope for a place in a subquery from which Spark cannot reach the query around it. */
export function withoutCorrelation(scope: Scope, where: string): Scope {
  if (!scope.outer || !scope.binder.dialect.rules.has("singleCorrelation")) return scope;
  const onCorrelation = ({ name }: ScopeColumn, span: Span): never =>
    fail(
      `Spark cannot read ${name} of the outer query ${where}. Read it in the subquery's own WHERE, or join instead.`,
      span,
    );
  return { ...scope, outer: { ...scope.outer, onCorrelation } };
}

/** In a join's ON, Spark lets only EXISTS and IN be correlated, and each with one side of the join. */
export function joinConditionGuard(condition: Expression, left: ScopeColumn[]): Scope["onCorrelation"] {
  const sides = new Map<Expression, boolean>();
  return (column, span) => {
    const subquery = innermostAt(condition, span);
    if (subquery.kind === "subquery")
      fail("Spark cannot run a correlated subquery as a value in ON. Move it to WHERE, or join to it.", span);
    const isLeft = left.includes(column);
    if (sides.get(subquery) === !isLeft) fail("In Spark, a subquery in ON cannot read both sides of the join.", span);
    sides.set(subquery, isLeft);
  };
}

function innermostAt(node: Expression, at: Span): Expression {
  const child = childrenOf(node).find(({ span }) => span.start <= at.start && at.end <= span.end);
  return child ? innermostAt(child, at) : node;
}
