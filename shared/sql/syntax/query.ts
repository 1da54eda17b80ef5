import { fail, unsupported } from "../failure.ts";
import type { Cursor } from "./cursor.ts";
import { parseExpression } from "./expression.ts";
import { parseOrderBy } from "./primary.ts";
import { parseFrom, parseNameAndColumns, parseNames, parseValues, takeAliasStart } from "./source.ts";
import type { Limit, Query, QueryBody, Select, SelectItem } from "./query-tree.ts";
import type { Expression, Name } from "./tree.ts";

/** Parses a query, from its WITH to its LIMIT. */
export function parseQuery(cursor: Cursor): Query {
  return cursor.nested(() => {
    const first = cursor.peek();
    const namesBefore = cursor.localNames.length;
    cursor.refuseAny("with recursive");
    const ctes = cursor.take("with") ? cursor.list(() => parseCte(cursor)) : [];
    const body = parseUnions(cursor);
    const order = parseOrderBy(cursor, () => parseExpression(cursor));
    const query: Query = { kind: "query", ctes, body, order, span: first.span };
    parseLimit(cursor, query);
    cursor.refuseAny("qualify", "window", "sort by", "cluster by", "distribute by", "for json", "for xml", "option");
    cursor.localNames.length = namesBefore;
    return { ...query, span: cursor.since(first) };
  });
}

function parseCte(cursor: Cursor): Query["ctes"][number] {
  const alias = parseNameAndColumns(cursor);
  cursor.expect("as");
  const query = cursor.parenthesised(cursor.query);
  cursor.localNames.push(cursor.grammar.foldName(alias.name.text));
  return { ...alias, query };
}

function parseLimit(cursor: Cursor, query: Query): void {
  if (cursor.has("limit")) {
    if (cursor.take("limit") && !cursor.take("all")) query.limit = { count: parseExpression(cursor) };
    if (cursor.take("offset")) query.offset = parseExpression(cursor);
    return;
  }
  if (cursor.at("limit")) fail("T-SQL has no LIMIT. Write SELECT TOP (n) instead.", cursor.peek().span);
  if (query.order.length === 0 || !cursor.take("offset")) return;
  query.offset = parseExpression(cursor);
  if (!cursor.take("row")) cursor.expect("rows");
  if (!cursor.take("fetch", "next") && !cursor.take("fetch", "first")) return;
  query.limit = { count: parseExpression(cursor) };
  if (!cursor.take("row")) cursor.expect("rows");
  cursor.expect("only");
}

function parseUnions(cursor: Cursor): QueryBody {
  let left = parseIntersections(cursor);
  while (cursor.at("union") || cursor.at("except") || (cursor.has("setOperatorAll") && cursor.at("minus"))) {
    const operator = cursor.next().key === "union" ? "UNION" : "EXCEPT";
    const all = takeAll(cursor, operator === "UNION");
    left = { kind: "set", operator, all, left, right: parseIntersections(cursor), span: cursor.since(left) };
  }
  return left;
}

function parseIntersections(cursor: Cursor): QueryBody {
  let left = parseTerm(cursor);
  while (cursor.take("intersect")) {
    left = {
      kind: "set",
      operator: "INTERSECT",
      all: takeAll(cursor, false),
      left,
      right: parseTerm(cursor),
      span: cursor.since(left),
    };
  }
  return left;
}

function takeAll(cursor: Cursor, isUnion: boolean): boolean {
  cursor.deepen();
  if (!cursor.has("setOperatorAll")) return isUnion && cursor.take("all");
  return !cursor.take("distinct") && cursor.take("all");
}

function parseTerm(cursor: Cursor): QueryBody {
  if (cursor.at("(")) return cursor.parenthesised(cursor.query);
  return cursor.has("queryShorthands") && cursor.at("values") ? parseValues(cursor) : parseSelect(cursor);
}

function parseSelect(cursor: Cursor): Select {
  const first = cursor.peek();
  cursor.expect("select");
  const distinct = !cursor.take("all") && cursor.take("distinct");
  const top = parseTop(cursor);
  const items = cursor.list(() => parseItem(cursor));
  const into = cursor.has("tempTables") && cursor.take("into") ? cursor.name() : undefined;
  const from = cursor.take("from") ? parseFrom(cursor) : undefined;
  const where = cursor.take("where") ? parseExpression(cursor) : undefined;
  const groupBy = cursor.take("group") ? parseGroupBy(cursor) : undefined;
  const having = cursor.take("having") ? parseExpression(cursor) : undefined;
  return { kind: "select", distinct, top, items, into, from, where, groupBy, having, span: cursor.since(first) };
}

function parseTop(cursor: Cursor): Limit | undefined {
  const bare = cursor.at("top") && cursor.peek(1).kind === "number";
  if (bare && !cursor.has("top")) fail("Spark SQL has no TOP. End the query with LIMIT n instead.", cursor.peek().span);
  if (!cursor.has("top") || !cursor.take("top")) return undefined;
  const { text, span } = cursor.peek();
  if (bare) cursor.next();
  const count: Expression = bare ? { kind: "number", text, span } : cursor.parenthesised(() => parseExpression(cursor));
  return { count, percent: cursor.take("percent"), ties: cursor.take("with", "ties") };
}

function parseGroupBy(cursor: Cursor): Select["groupBy"] {
  cursor.expect("by");
  if (cursor.has("groupByAll") && cursor.take("all")) return "all";
  const keys = cursor.list(() => {
    cursor.refuseAny("grouping sets", "rollup (", "cube (");
    return parseExpression(cursor);
  });
  cursor.refuseAny("with rollup", "with cube", "grouping sets");
  return keys;
}

function parseItem(cursor: Cursor): SelectItem {
  const first = cursor.peek();
  let ahead = 0;
  while (cursor.atName(ahead) && cursor.peek(ahead + 1).key === ".") ahead += 2;
  if (cursor.peek(ahead).key === "*") {
    const qualifier: string[] = [];
    while (!cursor.take("*")) {
      qualifier.push(cursor.name().text);
      cursor.expect(".");
    }
    const excepts =
      cursor.has("queryShorthands") && cursor.at("except", "(") && cursor.atName(2) && cursor.take("except");
    return { kind: "star", qualifier, except: excepts ? parseNames(cursor) : [], span: cursor.since(first) };
  }
  const atStringAlias = (): boolean => cursor.has("aliasEquals") && cursor.peek().kind === "string";
  const aliasName = (): Name => (atStringAlias() ? cursor.next() : cursor.name());
  if (cursor.has("aliasEquals") && cursor.peek(1).key === "=") {
    if (first.kind === "variable") unsupported("Assigning a variable in a SELECT", first.span);
    if (cursor.atName() || atStringAlias()) {
      const alias = aliasName();
      cursor.expect("=");
      return { kind: "value", alias, value: parseExpression(cursor) };
    }
  }
  const value = parseExpression(cursor);
  return { kind: "value", value, alias: takeAliasStart(cursor) || atStringAlias() ? aliasName() : undefined };
}
