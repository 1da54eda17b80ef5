import { compare, unify } from "../emit/entries.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import type { Alias, Join, Source } from "../syntax/query-tree.ts";
import type { Name } from "../syntax/tree.ts";
import type { Column } from "../types.ts";
import { bindCondition } from "./expression.ts";
import {
  named,
  readColumn,
  resolveColumn,
  unknownColumn,
  type Relation,
  type Scope,
  type ScopeColumn,
} from "./scope.ts";
import { didYouMean } from "./suggest.ts";

type BoundSource = { sql: string; columns: ScopeColumn[] };

/** Binds what follows FROM. `scope` is the SELECT's own, still without columns. */
export function bindSource(source: Source, scope: Scope): BoundSource {
  if (source.kind === "join") return bindJoin(source, scope);
  const { binder } = scope;
  const { alias, span } = source;
  if (source.kind === "table") {
    const { relation, reads } = findRelation(source.parts, span, scope);
    const columns = alias?.columns ? renamed(relation.columns, alias, span, scope) : relation.columns;
    if (alias?.columns) for (const { name } of relation.columns) reads?.add(name);
    return expose(
      { ...relation, columns },
      alias ? [alias.name.text] : source.parts,
      scope,
      alias?.columns ? undefined : reads,
    );
  }
  if (!alias && binder.dialect.rules.has("strictDerivedTables"))
    fail("A subquery in FROM needs an alias. Add one after its closing parenthesis.", span);
  const { sql, columns } = binder.bindQuery(source.query, { ...(scope.outer ?? scope), ctes: scope.ctes });
  return expose(
    { source: `(${sql})`, columns: renamed(columns, alias, span, scope) },
    alias ? [alias.name.text] : [],
    scope,
  );
}

/** The columns of a derived table, CTE or temporary relation, under any names that its alias gives them. */
export function renamed(
  columns: Column[],
  alias: Alias | undefined,
  span: Span,
  { binder: { dialect } }: Scope,
): Column[] {
  const names = alias?.columns;
  if (names && names.length !== columns.length)
    fail(`${alias.name.text} names ${names.length} columns, but has ${columns.length}.`, alias.name.span);
  const result = columns.map(({ name, type }, index) => ({ name: names?.[index]?.text ?? name, type }));
  if (!dialect.rules.has("strictDerivedTables")) return result;
  for (const [index, { name }] of result.entries()) {
    if (name === "") fail(`Column ${index + 1} of ${alias?.name.text} has no name. Give it one with AS.`, span);
    if (named(result, name, dialect).length > 1)
      fail(`${alias?.name.text} has two columns named ${name}. Rename one with AS.`, span);
  }
  return result;
}

function findRelation(
  parts: string[],
  span: Span,
  { binder, ctes }: Scope,
): { relation: Relation; reads?: Set<string> } {
  const { foldName } = binder.dialect;
  const name = parts.join(".");
  if (parts.length === 1) {
    const cte = ctes.get(foldName(name));
    if (cte === "recursive") unsupported("A recursive CTE", span);
    if (cte) return { relation: cte };
    const temporary = binder.temporaries.get(foldName(name));
    if (temporary) {
      temporary.read = true;
      return { relation: temporary };
    }
  }
  const relation = binder.context.resolve(parts);
  if (!relation)
    fail(
      `There is no table or view named ${name}.${didYouMean(name, [...ctes.keys(), ...binder.temporaries.keys()])}`,
      span,
    );
  const key = JSON.stringify(parts.map(foldName));
  const read = binder.reads.get(key) ?? { parts, columns: new Set<string>() };
  binder.reads.set(key, read);
  return { relation, reads: read.columns };
}

function expose(relation: Relation, qualifier: string[], { binder }: Scope, reads?: Set<string>): BoundSource {
  const columns = relation.columns.map(({ name, type }) => ({ name, type, sql: binder.freshName(), qualifier, reads }));
  return { sql: `${relation.source} AS ${binder.freshName()}(${columns.map(({ sql }) => sql).join(", ")})`, columns };
}

function bindJoin(join: Join, scope: Scope): BoundSource {
  const { dialect } = scope.binder;
  const left = bindSource(join.left, scope);
  const lateral = join.lateral && join.right.kind === "derived";
  if (lateral && !["INNER", "LEFT", "CROSS"].includes(join.type))
    fail(`A ${join.type} join cannot be LATERAL.`, join.span);
  const right = bindSource(join.right, lateral ? { ...scope, outer: { ...scope, columns: left.columns } } : scope);
  if (dialect.rules.has("strictDerivedTables")) {
    const taken = new Set(left.columns.map(({ qualifier }) => qualifier.at(-1)));
    const clash = right.columns.find(({ qualifier }) => taken.has(qualifier.at(-1)));
    if (clash) fail(`FROM has two tables called ${clash.qualifier.at(-1)}. Give one another alias.`, join.right.span);
  }
  const both = [...left.columns, ...right.columns];
  const pairs = (join.using ?? []).map(
    (name) => [usingColumn(name, left, scope), usingColumn(name, right, scope)] as const,
  );
  const conditions = pairs.map(([first, second]) =>
    compare("=", readColumn(first, scope, join.span), readColumn(second, scope, join.span), dialect),
  );
  if (join.on) conditions.push(bindCondition(join.on, { ...scope, columns: both, place: "a join's ON" }).sql);
  const rightSql = join.right.kind === "join" ? `(${right.sql})` : `${lateral ? "LATERAL " : ""}${right.sql}`;
  const sql = `${left.sql} ${join.type === "CROSS" ? "INNER" : join.type} JOIN ${rightSql} ON ${conditions.join(" AND ") || "true"}`;
  const merged = pairs.map(([first, second]): ScopeColumn => {
    if (join.type !== "FULL") return { ...(join.type === "RIGHT" ? second : first), qualifier: [] };
    const { type, sqls } = unify(
      [first, second].map((column) => readColumn(column, scope, join.span)),
      dialect,
      join.span,
    );
    return { name: first.name, type, sql: `coalesce(${sqls.join(", ")})`, qualifier: [] };
  });
  const kept = join.type === "SEMI" || join.type === "ANTI" ? left.columns : both;
  return {
    sql,
    columns: [
      ...merged,
      ...kept.map((column) => (pairs.flat().includes(column) ? { ...column, hidden: true } : column)),
    ],
  };
}

function usingColumn({ text, span }: Name, side: BoundSource, scope: Scope): ScopeColumn {
  const sideScope = { ...scope, columns: side.columns, outer: undefined };
  const value = resolveColumn([text], span, sideScope);
  return (
    side.columns.find(({ sql, hidden }) => !hidden && sql === value?.sql) ?? unknownColumn([text], span, sideScope)
  );
}
