import { choose, once, raise, stored, type Value } from "../emit/value.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import type { Statement } from "../syntax/query-tree.ts";
import type { Expression, Name } from "../syntax/tree.ts";
import { INT, TEXT, type Column, type SqlType } from "../types.ts";
import { bindValue, unknownVariable } from "./expression.ts";
import { bindQuery } from "./query.ts";
import { named, type Binder, type Scope } from "./scope.ts";
import { renamed } from "./source.ts";
import { didYouMean } from "./suggest.ts";

/** One SELECT that can be wrapped as a subquery. Its columns go by position; names may be empty or repeated. */
export type CompiledResult = { sql: string; columns: Column[]; span: Span };

type Of<Kind extends Statement["kind"]> = Extract<Statement, { kind: Kind }>;

/** Makes a temporary DuckDB object from a SELECT, and gives its name. */
type Keep = (sql: string, as?: "TABLE" | "VIEW") => string;

/**
 * Binds statements in order. A change to a variable or a temporary table makes a new DuckDB table and never alters one,
 * so each result sees what it would have seen in its place, although all the setup runs first.
 */
export function bindStatements(
  statements: Statement[],
  binder: Binder,
): { setup: string[]; results: CompiledResult[] } {
  const setup: string[] = [];
  const results: CompiledResult[] = [];
  const scope: Scope = { binder, columns: [], ctes: new Map(), place: "this statement" };
  const keep: Keep = (sql, as = "TABLE") => {
    const name = `selvedge_${hash(sql)}_${binder.freshName()}`;
    setup.push(`CREATE OR REPLACE TEMP ${as} ${name} AS ${sql}`);
    return name;
  };
  for (const statement of statements) {
    if (statement.kind === "result") results.push(bindResult(statement, scope));
    else bindSetup(statement, scope, keep);
  }
  return { setup, results };
}

/** Keeps the objects of two programs apart when they share a connection. */
function hash(text: string): string {
  let sum = 0;
  for (let index = 0; index < text.length; index++) sum = (Math.imul(sum, 31) + text.charCodeAt(index)) >>> 0;
  return sum.toString(36);
}

function bindResult({ query, span }: Of<"result">, scope: Scope): CompiledResult {
  const { dialect, warnings } = scope.binder;
  const { sql, columns } = bindQuery(query, scope);
  if (dialect.rules.has("resultsNeedNames")) {
    const reason = "Weaver runs this query through SELECT INTO, which will fail.";
    for (const [index, column] of columns.entries()) {
      if (column.name === "")
        warnings.push({
          code: "unnamed-column",
          message: `Column ${index + 1} has no name. ${reason} Name it with AS.`,
          span,
        });
      else if (named(columns, column.name, dialect)[1] === column) {
        warnings.push({
          code: "repeated-column",
          message: `Two columns are named ${column.name}. ${reason} Rename one with AS.`,
          span,
        });
      }
    }
  }
  return { sql, columns: columns.map(({ name, type }) => ({ name, type })), span };
}

function bindSetup(statement: Exclude<Statement, Of<"result">>, scope: Scope, keep: Keep): void {
  const { dialect, temporaries, variables } = scope.binder;
  const assign = (name: Name, type: SqlType, node: Expression): void => {
    const { sql } = dialect.cast(bindValue(node, scope), type);
    variables.set(name.text, { type, sql: `(SELECT value FROM ${keep(`SELECT ${sql} AS value`)})` });
  };
  switch (statement.kind) {
    case "declare": {
      const { name, type, value } = statement;
      if (variables.has(name.text)) fail(`${name.text} is already declared.`, name.span);
      if (value) assign(name, type, value);
      else variables.set(name.text, { type, sql: stored("NULL", type) });
      return;
    }
    case "assign": {
      const { name, value } = statement;
      return assign(
        name,
        (variables.get(name.text) ?? unknownVariable({ name: name.text, span: name.span }, scope)).type,
        value,
      );
    }
    case "createAs": {
      const { target, query, replace, span } = statement;
      const bound = bindQuery(query, scope);
      const key = freeName(target.name, replace, scope.binder);
      const isView = dialect.features.has("tempViews");
      const columns = renamed(bound.columns, target, span, scope).map(({ name, type }) => ({
        name,
        type: type.kind === "null" && !isView ? INT : type,
      }));
      checkDistinctNames(columns, span, scope.binder);
      temporaries.set(key, { columns, source: keep(bound.sql, isView ? "VIEW" : "TABLE") });
      return;
    }
    case "createTable": {
      const columns = statement.columns.map(({ name, type }) => ({ name: name.text, type }));
      checkDistinctNames(columns, statement.span, scope.binder);
      const source = keep(
        `SELECT ${columns.map(({ type }, index) => `${stored("NULL", type)} AS c${index}`).join(", ")} WHERE false`,
      );
      temporaries.set(freeName(statement.name, false, scope.binder), {
        columns,
        source,
        required: statement.columns.map(({ required }) => required),
      });
      return;
    }
    case "insert":
      return bindInsert(statement, scope, keep);
    case "drop": {
      const { name, ifExists } = statement;
      const key = dialect.foldName(name.text);
      if (dialect.features.has("tempViews") && (temporaries.get(key)?.read ?? !ifExists))
        unsupported("Dropping a view that is in use or not temporary", name.span);
      if (!temporaries.delete(key) && !ifExists) fail(`There is no table named ${name.text} to drop.`, name.span);
    }
  }
}

function freeName({ text, span }: Name, replace: boolean, { dialect, temporaries }: Binder): string {
  const key = dialect.foldName(text);
  const existing = temporaries.get(key);
  if (existing && !replace) fail(`${text} already exists.`, span);
  // Spark looks a view up again each time, so views built on this one would change with it.
  if (existing?.read) unsupported("Replacing a temporary view that has been read", span);
  return key;
}

function checkDistinctNames(columns: Column[], span: Span, { dialect }: Binder): void {
  const repeated = columns.find(({ name }) => named(columns, name, dialect).length > 1);
  if (repeated) fail(`Two columns are named ${repeated.name}. Rename one with AS.`, span);
}

function bindInsert({ target, query, span }: Of<"insert">, scope: Scope, keep: Keep): void {
  const { binder } = scope;
  const { dialect, temporaries } = binder;
  const key = dialect.foldName(target.name.text);
  const table =
    temporaries.get(key) ??
    fail(`There is no table named ${target.name.text}.${didYouMean(key, [...temporaries.keys()])}`, target.name.span);
  const known = table.columns.map(({ name }) => name);
  const filled =
    target.columns?.map(
      ({ text, span: at }) =>
        named(table.columns, text, dialect)[0] ??
        fail(`There is no column named ${text}.${didYouMean(text, known)}`, at),
    ) ?? table.columns;
  checkDistinctNames(filled, span, binder);
  const rows = bindQuery(query, scope);
  if (rows.columns.length !== filled.length)
    fail(`This INSERT gives ${rows.columns.length} values for ${filled.length} columns.`, span);
  const cells = table.columns.map((column, index) => {
    const given = rows.columns[filled.indexOf(column)];
    const sql = given
      ? storeInColumn({ type: given.type, sql: given.sql, span }, column, binder)
      : stored("NULL", column.type);
    return table.required?.[index]
      ? `coalesce(${sql}, ${raise(`The column ${column.name} does not allow NULL.`, span)})`
      : sql;
  });
  temporaries.set(key, {
    ...table,
    source: keep(`SELECT * FROM ${table.source} UNION ALL SELECT ${cells.join(", ")} FROM (${rows.sql})`),
  });
}

/** Converts as CAST does, except that text too long for its column is an error. */
function storeInColumn(value: Value, { name, type }: Column, { dialect }: Binder): string {
  const { sql } = dialect.cast(value, type);
  if (type.kind !== "text") return sql;
  const key = (text: string): string => dialect.equalityKey({ type, sql: text });
  return once([dialect.cast(value, TEXT).sql, sql], (whole, cut) =>
    choose(
      [[`${key(whole)} <> ${key(cut)}`, raise(`Text would be truncated in the column ${name}.`, value.span, whole)]],
      cut,
    ),
  );
}
