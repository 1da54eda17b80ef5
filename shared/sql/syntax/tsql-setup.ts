import { fail, unsupported } from "../failure.ts";
import type { Cursor } from "./cursor.ts";
import { parseExpression } from "./expression.ts";
import { skipDistribution, skipTableHints } from "./hints.ts";
import { parseNameAndColumns, parseNames } from "./names.ts";
import { parseType } from "./literal.ts";
import type { Expression, Name, Operator, Statement, StatementOf } from "./tree.ts";
import { parseFrom, parseValues, queryOf } from "./source.ts";

/** Parses a T-SQL statement that is not a query, if it is one that we run. */
export function parseTsqlSetup(cursor: Cursor): Statement[] | undefined {
  const first = cursor.peek();
  if (cursor.take("drop", "table")) {
    const ifExists = cursor.take("if", "exists");
    return cursor.list(() => ({ kind: "drop", name: temporary(cursor.name()), ifExists, span: cursor.since(first) }));
  }
  if (cursor.take("if", "object_id", "(")) return [parseGuardedDrop(cursor, first)];
  if (cursor.take("create", "table")) return [parseCreateTable(cursor, first)];
  if (cursor.take("insert")) return [parseInsert(cursor, first)];
  if (cursor.take("truncate", "table"))
    return [{ kind: "change", target: temporary(cursor.name()), span: cursor.since(first) }];
  if (cursor.take("update") || cursor.take("delete")) return [parseChange(cursor, first)];
  if (cursor.take("declare")) return cursor.list(() => parseDeclaration(cursor));
  return cursor.take("set") ? parseSet(cursor, first) : undefined;
}

/** The name of a table that the preview may change. */
export function temporary(name: Name): Name {
  return /^#[^#]/.test(name.text) ? name : unsupported("Changing a table that is not a #temporary one", name.span);
}

/** The old way to write DROP TABLE IF EXISTS, and the only IF that we run. */
function parseGuardedDrop(cursor: Cursor, first: Name): Statement {
  const tested = /^tempdb\.(?:dbo)?\.(.*)$/.exec(cursor.next().text.replaceAll(/[[\]]/g, ""))?.[1];
  const isTable = !cursor.take(",") || cursor.next().text.toUpperCase() === "U";
  if (!isTable || !cursor.take(")", "is", "not", "null")) unsupported("IF", first.span);
  const block = cursor.take("begin");
  if (!cursor.take("drop", "table")) unsupported("IF", first.span);
  const name = temporary(cursor.name());
  if (block) cursor.take(";");
  if (tested !== name.text || (block && !cursor.take("end"))) unsupported("IF", first.span);
  return { kind: "drop", name, ifExists: true, span: cursor.since(first) };
}

function parseCreateTable(cursor: Cursor, first: Name): Statement {
  const name = temporary(cursor.name());
  if (!cursor.at("(") || [",", ")"].includes(cursor.peek(2).key)) {
    const columns = cursor.at("(") ? parseNames(cursor) : undefined;
    skipDistribution(cursor);
    cursor.expect("as");
    const query = cursor.query();
    return { kind: "createAs", target: { name, columns }, query, replace: false, span: cursor.since(first) };
  }
  const refuseConstraints = (): void =>
    cursor.refuseAny("primary key", "constraint", "unique", "default", "identity", "check", "collate");
  const columns = cursor.parenthesised(() =>
    cursor.list(() => {
      refuseConstraints();
      const column = { name: cursor.name(), type: parseType(cursor) };
      const required = !cursor.take("null") && cursor.take("not", "null");
      refuseConstraints();
      return { ...column, required };
    }),
  );
  skipDistribution(cursor);
  return { kind: "createTable", name, columns, span: cursor.since(first) };
}

function parseInsert(cursor: Cursor, first: Name): Statement {
  cursor.take("into");
  const target = parseNameAndColumns(cursor);
  temporary(target.name);
  const query = cursor.at("values") ? queryOf(parseValues(cursor)) : cursor.query();
  return { kind: "insert", target, query, span: cursor.since(first) };
}

/** Parses an UPDATE or a DELETE. Its target may be an alias from its FROM. */
function parseChange(cursor: Cursor, first: Name): Statement {
  const updates = first.text.toLowerCase() === "update";
  cursor.refuseAny("top");
  if (!updates) cursor.take("from");
  const target = cursor.name();
  if (cursor.at(".")) temporary(target);
  skipTableHints(cursor);
  let assignments: StatementOf<"change">["assignments"];
  if (updates) {
    cursor.expect("set");
    assignments = cursor.list(() => {
      const qualified = cursor.peek(1).key === "." && cursor.peek().text === target.text;
      const qualifier = qualified ? [cursor.next().text] : [];
      cursor.take(".");
      const column = cursor.name();
      const parts = [...qualifier, column.text];
      return { column, value: parseAssigned(cursor, { kind: "column", parts, span: column.span }) };
    });
  }
  const from = cursor.take("from") ? parseFrom(cursor) : undefined;
  const where = cursor.take("where") ? parseExpression(cursor) : undefined;
  return { kind: "change", target, assignments, from, where, span: cursor.since(first) };
}

const COMPOUND: Operator[] = ["+", "-", "*", "/", "%", "&", "|", "^"];

/** Parses `= value`, or a compound form such as `+= value`, which starts from `current`. */
function parseAssigned(cursor: Cursor, current: Expression): Expression {
  const operator = COMPOUND.find((symbol) => cursor.take(symbol, "="));
  if (!operator) cursor.expect("=");
  const right = parseExpression(cursor);
  return operator ? { kind: "binary", operator, left: current, right, span: cursor.since(current) } : right;
}

function parseDeclaration(cursor: Cursor): Statement {
  const name = cursor.peek().kind === "variable" ? cursor.next() : cursor.stuck("a variable");
  cursor.take("as");
  if (cursor.at("table")) unsupported("A table variable", cursor.since(name));
  const type = parseType(cursor);
  const value = cursor.take("=") ? parseExpression(cursor) : undefined;
  return { kind: "declare", name, type, value, span: cursor.since(name) };
}

/** Settings that change no row: each is the default, or only affects messages and transactions. */
const HARMLESS_SETTINGS = [
  ...["nocount", "xact_abort", "statistics io", "statistics time"].flatMap((name) => [`${name} on`, `${name} off`]),
  ...["ansi_nulls", "ansi_padding", "ansi_warnings", "arithabort", "concat_null_yields_null", "quoted_identifier"].map(
    (name) => `${name} on`,
  ),
  ...["read uncommitted", "read committed", "snapshot"].map((level) => `transaction isolation level ${level}`),
  "numeric_roundabort off",
  "dateformat mdy",
  "language us_english",
];

function parseSet(cursor: Cursor, first: Name): Statement[] {
  if (HARMLESS_SETTINGS.some((setting) => cursor.take(...setting.split(" ")))) return [];
  const name = cursor.next();
  if (name.kind === "end") fail("The statement ends where a variable is expected.", first.span);
  // Sunday is already the first day of the week.
  if (name.key === "datefirst" && cursor.next().text === "7") return [];
  if (name.kind !== "variable") unsupported(`SET ${name.text.toUpperCase()}`, cursor.since(first));
  const value = parseAssigned(cursor, { kind: "variable", name: name.text, span: name.span });
  return [{ kind: "assign", name, value, span: cursor.since(first) }];
}
