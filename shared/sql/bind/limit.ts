import { isNumeric } from "../emit/number.ts";
import { choose, raise } from "../emit/value.ts";
import { fail, unsupported } from "../failure.ts";
import { contains, type Limit, type Query } from "../syntax/tree.ts";
import { orderKey } from "./call.ts";
import { bindValue } from "./expression.ts";
import type { BoundQuery, Scope } from "./scope.ts";
import type { Sortable } from "./select.ts";

/** Applies a query's ORDER BY, and its TOP, LIMIT, OFFSET or FETCH. */
export function sortAndLimit(query: Query, { sql, columns, sortBy }: Sortable, scope: Scope): BoundQuery {
  const { dialect } = scope.binder;
  const top = query.body.kind === "select" ? query.body.top : undefined;
  if (top && query.offset) fail("TOP cannot be used with OFFSET.", query.span);
  const limit = top ?? query.limit;
  const { orderAll } = query;
  const keys = orderAll ? columns.map((column) => ({ ...orderAll, column })) : sortBy;
  if (keys.length === 0 && !limit && !query.offset) return { sql, columns };
  const order = keys.length > 0 ? ` ORDER BY ${keys.map((key) => orderKey(key.column, key, dialect)).join(", ")}` : "";
  const offset = query.offset ? ` OFFSET ${bindCount({ count: query.offset }, 0, scope)}` : "";
  const select = `SELECT ${columns.map((column) => column.sql).join(", ")} FROM (${sql})`;
  if (!limit) return { sql: select + order + offset, columns };
  const isFetch = !top && dialect.features.has("top");
  const count = bindCount(limit, isFetch ? 1 : 0, scope);
  if (query.offset || (!limit.percent && !limit.ties && /^\d+$/.test(count)))
    return { sql: `${select}${order} LIMIT ${count}${offset}`, columns };
  if (limit.ties && !order) fail("WITH TIES needs an ORDER BY.", limit.count.span);
  // Numbering the rows also serves a count from a variable, which DuckDB's LIMIT cannot take inside APPLY.
  const kept = limit.percent ? `ceil(count(*) OVER () * CAST(${count} AS DOUBLE) / 100)` : count;
  const numbering = `${limit.ties ? "rank" : "row_number"}() OVER (${order})`;
  return { sql: `${select} QUALIFY ${numbering} <= ${kept}${order}`, columns };
}

function bindCount({ count, percent }: Limit, least: number, scope: Scope): string {
  const { span } = count;
  const isConstant = scope.binder.dialect.features.has("limit");
  if (!isConstant && contains(count, ({ kind }) => kind === "column"))
    unsupported("A row count that reads a column", span);
  if (isConstant && contains(count, ({ kind }) => kind === "subquery"))
    fail("LIMIT and OFFSET cannot use a subquery.", span);
  const { type, sql, literal } = bindValue(count, { ...scope, outer: undefined, place: "a row count" });
  if (percent ? !isNumeric(type) : type.kind !== "integer") fail("A row count must be a whole number.", span);
  if (isConstant && type.kind === "integer" && type.bits !== 32) fail("LIMIT and OFFSET need an int.", span);
  const most = percent ? 100 : Number.MAX_SAFE_INTEGER;
  const message = "This row count is out of range.";
  if (literal === undefined)
    return `(SELECT ${choose([[`value BETWEEN ${least} AND ${most}`, "value"]], raise(message, span))} FROM (SELECT ${sql} AS value))`;
  return Number(literal) >= least && (!percent || Number(literal) <= most)
    ? String(Math.min(Number(literal), most))
    : fail(message, span);
}
