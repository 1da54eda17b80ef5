import { fail, unsupported } from "../failure.ts";
import type { Cursor } from "./cursor.ts";
import { parseExpression } from "./expression.ts";
import { parseType } from "./primary.ts";
import { parseNameAndColumns, parseValues, queryOf } from "./source.ts";
import type { QueryBody, Select, Statement } from "./query-tree.ts";
import type { Name } from "./tree.ts";

/** Parses every statement up to the end of the text. */
export function parseStatements(cursor: Cursor): Statement[] {
  const statements: Statement[] = [];
  while (cursor.peek().kind !== "end") {
    if (cursor.take(";")) continue;
    if (cursor.at("with") && statements.length > 0 && cursor.peek(-1).key !== ";") {
      unsupported("WITH after a statement that does not end in a semicolon", cursor.peek().span);
    }
    statements.push(...parseStatement(cursor));
    if (!cursor.has("optionalSemicolons") && cursor.peek().kind !== "end" && !cursor.at(";"))
      cursor.stuck("the end of the statement");
  }
  return statements;
}

function parseStatement(cursor: Cursor): Statement[] {
  const first = cursor.peek();
  if (["select", "with", "(", "values"].includes(first.key)) return [parseQueryStatement(cursor)];
  const statements =
    (cursor.has("tempViews") ? parseViewStatement(cursor) : undefined) ??
    (cursor.has("tempTables") ? parseTableStatement(cursor) : undefined) ??
    (cursor.has("variables") ? parseVariableStatement(cursor) : undefined);
  if (statements) return statements;
  if (first.kind !== "word" || (cursor.peek(-1).kind !== "end" && cursor.peek(-1).key !== ";" && cursor.atName()))
    cursor.stuck("the end of the statement");
  return unsupported(`A statement that starts with ${first.text.toUpperCase()}`, first.span);
}

function firstSelect(body: QueryBody): Select | undefined {
  if (body.kind === "set") return firstSelect(body.left);
  return body.kind === "select" ? body : undefined;
}

function parseQueryStatement(cursor: Cursor): Statement {
  const query = cursor.query();
  const select = firstSelect(query.body);
  if (!select?.into) return { kind: "result", query, span: query.span };
  const name = temporary(select.into);
  delete select.into;
  return { kind: "createAs", target: { name }, query, replace: false, span: query.span };
}

function temporary(name: Name): Name {
  return /^#[^#]/.test(name.text) ? name : unsupported("Changing a table that is not a #temporary one", name.span);
}

function parseViewStatement(cursor: Cursor): Statement[] | undefined {
  const first = cursor.peek();
  if (cursor.take("drop", "view")) {
    const ifExists = cursor.take("if", "exists");
    const name = cursor.name();
    const index = cursor.localNames.indexOf(cursor.grammar.foldName(name.text));
    if (index >= 0) cursor.localNames.splice(index, 1);
    return [{ kind: "drop", name, ifExists, span: cursor.since(first) }];
  }
  const replace = cursor.take("create", "or", "replace");
  if (replace || cursor.take("create")) {
    if (!cursor.take("temporary", "view") && !cursor.take("temp", "view"))
      unsupported("Creating anything but a temporary view", cursor.since(first));
  } else if (!cursor.take("cache", "table")) return undefined;
  const target = parseNameAndColumns(cursor);
  if (!cursor.take("as")) unsupported(`${first.text.toUpperCase()} without AS and a query`, cursor.since(first));
  const query = cursor.query();
  const folded = cursor.grammar.foldName(target.name.text);
  if (!cursor.localNames.includes(folded)) cursor.localNames.push(folded);
  return [{ kind: "createAs", target, query, replace, span: cursor.since(first) }];
}

function parseTableStatement(cursor: Cursor): Statement[] | undefined {
  const first = cursor.peek();
  if (cursor.take("drop", "table")) {
    const ifExists = cursor.take("if", "exists");
    return cursor.list(() => ({ kind: "drop", name: temporary(cursor.name()), ifExists, span: cursor.since(first) }));
  }
  if (cursor.at("if", "object_id", "(")) return [parseGuardedDrop(cursor)];
  if (cursor.take("create", "table")) {
    const name = temporary(cursor.name());
    if (cursor.take("as"))
      return [{ kind: "createAs", target: { name }, query: cursor.query(), replace: false, span: cursor.since(first) }];
    const columns = cursor.parenthesised(() =>
      cursor.list(() => ({
        name: cursor.name(),
        type: parseType(cursor),
        required: !cursor.take("null") && cursor.take("not", "null"),
      })),
    );
    return [{ kind: "createTable", name, columns, span: cursor.since(first) }];
  }
  if (!cursor.take("insert")) return undefined;
  cursor.take("into");
  const target = parseNameAndColumns(cursor);
  temporary(target.name);
  const query = cursor.at("values") ? queryOf(parseValues(cursor)) : cursor.query();
  return [{ kind: "insert", target, query, span: cursor.since(first) }];
}

/** The old way to write DROP TABLE IF EXISTS, and the only IF that we run. */
function parseGuardedDrop(cursor: Cursor): Statement {
  const first = cursor.peek();
  cursor.expect("if", "object_id", "(");
  const tested = cursor.next().text;
  if (cursor.take(")", "is", "not", "null", "drop", "table")) {
    const name = temporary(cursor.name());
    if (tested === `tempdb..${name.text}`) return { kind: "drop", name, ifExists: true, span: cursor.since(first) };
  }
  return unsupported("IF", first.span);
}

/** Settings that change no row: each is the default, or only affects messages. */
const HARMLESS_SETTINGS = ["nocount on", "nocount off", "xact_abort on", "ansi_nulls on", "quoted_identifier on"];

function parseVariableStatement(cursor: Cursor): Statement[] | undefined {
  const first = cursor.peek();
  if (cursor.take("declare")) {
    return cursor.list(() => {
      const name = cursor.peek().kind === "variable" ? cursor.next() : cursor.stuck("a variable");
      cursor.take("as");
      const type = parseType(cursor);
      return {
        kind: "declare",
        name,
        type,
        value: cursor.take("=") ? parseExpression(cursor) : undefined,
        span: cursor.since(name),
      };
    });
  }
  if (!cursor.take("set")) return undefined;
  if (HARMLESS_SETTINGS.some((setting) => cursor.take(...setting.split(" ")))) return [];
  const name = cursor.next();
  if (name.kind === "end") fail("The statement ends where a variable is expected.", first.span);
  if (name.kind !== "variable") unsupported(`SET ${name.text.toUpperCase()}`, cursor.since(first));
  cursor.expect("=");
  return [{ kind: "assign", name, value: parseExpression(cursor), span: cursor.since(first) }];
}
