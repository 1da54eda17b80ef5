import type { Value } from "../emit/value.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import type { Expression, Query, QueryBody, SetOperation } from "../syntax/tree.ts";
import { queryOf } from "../syntax/source.ts";
import { storageType, type SqlType } from "../types.ts";
import { withoutCorrelation } from "./correlation.ts";
import { bindValue } from "./expression.ts";
import { distinctRows } from "./grouping.ts";
import { sortAndLimit } from "./limit.ts";
import { outputPosition } from "./order.ts";
import { bindRecursion } from "./recursion.ts";
import { renamed } from "./relation.ts";
import type { BoundColumn, BoundQuery, Scope } from "./scope.ts";
import { bindSelect, type Sortable } from "./select.ts";

/** Binds a subquery or a derived table. */
export function bindNestedQuery(query: Query, outer: Scope): BoundQuery {
  if (query.ctes.length > 0 && outer.binder.dialect.rules.has("strictDerivedTables"))
    fail("WITH cannot stand inside a subquery. Move its CTEs to the start of the statement.", query.span);
  return bindInnerQuery(query, outer);
}

function bindInnerQuery(query: Query, outer: Scope): BoundQuery {
  const limited = query.offset !== undefined || (query.body.kind === "select" && query.body.top !== undefined);
  if (query.order.length > 0 && !limited && outer.binder.dialect.rules.has("strictDerivedTables"))
    fail("ORDER BY cannot stand in a subquery or a CTE without TOP or OFFSET.", query.span);
  return bindQuery(query, outer);
}

/** Binds a query. `outer` holds the CTEs, and the columns of enclosing queries, that it can see. */
export function bindQuery(query: Query, outer: Scope): BoundQuery {
  const { binder } = outer;
  const { dialect } = binder;
  const ctes = new Map(outer.ctes);
  const own = new Set<string>();
  const definitions = query.ctes.map((cte) => {
    const key = dialect.foldName(cte.name.text);
    if (own.has(key)) fail(`There are two CTEs named ${cte.name.text}.`, cte.name.span);
    own.add(key);
    if (dialect.rules.has("implicitRecursion") || cte.mostLevels !== undefined) ctes.set(key, "recursive");
    const inside = { ...outer, ctes: new Map(ctes) };
    const { sql, columns } = bindRecursion(cte, inside, query.limit !== undefined) ?? bindInnerQuery(cte.query, inside);
    const source = binder.freshName();
    ctes.set(key, { source, columns: renamed(columns, cte, cte.name.span, outer) });
    return `${source} AS (${sql})`;
  });
  const scope: Scope = { binder, columns: [], outer, ctes, place: "FROM" };
  const { sql, columns } = sortAndLimit(query, bindSortable(query, scope), scope);
  return { sql: definitions.length > 0 ? `WITH ${definitions.join(", ")} SELECT * FROM (${sql})` : sql, columns };
}

function bindSortable({ body, order }: Query, scope: Scope): Sortable {
  if (body.kind === "select") return bindSelect(body, order, scope);
  const { dialect } = scope.binder;
  const bound = bindBody(body, scope);
  const columns = bound.columns.map((column) => ({ ...column, qualifier: [] }));
  const sortColumn = (key: Expression): BoundColumn | Value => {
    const column = columns[outputPosition(key, columns, dialect) ?? -1];
    if (column) return column;
    if (body.kind === "query" || dialect.rules.has("strictClauses"))
      unsupported("Ordering this query by anything but a result column", key.span);
    return bindValue(key, { ...scope, columns, place: "ORDER BY" });
  };
  return { ...bound, sortBy: order.map((key) => ({ ...key, column: sortColumn(key.value) })) };
}

function bindBody(body: QueryBody, scope: Scope): BoundQuery {
  const outer = { ...(scope.outer ?? scope), ctes: scope.ctes };
  switch (body.kind) {
    case "query":
      return bindNestedQuery(body, outer);
    case "select":
      return bindQuery(queryOf(body), outer);
    case "set":
      return bindSetOperation(body, scope);
    case "values":
      return bindValues(body.rows, body.span, scope);
  }
}

function bindValues(rows: Expression[][], span: Span, scope: Scope): BoundQuery {
  const { dialect, freshName } = scope.binder;
  const cellScope = { ...withoutCorrelation(scope, "in VALUES"), place: "VALUES" };
  const bound = rows.map((row) => row.map((cell) => bindValue(cell, cellScope)));
  const [first = []] = bound;
  if (bound.some((row) => row.length !== first.length))
    fail("Every row of VALUES must have the same number of values.", span);
  const columns = first.map((_, index): BoundColumn => {
    const cells = bound.flatMap((row) => row.slice(index, index + 1));
    const kinds = new Set(cells.map(({ type }) => type.kind).filter((kind) => kind !== "null"));
    if (kinds.has("text") && kinds.size > 1 && !dialect.rules.has("strictClauses"))
      unsupported("A column of VALUES that mixes text with other types", span);
    return {
      name: dialect.rules.has("resultsNeedNames") ? "" : `col${index + 1}`,
      type: dialect.commonType(cells, span),
      sql: freshName(),
    };
  });
  const tuples = bound.map(
    (row) => `(${row.map((cell, index) => dialect.cast(cell, columns[index]?.type ?? cell.type).sql).join(", ")})`,
  );
  return {
    sql: `SELECT * FROM (VALUES ${tuples.join(", ")}) AS ${freshName()}(${columns.map(({ sql }) => sql).join(", ")})`,
    columns,
  };
}

function bindSetOperation({ operator, all, left, right, span }: SetOperation, scope: Scope): BoundQuery {
  const { dialect, freshName } = scope.binder;
  const sides = [bindBody(left, scope), bindBody(right, scope)] as const;
  const [first, second] = sides;
  if (first.columns.length !== second.columns.length) {
    fail(
      `The two sides of ${operator} must have the same number of columns, and they have ${first.columns.length} and ${second.columns.length}.`,
      span,
    );
  }
  const valueOf = ({ type, sql }: BoundColumn): Value => ({ type, sql, span });
  const columns = first.columns.map(({ name }, index) => {
    const type = dialect.commonType(sides.flatMap((side) => side.columns.slice(index, index + 1)).map(valueOf), span);
    return { name, type, sql: freshName() };
  });
  const typeAt = (index: number, own: SqlType): SqlType => columns[index]?.type ?? own;
  const converted = (side: BoundQuery, extra = ""): string => {
    const list = side.columns.map(
      (column, index) => `${dialect.cast(valueOf(column), typeAt(index, column.type)).sql} AS ${columns[index]?.sql}`,
    );
    return `(SELECT ${list.join(", ")}${extra} FROM (${side.sql}))`;
  };
  if (all || columns.every((column) => dialect.equalityKey(column) === column.sql)) {
    if (!all && columns.some(({ type }) => storageType(type).includes("MAP(")))
      fail(`${operator} cannot compare maps.`, span);
    return { sql: `SELECT * FROM (${converted(first)} ${operator}${all ? " ALL" : ""} ${converted(second)})`, columns };
  }
  // DuckDB's own operators would tell apart values that the dialect holds equal, so group the rows of both sides.
  const tagged = `${converted(first, ", 1 AS side")} UNION ALL ${converted(second, ", 2 AS side")}`;
  const having = { UNION: "", EXCEPT: " HAVING max(side) = 1", INTERSECT: " HAVING min(side) < max(side)" }[operator];
  // INTERSECT shows the left side's spelling of a value.
  const shownFrom = operator === "INTERSECT" ? " FILTER (WHERE side = 1)" : "";
  return { sql: distinctRows({ sql: tagged, columns }, dialect, having, shownFrom), columns };
}
