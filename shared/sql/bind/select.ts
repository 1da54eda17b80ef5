import type { Dialect, Emitted } from "../dialect.ts";
import type { Value } from "../emit/value.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import type { Select, SelectItem } from "../syntax/query-tree.ts";
import { contains, type Expression, type Ordering } from "../syntax/tree.ts";
import { hasAggregate } from "./call.ts";
import { bindCondition, bindValue, fingerprint } from "./expression.ts";
import {
  candidates,
  columnsUnder,
  named,
  readColumn,
  unknownColumn,
  type BoundColumn,
  type BoundQuery,
  type Grouping,
  type Scope,
  type ScopeColumn,
} from "./scope.ts";
import { bindSource } from "./source.ts";

/** A query, and the columns of its SQL to sort by, which may be more than it returns. */
export type Sortable = BoundQuery & { sortBy: (Omit<Ordering, "value"> & { column: Emitted })[] };

/** One result column: an expression, or a column that a star stands for. */
type Item = { name: string; span: Span; aliased?: boolean } & ({ node: Expression } | { column: ScopeColumn });

/** Binds a SELECT as two stages: rows to groups, if it aggregates, and then the select list. */
export function bindSelect(select: Select, order: Ordering[], base: Scope): Sortable {
  const { binder } = base;
  const { dialect } = binder;
  if (select.into) fail("INTO can only stand in the first SELECT of a statement.", select.into.span);
  const source = select.from && bindSource(select.from, base);
  const rows: Scope = { ...base, columns: source?.columns ?? [] };
  binder.scopes.push({ span: select.span, scope: rows });
  const items = select.items.flatMap((item) => expand(item, rows));
  const where = select.where ? ` WHERE ${bindCondition(select.where, { ...rows, place: "WHERE" }).sql}` : "";
  const groups =
    select.groupBy || select.having || items.some((item) => "node" in item && hasAggregate(item.node, dialect))
      ? bindGroups(select, items, rows)
      : undefined;

  const lenient = dialect.rules.has("aliasesInClauses");
  const scope: Scope = { ...rows, grouping: groups?.grouping, windows: true, place: "the select list" };
  const aliases: BoundColumn[] = [];
  const values = items.map((item) => {
    const { type, sql } = bindItem(item, lenient ? { ...scope, aliases } : scope);
    const value = { name: item.name, type, sql };
    if (item.aliased) aliases.push(value);
    return value;
  });
  const later: Scope = lenient ? { ...scope, aliases } : scope;
  const having = select.having
    ? ` WHERE ${bindCondition(select.having, { ...later, windows: false, place: "HAVING" }).sql}`
    : "";
  const readsAlias = (key: Expression): boolean =>
    lenient &&
    contains(key, (node) => node.kind === "column" && named(aliases, node.parts.join("."), dialect).length > 0);
  const sortPositions = order.map(({ value }) => {
    const position =
      outputPosition(value, values.slice(0, items.length), dialect) ??
      (readsAlias(value) ? -1 : items.findIndex((item) => itemPrint(item, rows) === fingerprint(value, rows)));
    if (position >= 0) return position;
    if (select.distinct) {
      if (lenient)
        unsupported("With SELECT DISTINCT, ordering by something that is not in the select list", value.span);
      fail("With SELECT DISTINCT, ORDER BY can only use what is in the select list.", value.span);
    }
    return values.push({ ...bindValue(value, { ...later, aliasesFirst: true, place: "ORDER BY" }), name: "" }) - 1;
  });

  const outputs = values.map(({ name, type }) => ({ name, type, sql: binder.freshName() }));
  const input = `${source ? ` FROM ${source.sql}` : ""}${where}`;
  const from = groups ? ` FROM (${groups.emit(input)})${having}` : input;
  const sql = `SELECT ${values.map((value, index) => `${value.sql} AS ${outputs[index]?.sql}`).join(", ")}${from}`;
  const columns = outputs.slice(0, items.length);
  const sortBy = order.flatMap((key, index) =>
    outputs.filter((_, position) => position === sortPositions[index]).map((column) => ({ ...key, column })),
  );
  return { sql: select.distinct ? distinctRows({ sql, columns }, dialect) : sql, columns, sortBy };
}

/** One row for each set of rows that the dialect holds equal. */
export function distinctRows({ sql, columns }: BoundQuery, dialect: Dialect, having = "", shownFrom = ""): string {
  const inner = columns.map((column) => ({ ...column, sql: `source.${column.sql}` }));
  const list = inner.map((column, index) => `${representative(column, dialect, shownFrom)} AS ${columns[index]?.sql}`);
  return `SELECT ${list.join(", ")} FROM (${sql}) AS source GROUP BY ${inner.map((column) => dialect.equalityKey(column)).join(", ")}${having}`;
}

/** The value shown for a group. Where its members can differ, the engine may show any, and we show the least. */
function representative(value: Emitted, dialect: Dialect, filter = ""): string {
  return dialect.equalityKey(value) === value.sql ? value.sql : `min(${value.sql})${filter}`;
}

/** The result column that an ORDER BY key names or numbers, if it does. */
export function outputPosition(key: Expression, outputs: BoundColumn[], dialect: Dialect): number | undefined {
  if (key.kind === "number" && /^-?\d+$/.test(key.text)) {
    const position = Number(key.text);
    if (position < 1 || position > outputs.length) fail(`There is no column ${position} to order by.`, key.span);
    return position - 1;
  }
  if (dialect.rules.has("strictClauses") && ["number", "string", "null"].includes(key.kind))
    fail("ORDER BY cannot use a constant.", key.span);
  if (key.kind !== "column" || key.parts.length > 1) return undefined;
  const [first, second] = named(outputs, key.parts.join(""), dialect);
  if (first && second && (first.sql !== second.sql || dialect.rules.has("strictClauses")))
    fail(`${first.name} is ambiguous: the select list has it twice.`, key.span);
  return first && outputs.indexOf(first);
}

function expand(item: SelectItem, scope: Scope): Item[] {
  const { dialect, text } = scope.binder;
  if (item.kind === "value") {
    const { value: node, alias } = item;
    const invents = !dialect.rules.has("resultsNeedNames");
    const written = invents ? text.slice(node.span.start, node.span.end) : "";
    const source = invents && node.kind === "cast" ? node.operand : node;
    const name = alias?.text ?? (source.kind === "column" ? source.parts.at(-1) : undefined) ?? written;
    return [{ name, node, span: node.span, aliased: alias !== undefined }];
  }
  const columns = columnsUnder(item.qualifier, scope);
  if (columns.length === 0 && item.qualifier.length > 0)
    unknownColumn([...item.qualifier, "*"], item.span, { ...scope, outer: undefined });
  const dropped = item.except.flatMap(({ text: name, span }) => {
    const found = named(columns, name, dialect);
    return found.length === 1
      ? found
      : fail(`EXCEPT must name exactly one column, and ${name} names ${found.length}.`, span);
  });
  const kept = columns.filter((column) => !dropped.includes(column));
  if (kept.length === 0) unsupported("A * that stands for no columns", item.span);
  return kept.map((column) => ({ name: column.name, column, span: item.span }));
}

function bindItem(item: Item, scope: Scope): Value {
  return "node" in item ? bindValue(item.node, scope) : readColumn(item.column, scope, item.span);
}

function itemPrint(item: Item, scope: Scope): string {
  return "node" in item ? fingerprint(item.node, scope) : item.column.sql;
}

function groupKeys({ groupBy = [] }: Select, items: Item[], scope: Scope): Item[] {
  const { dialect } = scope.binder;
  const readsColumn = (node: Expression): boolean => contains(node, ({ kind }) => kind === "column");
  if (groupBy === "all") return items.filter((item) => !("node" in item) || !hasAggregate(item.node, dialect));
  return groupBy.map((node) => {
    const own = { name: "", node, span: node.span };
    if (!dialect.rules.has("aliasesInClauses"))
      return readsColumn(node)
        ? own
        : fail("Each GROUP BY expression must read a column. Positions are not allowed.", node.span);
    if (node.kind === "number" && /^-?\d+$/.test(node.text))
      return items[Number(node.text) - 1] ?? fail(`There is no column ${node.text} to group by.`, node.span);
    if (node.kind !== "column" || node.parts.length > 1 || candidates(node.parts, scope).length > 0) return own;
    return named(items, node.parts.join(""), dialect)[0] ?? own;
  });
}

function bindGroups(
  select: Select,
  items: Item[],
  rows: Scope,
): { grouping: Grouping; emit: (input: string) => string } {
  const { dialect, freshName } = rows.binder;
  const grouping: Grouping = { keys: new Map(), kinds: new Set(), aggregates: new Map() };
  // Spark lets a key use the select list's aliases; naming them here makes that a refusal and not an unknown column.
  const aliases = dialect.rules.has("aliasesInClauses") ? items.filter((item) => item.aliased) : [];
  const keys = groupKeys(select, items, rows).map((item) => {
    const usesAlias = (node: Expression): boolean =>
      node.kind === "column" &&
      candidates(node.parts, rows).length === 0 &&
      named(aliases, node.parts.join("."), dialect).length > 0;
    if ("node" in item && contains(item.node, usesAlias))
      unsupported("An alias inside a GROUP BY expression", item.span);
    const value = bindItem(item, { ...rows, place: "GROUP BY" });
    const key = { type: value.type, sql: freshName() };
    grouping.keys.set(itemPrint(item, rows), key);
    if ("node" in item) grouping.kinds.add(item.node.kind);
    return { value, input: { type: value.type, sql: freshName() }, name: key.sql };
  });
  const emit = (input: string): string => {
    const aggregates = [...grouping.aggregates].map(([sql, name]) => `${sql} AS ${name}`);
    if (keys.length === 0) return `SELECT ${[...aggregates, "count(*)"].join(", ")}${input}`;
    const list = [...keys.map((key) => `${representative(key.input, dialect)} AS ${key.name}`), ...aggregates];
    const keyed = `SELECT ${[...(select.from ? ["*"] : []), ...keys.map((key) => `${key.value.sql} AS ${key.input.sql}`)].join(", ")}${input}`;
    return `SELECT ${list.join(", ")} FROM (${keyed}) GROUP BY ${keys.map((key) => dialect.equalityKey(key.input)).join(", ")}`;
  };
  return { grouping, emit };
}
