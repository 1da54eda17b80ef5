import type { AggregateClauses, Call, Dialect, Emitted, FunctionEntry } from "../dialect.ts";
import { asWindowKey, stored, text, type Value } from "../emit/value.ts";
import { fail, unsupported, type Span, type SqlWarning } from "../failure.ts";
import { contains, type CallNode, type Expression, type Frame, type Ordering, type Window } from "../syntax/tree.ts";
import { BIGINT, NULL, TEXT, typeName } from "../types.ts";
import { columnsUnder, readColumn, type Scope } from "./scope.ts";
import { lambdaScope } from "./lambda.ts";
import { unknownFunction } from "./unknown-function.ts";

type Inner = Record<"value" | "condition", (node: Expression, scope: Scope) => Value>;

const TEXT_CONSTANT = /^'(?:[^']|'')*'$/;

/** Whether an expression holds an aggregate that makes its SELECT group. */
export function hasAggregate(node: Expression, dialect: Dialect): boolean {
  return contains(
    node,
    (inner) => inner.kind === "call" && !inner.over && entryOf(inner, dialect).kind === "aggregate",
  );
}

function entryOf({ name, span }: CallNode, dialect: Dialect): FunctionEntry {
  return dialect.functions.get(name) ?? unknownFunction(name, span, dialect);
}

/** Binds a call through the dialect's table of functions. */
export function bindCall(node: CallNode, scope: Scope, inner: Inner): Emitted {
  const { binder } = scope;
  const { dialect } = binder;
  const entry = entryOf(node, dialect);
  checkShape(node, entry, scope);
  const inside = argumentScope(node, entry, scope);
  const starred = starColumns(node, inside);
  const args =
    starred ??
    node.args.map((arg, index): Value => {
      // The entry reads these through `lambda` and `intervals`.
      if ((arg.kind === "lambda" && entry.takesLambdas) || (arg.kind === "interval" && entry.takesIntervals))
        return { type: NULL, sql: "NULL", span: arg.span };
      if (index === 0 && entry.conditionFirst) return inner.condition(arg, inside);
      if (index > 0 || node.args.length < (entry.unitFrom ?? Infinity)) return inner.value(arg, inside);
      if (arg.kind !== "column")
        fail(`The first argument of ${node.name} is a unit without quotes, such as day.`, arg.span);
      const unit = arg.parts.join(".").toLowerCase();
      return { type: TEXT, sql: text(unit), literal: unit, span: arg.span };
    });
  warnOfArbitraryOrder(node, entry, binder.warnings);
  if (node.filter?.kind === "null") fail("A condition is needed here, and this is NULL.", node.filter.span);
  const filter = node.filter && inner.condition(node.filter, inside).sql;
  const within = (node.within ?? []).map((key) => ({ ...key, value: inner.value(key.value, inside) }));
  const { over } = node;
  const window = over
    ? ` OVER (${asWindowKey(() => bindWindow(over, (key) => inner.value(key, inside), dialect, node.span))})`
    : "";
  const apply = (name: string, args: string, { distinct = node.distinct, ...own }: AggregateClauses): string => {
    // A constant orders nothing, and DuckDB refuses one that is text.
    const keys = own.order
      ?.filter(({ value }) => !TEXT_CONSTANT.test(value.sql))
      .map((key) => orderKey(key.value, key, dialect))
      .join(", ");
    const kept = [filter, own.filter].filter(Boolean).join(" AND ");
    const sql = `${name}(${distinct ? "DISTINCT " : ""}${args}${keys ? ` ORDER BY ${keys}` : ""})${kept ? ` FILTER (WHERE ${kept})` : ""}${window}`;
    if (node.over || !scope.grouping) return sql;
    const column = scope.grouping.aggregates.get(sql) ?? binder.freshName();
    scope.grouping.aggregates.set(sql, column);
    return column;
  };
  const call: Call = {
    name: node.name,
    args,
    span: node.span,
    dialect,
    distinct: node.distinct ?? false,
    ignoreNulls: node.ignoreNulls ?? false,
    window: node.over,
    within,
    arg: (index, parameter = "any") =>
      dialect.convertArgument(args[index] ?? fail(`${node.name} needs more arguments.`, node.span), parameter),
    intervals: node.args.map((arg) => (arg.kind === "interval" ? arg : undefined)),
    labels: starred?.map(({ label }) => label) ?? node.labels ?? [],
    lambda: (index, parameters, least = parameters.length) => {
      const arg = node.args[index];
      if (arg?.kind !== "lambda") unsupported(`${node.name} with no lambda such as x -> x > 0`, node.span);
      return inner.value(arg.body, lambdaScope(arg, parameters, least, inside));
    },
    freshName: binder.freshName,
    now: () => {
      binder.readsClock = true;
      return binder.context.now;
    },
    over: (name, ...sqls) => apply(name, sqls.join(", ") + (node.ignoreNulls && node.over ? " IGNORE NULLS" : ""), {}),
    overWith: (name, sqls, clauses) => apply(name, sqls.join(", "), clauses),
  };
  return entry.bind(call);
}

/** A call that ignores order takes back the warning about its argument. */
function warnOfArbitraryOrder({ name, args, span }: CallNode, entry: FunctionEntry, warnings: SqlWarning[]): void {
  const code = "arbitrary-order";
  if (entry.arbitraryOrder) {
    const message = `${name} promises no order, so Fabric may list these values in another. Wrap it in sort_array to fix one.`;
    warnings.push({ code, message, span });
  }
  const index = warnings.findIndex((warning) => warning.code === code && warning.span === args[0]?.span);
  if (entry.ignoresOrder && index >= 0) warnings.splice(index, 1);
}

/** `struct(*)` stands for every column. */
function starColumns({ name, star, span }: CallNode, scope: Scope): (Value & { label: string })[] | undefined {
  if (!star || name !== "struct") return undefined;
  return columnsUnder([], scope).map((column) => ({ ...readColumn(column, scope, span), label: column.name }));
}

function argumentScope(node: CallNode, entry: FunctionEntry, scope: Scope): Scope {
  if (entry.kind === "scalar") return scope;
  if (node.over) return { ...scope, place: "a window", windows: false, inAggregate: true };
  return {
    ...scope,
    place: "an aggregate",
    grouping: undefined,
    windows: false,
    inAggregate: true,
    aliasesFirst: false,
  };
}

function checkShape(node: CallNode, entry: FunctionEntry, scope: Scope): void {
  const { name, span, over } = node;
  const strict = scope.binder.dialect.rules.has("strictClauses");
  const [least, most] = entry.arity;
  const counts = name === "count" || name === "count_big";
  if (node.star && !counts && name !== "struct") unsupported(`${name}(*)`, span);
  if (!node.star && node.args.length < least)
    fail(`${name} needs at least ${least} argument${least === 1 ? "" : "s"}.`, span);
  if (node.args.length > most)
    unsupported(`${name} with ${node.args.length} argument${node.args.length === 1 ? "" : "s"}`, span);
  if (node.ignoreNulls && !entry.takesIgnoreNulls) unsupported(`IGNORE NULLS on ${name}`, span);
  if (
    entry.takesLambdas &&
    contains(node, ({ kind }) => kind === "subquery" || kind === "inQuery" || kind === "exists")
  )
    fail(`${name} cannot hold a subquery. Compute it in a CTE and join to it.`, span);
  if (node.within && !entry.withinGroup) unsupported(`WITHIN GROUP on ${name}`, span);
  if (!node.within && entry.withinGroup === "required") fail(`${name} needs WITHIN GROUP (ORDER BY …).`, span);
  if (entry.kind !== "aggregate" && (node.distinct || node.filter)) unsupported(`DISTINCT or FILTER on ${name}`, span);
  if (!over) {
    if (entry.kind === "analytic" && !strict) unsupported(`${name} without OVER`, span);
    if (entry.kind === "ranking" || entry.kind === "analytic") fail(`${name} needs an OVER clause.`, span);
    if (entry.kind === "aggregate" && !scope.grouping) {
      if (scope.outer?.grouping || scope.place === "ORDER BY") unsupported(`This aggregate in ${scope.place}`, span);
      fail(`An aggregate cannot stand in ${scope.place}.${scope.place === "WHERE" ? " Use HAVING." : ""}`, span);
    }
    return;
  }
  if (entry.kind === "scalar") fail(`${name} is not a window function, so it takes no OVER.`, span);
  if (!scope.windows && !strict && scope.place !== "WHERE") unsupported(`A window function in ${scope.place}`, span);
  if (!scope.windows)
    fail(`A window function cannot stand in ${scope.place}. Compute it in a subquery or a CTE.`, span);
  if (node.distinct) fail("DISTINCT cannot be used with OVER.", span);
  if (node.filter) unsupported("FILTER with OVER", span);
  if (entry.kind === "ranking" && over.frame) unsupported(`A frame on ${name}`, span);
  if (over.order.length === 0 && (entry.kind === "ranking" || (strict && (entry.kind === "analytic" || over.frame)))) {
    fail(`${name} needs an ORDER BY in this OVER clause.`, span);
  }
}

/** One key of a DuckDB ORDER BY. Both dialects sort NULL lowest, which DuckDB does not. */
export function orderKey(value: Emitted, { descending, nulls }: Omit<Ordering, "value">, dialect: Dialect): string {
  return `${dialect.sortKey(value)} ${descending ? "DESC" : "ASC"} NULLS ${nulls ?? (descending ? "LAST" : "FIRST")}`;
}

function bindWindow(
  { partition, order, frame }: Window,
  bind: (key: Expression) => Value,
  dialect: Dialect,
  span: Span,
): string {
  const clauses: string[] = [];
  if (
    dialect.rules.has("strictClauses") &&
    order.some(({ value }) => value.kind === "number" || value.kind === "string")
  ) {
    fail("A window cannot be ordered by a constant. Write ORDER BY (SELECT NULL).", span);
  }
  if (partition.length > 0)
    clauses.push(`PARTITION BY ${partition.map((key) => dialect.equalityKey(bind(key))).join(", ")}`);
  const hasDistance =
    frame?.unit === "RANGE" && [frame.from, frame.to].some((bound) => bound !== 0 && Number.isFinite(bound));
  if (hasDistance && dialect.rules.has("strictClauses"))
    fail("RANGE takes only UNBOUNDED and CURRENT ROW. Use ROWS for a distance.", span);
  if (hasDistance && order.length !== 1) fail("RANGE with a distance needs exactly one ORDER BY key.", span);
  if (frame?.unit === "RANGE" && order.length === 0) unsupported("RANGE with no ORDER BY", span);
  const keys = order.map((key) => {
    const value = bind(key.value);
    return orderKey(hasDistance ? measured(value, frame, dialect) : value, key, dialect);
  });
  if (keys.length > 0) clauses.push(`ORDER BY ${keys.join(", ")}`);
  if (frame) {
    const scale = frame.timed ? 1e6 : 1;
    clauses.push(`${frame.unit} BETWEEN ${frameBound(frame.from * scale)} AND ${frameBound(frame.to * scale)}`);
  }
  return clauses.join(" ");
}

/** A key as the number that a RANGE's distance is measured along: microseconds for an interval, days for a date. */
function measured({ type, sql, span }: Value, { timed }: Frame, dialect: Dialect): Emitted {
  if (timed && (type.kind === "date" || type.kind === "timestamp"))
    return { type: BIGINT, sql: `epoch_us(CAST(${sql} AS TIMESTAMP))` };
  if (!timed && type.kind === "date") return { type: BIGINT, sql: `(${sql} - DATE '1970-01-01')` };
  if (!timed && type.kind === "integer" && type.bits >= 32) return { type: BIGINT, sql: stored(sql, BIGINT) };
  if (!timed && type.kind === "float" && type.bits === 64) return { type, sql };
  return unsupported(`This RANGE distance over ${typeName(type, dialect.name)}`, span);
}

function frameBound(rows: number): string {
  if (rows === 0) return "CURRENT ROW";
  return `${Number.isFinite(rows) ? Math.abs(rows) : "UNBOUNDED"} ${rows < 0 ? "PRECEDING" : "FOLLOWING"}`;
}
