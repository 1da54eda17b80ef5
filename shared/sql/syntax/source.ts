import { unsupported } from "../failure.ts";
import type { Cursor } from "./cursor.ts";
import { parseExpression } from "./expression.ts";
import type { Alias, Join, JoinType, Query, QueryBody, Source } from "./query-tree.ts";
import type { Name } from "./tree.ts";

/** Parses what follows FROM. */
export function parseFrom(cursor: Cursor): Source {
  return cursor.nested(() => {
    let left = parseJoins(cursor, parseSource(cursor));
    while (cursor.take(",")) {
      cursor.deepen();
      const lateral = takeLateral(cursor);
      const source = parseSource(cursor);
      const right = cursor.has("flatCommaJoins") ? source : parseJoins(cursor, source);
      left = parseJoins(cursor, { kind: "join", type: "CROSS", left, right, lateral, span: cursor.since(left) });
    }
    return left;
  }, 0);
}

function takeLateral(cursor: Cursor): boolean {
  return cursor.has("usingJoins") && cursor.take("lateral");
}

const JOINS: [string, JoinType][] = [
  ["join", "INNER"],
  ["inner join", "INNER"],
  ["cross join", "CROSS"],
  ["left join", "LEFT"],
  ["left outer join", "LEFT"],
  ["right join", "RIGHT"],
  ["right outer join", "RIGHT"],
  ["full join", "FULL"],
  ["full outer join", "FULL"],
];
const SEMI_JOINS: [string, JoinType][] = [
  ["left semi join", "SEMI"],
  ["semi join", "SEMI"],
  ["left anti join", "ANTI"],
  ["anti join", "ANTI"],
];
const APPLIES: [string, JoinType][] = [
  ["cross apply", "CROSS"],
  ["outer apply", "LEFT"],
];

function parseJoins(cursor: Cursor, first: Source): Source {
  const take = (table: [string, JoinType][]): JoinType | undefined =>
    table.find(([phrase]) => cursor.take(...phrase.split(" ")))?.[1];
  let left = first;
  for (;;) {
    cursor.refuseAny("natural", "lateral view", "pivot", "unpivot", "tablesample");
    const applied = cursor.has("apply") ? take(APPLIES) : undefined;
    const type = applied ?? take(JOINS) ?? (cursor.has("semiJoins") ? take(SEMI_JOINS) : undefined);
    if (!type) return left;
    cursor.deepen();
    const lateral = applied !== undefined || takeLateral(cursor);
    const join: Join = { kind: "join", type, left, lateral, right: parseSource(cursor), span: left.span };
    if (!applied) parseJoinCondition(cursor, join);
    left = { ...join, span: cursor.since(left) };
  }
}

function parseJoinCondition(cursor: Cursor, join: Join): void {
  const lenient = cursor.has("usingJoins");
  if (join.type === "CROSS" && !lenient) return;
  if (cursor.take("on")) join.on = parseExpression(cursor);
  else if (!lenient) cursor.stuck("ON");
  else if (cursor.take("using")) join.using = parseNames(cursor);
}

function parseSource(cursor: Cursor): Source {
  const first = cursor.peek();
  if (cursor.has("queryShorthands") && cursor.at("values")) {
    return {
      kind: "derived",
      query: queryOf(parseValues(cursor)),
      alias: parseAlias(cursor),
      span: cursor.since(first),
    };
  }
  if (cursor.at("(")) {
    let ahead = 1;
    while (cursor.peek(ahead).key === "(") ahead++;
    const { key } = cursor.peek(ahead);
    if (!["select", "with", "values"].includes(key))
      return cursor.parenthesised(() => cursor.nested(() => parseJoins(cursor, parseSource(cursor))));
    const query = cursor.parenthesised(() =>
      cursor.at("values") && !cursor.has("queryShorthands") ? queryOf(parseValues(cursor)) : cursor.query(),
    );
    return { kind: "derived", query, alias: parseAlias(cursor), span: cursor.since(first) };
  }
  const parts = [cursor.name().text];
  while (cursor.take(".")) parts.push(cursor.name().text);
  const span = cursor.since(first);
  if (cursor.at("(")) unsupported(`The table function ${parts.join(".")}`, span);
  const [only = ""] = parts;
  const local =
    parts.length === 1 &&
    (cursor.localNames.includes(cursor.grammar.foldName(only)) || (cursor.has("tempTables") && only.startsWith("#")));
  if (!local) cursor.outsideNames.push({ parts, span });
  cursor.refuseAny("version as of", "timestamp as of", "for system_time");
  const alias = parseAlias(cursor);
  if (cursor.has("tempTables")) {
    if (alias?.columns) unsupported("A list in parentheses after a table's alias", cursor.since(alias.name));
    if (!cursor.take("with", "(", "nolock", ")") && cursor.at("with", "("))
      unsupported("A table hint", cursor.peek().span);
  }
  return { kind: "table", parts, alias, span };
}

/** Wraps a body that has no WITH, ORDER BY or LIMIT. */
export function queryOf(body: QueryBody): Query {
  return { kind: "query", ctes: [], body, order: [], span: body.span };
}

/** Parses VALUES and its rows. */
export function parseValues(cursor: Cursor): QueryBody {
  const first = cursor.next();
  const value = (): ReturnType<typeof parseExpression> => parseExpression(cursor);
  const rows = cursor.list(() =>
    cursor.has("queryShorthands") && !cursor.at("(") ? [value()] : cursor.parenthesised(() => cursor.list(value)),
  );
  return { kind: "values", rows, span: cursor.since(first) };
}

/** Parses names in parentheses. */
export function parseNames(cursor: Cursor): Name[] {
  return cursor.parenthesised(() => cursor.list(() => cursor.name()));
}

/** Parses a name, and the names of its columns if they follow. */
export function parseNameAndColumns(cursor: Cursor): Alias {
  return { name: cursor.name(), columns: cursor.at("(") && cursor.atName(1) ? parseNames(cursor) : undefined };
}

/** Moves to an alias, with or without AS, and says whether there is one. */
export function takeAliasStart(cursor: Cursor): boolean {
  return cursor.take("as") || (cursor.atName() && !cursor.grammar.clauseWords.has(cursor.peek().key));
}

function parseAlias(cursor: Cursor): Alias | undefined {
  return takeAliasStart(cursor) ? parseNameAndColumns(cursor) : undefined;
}
