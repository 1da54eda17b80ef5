import { choose, once, raiseUnsupported, type Value } from "../emit/value.ts";
import { fail, type Span } from "../failure.ts";
import type { Expression, Node, Query } from "../syntax/tree.ts";
import type { BoundColumn, BoundQuery, Scope } from "./scope.ts";

/** Binds a query that stands inside an expression. */
export function bindSubquery(query: Query, scope: Scope): BoundQuery {
  const { binder, place } = scope;
  if (binder.dialect.rules.has("strictClauses") && (place === "an aggregate" || place === "GROUP BY"))
    fail(`A subquery cannot stand in ${place}.`, query.span);
  return binder.bindQuery(query, scope);
}

/** Binds a subquery that stands for a value. */
export function bindSingleColumn(query: Query, scope: Scope): { sql: string; column: BoundColumn } {
  const { sql, columns } = bindSubquery(query, scope);
  const [column] = columns;
  if (!column || columns.length > 1)
    fail(`This subquery must return one column, and it returns ${columns.length}.`, query.span);
  return { sql, column };
}

/** `x IN (SELECT …)`, `(x, y) IN (SELECT …)` and `x > ANY (SELECT …)`. */
export function bindInQuery(
  { operand, query, operator = "=" }: Node<"inQuery">,
  scope: Scope,
  bindValue: (node: Expression, scope: Scope) => Value,
): string {
  const { dialect } = scope.binder;
  const isRow = operand.kind === "call" && operand.name === "struct";
  const subjects = (isRow ? operand.args : [operand]).map((node) => bindValue(node, scope));
  const { sql, columns } = bindSubquery(query, scope);
  const mismatch = (): never => {
    const wanted = subjects.length === 1 ? "one column" : `${subjects.length} columns`;
    return fail(`This subquery must return ${wanted}, and it returns ${columns.length}.`, query.span);
  };
  if (columns.length > subjects.length) mismatch();
  const key = operator === "=" || operator === "<>" ? dialect.equalityKey : dialect.sortKey;
  const pairs = subjects.map((subject, index) => {
    const item = { ...(columns[index] ?? mismatch()), span: query.span };
    const type = dialect.comparisonType(subject, item, "in");
    const side = (value: Value): string => {
      const converted = key(dialect.cast(value, type));
      return type.kind === "float" && dialect.name === "spark" ? withoutNegativeZero(converted, query.span) : converted;
    };
    return { left: side(subject), right: side(item) };
  });
  const items = `SELECT ${pairs.map(({ right }) => right).join(", ")} FROM (${sql})`;
  return `((${pairs.map(({ left }) => left).join(", ")}) ${operator === "=" ? "IN" : `${operator} ANY`} (${items}))`;
}

/** Spark's NOT IN may hold -0.0 unequal to 0.0. */
function withoutNegativeZero(sql: string, span: Span): string {
  const refusal = raiseUnsupported("A negative zero with IN of a subquery", span);
  return once([sql], (x) => choose([[`${x} = 0 AND signbit(${x})`, refusal]], x));
}

function turnsOnInQuery(node: Expression): boolean {
  if (node.kind === "not") return turnsOnInQuery(node.operand);
  return node.kind === "inQuery" || (node.kind === "logical" && node.operands.some(turnsOnInQuery));
}

/** Spark runs IN and NOT IN of a subquery as a join, so as a value each is false where the standard has NULL. */
export function inQueryAsValue(node: Expression, sql: string): string {
  if (!turnsOnInQuery(node)) return sql;
  const isAlone = (node.kind === "not" ? node.operand : node).kind === "inQuery";
  const unknown = raiseUnsupported("As a value, a condition that mixes NULL and IN of a subquery", node.span);
  return `coalesce(${sql}, ${isAlone ? "false" : unknown})`;
}
