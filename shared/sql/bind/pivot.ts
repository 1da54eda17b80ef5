import { compare } from "../emit/entries.ts";
import { stored, type Value } from "../emit/value.ts";
import { fail, unsupported } from "../failure.ts";
import { words } from "../syntax/grammar.ts";
import type { Expression, Pivot } from "../syntax/tree.ts";
import { hasAggregate } from "./call.ts";
import { bindValue } from "./expression.ts";
import { descendants, groupRows, representative } from "./grouping.ts";
import { defaultName, type Item } from "./items.ts";
import { derive, type BoundSource } from "./relation.ts";
import { candidates, columnsUnder, readColumn, type Scope, type ScopeColumn } from "./scope.ts";

const NULL_FOR_NO_ROWS = words("min max sum avg mean first last stdev stdevp var varp");
const ZERO_FOR_NO_ROWS = words("count count_big");

/** Binds a PIVOT in two stages: a group for each cell, and then a row for each group of the columns left over. */
export function bindPivot(pivot: Pivot, input: BoundSource, scope: Scope): BoundSource {
  const { dialect } = scope.binder;
  const { span } = pivot;
  const rows: Scope = { ...scope, columns: input.columns, place: "PIVOT" };
  const others = unreadColumns([...pivot.on, ...pivot.aggregates.map(({ value }) => value)], rows);
  const keys: Item[] = [
    ...others.map((column) => ({ name: column.name, column, span })),
    ...pivot.on.map((node) => ({ name: "", node, span })),
  ];
  const groups = groupRows(keys, rows);
  const grouped: Scope = { ...rows, grouping: groups.grouping };
  const on = pivot.on.map((node) => bindValue(node, grouped));
  const aggregates = bindAggregates(pivot, grouped);
  const tests = pivot.cases.map(({ values }) => matching(values, on, scope));
  if (new Set(tests).size < tests.length) unsupported("A PIVOT that lists one value twice", span);
  const kept = others.map((column) => ({ ...readColumn(column, grouped, span), name: column.name }));
  const cells = pivot.cases.flatMap(({ values, alias }, index) => {
    const label = alias?.text ?? labelOf(values);
    return aggregates.map(({ name, type, sql, whenMissing }) => ({
      name: aggregates.length > 1 ? `${label}_${name}` : label,
      type,
      sql: `coalesce(first(${sql}) FILTER (WHERE ${tests[index]}), ${stored(whenMissing, type)})`,
    }));
  });
  const list = [...kept.map((key) => representative(key, dialect)), ...cells.map(({ sql }) => sql)];
  const groupBy = kept.length > 0 ? ` GROUP BY ${kept.map((key) => dialect.equalityKey(key)).join(", ")}` : "";
  const sql = `SELECT ${list.join(", ")} FROM (${groups.emit(` FROM ${input.sql}`)})${groupBy}`;
  return keepingQualifiers(derive(sql, [...kept, ...cells], pivot, scope), pivot.alias ? [] : others);
}

/** The columns of `scope` that none of `nodes` reads. */
export function unreadColumns(nodes: Expression[], scope: Scope): ScopeColumn[] {
  const read = nodes
    .flatMap(descendants)
    .flatMap((node) => (node.kind === "column" ? node.parts.map((_, index) => node.parts.slice(0, index + 1)) : []))
    .flatMap((parts) => candidates(parts, scope).map(({ sql }) => sql));
  return columnsUnder([], scope).filter(({ sql }) => !read.includes(sql));
}

/** Without an alias, the leading columns that pass through are still reached by their tables' names. */
export function keepingQualifiers({ sql, columns }: BoundSource, passed: ScopeColumn[]): BoundSource {
  return {
    sql,
    columns: columns.map((column, index) => ({ ...column, qualifier: passed[index]?.qualifier ?? column.qualifier })),
  };
}

function bindAggregates({ aggregates }: Pivot, scope: Scope): (Value & { name: string; whenMissing: string })[] {
  const { dialect } = scope.binder;
  const strict = dialect.rules.has("strictClauses");
  const bound = aggregates.map(({ value: node, alias }) => {
    if (!hasAggregate(node, dialect)) fail("PIVOT needs an aggregate here, such as SUM.", node.span);
    if (strict && (node.kind !== "call" || node.args[0]?.kind !== "column" || node.distinct))
      fail("PIVOT takes one aggregate of one column, such as COUNT(Id).", node.span);
    const name = alias?.text ?? defaultName(node, scope);
    return { node, name, value: bindValue(node, scope) };
  });
  // When every result is a number, Spark leaves a cell with no rows NULL, even a count. Otherwise it aggregates no rows.
  const leavesNull =
    !strict && bound.every(({ value }) => ["integer", "decimal", "float", "boolean"].includes(value.type.kind));
  return bound.map(({ node, name, value }) => {
    if (leavesNull) return { ...value, name, whenMissing: "NULL" };
    if (node.kind !== "call" || !(NULL_FOR_NO_ROWS.has(node.name) || ZERO_FOR_NO_ROWS.has(node.name)))
      unsupported("This aggregate in a PIVOT", node.span);
    const skipsNulls = node.name === "first" || node.name === "last";
    const cell = skipsNulls ? bindValue({ ...node, ignoreNulls: true }, scope) : value;
    return { ...cell, name, whenMissing: ZERO_FOR_NO_ROWS.has(node.name) ? "0" : "NULL" };
  });
}

/** The test for one case. Its values are converted to the columns' types, and NULL matches NULL. */
function matching(values: Expression[], on: Value[], scope: Scope): string {
  const { dialect } = scope.binder;
  const tests = values.map((node, index) => {
    const column = on[index];
    if (!column || values.length !== on.length) fail(`Each case of this PIVOT needs ${on.length} values.`, node.span);
    const value = bindValue(node, { ...scope, outer: undefined, place: "a value of PIVOT" });
    const isText = value.type.kind === "text" && column.type.kind === "text";
    return compare("<=>", column, isText ? value : dialect.cast(value, column.type), dialect);
  });
  return tests.join(" AND ");
}

/** Spark names a column after its value, cast to text. */
function labelOf(values: Expression[]): string {
  const labels = values.map((node) => {
    if (node.kind === "null") return "null";
    if (node.kind === "boolean") return String(node.value);
    if (node.kind === "string" || (node.kind === "number" && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(node.text)))
      return node.text;
    return unsupported("A value of PIVOT that is not plain text or a number, and has no alias,", node.span);
  });
  return labels.length > 1 ? `{${labels.join(", ")}}` : labels.join("");
}
