import { isNumeric } from "../emit/number.ts";
import { choose, orRaise, raise, raiseUnsupported, stored, type Value } from "../emit/value.ts";
import { fail, unsupported } from "../failure.ts";
import type { Name, StatementOf } from "../syntax/tree.ts";
import { NULL, storageType, typeName, type SqlType } from "../types.ts";
import { bindValue, unknownVariable } from "./expression.ts";
import { bindQuery } from "./query.ts";
import type { Binder, Keep, Scope, Variable } from "./scope.ts";

/** Declares a variable. In Spark its type may come from its first value. */
export function bindDeclare({ name, type, value, replace }: StatementOf<"declare">, scope: Scope, keep: Keep): void {
  const { binder } = scope;
  if (binder.variables.has(keyOf(name, binder)) && !replace) fail(`${name.text} is already declared.`, name.span);
  const first = value ? bindValue(value, scope) : { type: NULL, sql: stored("NULL", NULL), span: name.span };
  store(name, type ?? first.type, first, binder, keep);
}

/** Sets one variable. */
export function bindAssign({ name, value }: StatementOf<"assign">, scope: Scope, keep: Keep): void {
  store(name, findVariable(name, scope).type, bindValue(value, scope), scope.binder, keep);
}

/** Sets variables from the one row of a query. With no row, T-SQL leaves them as they were and Spark makes them NULL. */
export function bindAssignRow({ names, query, span }: StatementOf<"assignRow">, scope: Scope, keep: Keep): void {
  const { binder } = scope;
  const isTsql = binder.dialect.features.has("variables");
  const { sql, columns } = bindQuery(query, scope);
  if (columns.length !== names.length) fail(`This gives ${columns.length} values for ${names.length} variables.`, span);
  const several = isTsql
    ? raiseUnsupported("Assigning a variable from several rows", span)
    : raise("The query that sets these variables returned more than one row.", span);
  const row = keep(`SELECT * FROM (${sql}) QUALIFY ${choose([["count(*) OVER () > 1", several]], "true")}`);
  for (const [index, name] of names.entries()) {
    const { type, sql: before } = findVariable(name, scope);
    const column = columns[index] ?? { type: NULL, sql: "NULL" };
    const value = { type: column.type, sql: `(SELECT ${column.sql} FROM ${row})`, span };
    const kept = choose([[`EXISTS (FROM ${row})`, converted(value, type, binder)]], isTsql ? before : "NULL");
    store(name, type, { type, sql: kept, span }, binder, keep);
  }
}

function keyOf({ text }: Name, { dialect }: Binder): string {
  return dialect.features.has("variables") ? text : dialect.foldName(text);
}

function findVariable(name: Name, scope: Scope): Variable {
  return (
    scope.binder.variables.get(keyOf(name, scope.binder)) ??
    unknownVariable({ name: name.text, span: name.span }, scope)
  );
}

function store(name: Name, type: SqlType, value: Value, binder: Binder, keep: Keep): void {
  const key = keyOf(name, binder);
  // A view reads its variables again each time, so it would change too.
  if (binder.variables.get(key)?.inView) unsupported("Changing a variable that a view reads", name.span);
  const table = keep(`SELECT ${converted(value, type, binder)} AS value`);
  binder.variables.set(key, { type, sql: `(SELECT value FROM ${table})` });
}

/** T-SQL assigns as it casts. Spark assigns by ANSI rules, so only the conversions that agree with ours are made. */
function converted(value: Value, type: SqlType, { dialect }: Binder): string {
  const from = value.type;
  const isSame = storageType(from) === storageType(type);
  if (dialect.features.has("variables") || from.kind === "null" || isSame) return dialect.cast(value, type).sql;
  const widens = from.kind === "integer" && type.kind === "integer" && from.bits <= type.bits;
  const isFraction = isNumeric(from) && (type.kind === "decimal" || type.kind === "float");
  const isMoment = ["text", "date", "timestamp"].includes(from.kind) && ["date", "timestamp"].includes(type.kind);
  const construct = `Putting ${typeName(from, dialect.name)} into a variable of type ${typeName(type, dialect.name)}`;
  if (!widens && !isFraction && !isMoment && type.kind !== "text") unsupported(construct, value.span);
  return orRaise(
    value.sql,
    (sql) => dialect.cast({ ...value, sql }, type).sql,
    (sql) => raiseUnsupported(construct, value.span, sql),
  );
}
