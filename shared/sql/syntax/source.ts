import { fail, unsupported } from "../failure.ts";
import type { Cursor } from "./cursor.ts";
import { parseExpression } from "./expression.ts";
import { parseFunctionSource, parseLateralView } from "./function-source.ts";
import { words } from "./grammar.ts";
import { skipTableHints } from "./hints.ts";
import { parseAlias, parseNames, parseParts, takeAliasStart, parseNameAndColumns } from "./names.ts";
import { parseReshaping } from "./pivot.ts";
import type { Expression, Join, JoinType, Query, QueryBody, Select, Source } from "./tree.ts";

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
    while (cursor.at("lateral", "view")) {
      if (!cursor.has("lateralViews")) fail("T-SQL has no LATERAL VIEW. Use CROSS APPLY.", cursor.peek().span);
      cursor.expect("lateral", "view");
      cursor.deepen();
      const right = parseLateralView(cursor);
      left = { kind: "join", type: "CROSS", left, right, lateral: true, span: cursor.since(left) };
    }
    return parseReshaping(cursor, left) ?? left;
  }, 0);
}

function takeLateral(cursor: Cursor): boolean {
  return cursor.has("usingJoins") && cursor.take("lateral");
}

type Phrases = [phrase: string, type: JoinType][];

const SIDES: Phrases = [
  ["inner", "INNER"],
  ["left", "LEFT"],
  ["left outer", "LEFT"],
  ["right", "RIGHT"],
  ["right outer", "RIGHT"],
  ["full", "FULL"],
  ["full outer", "FULL"],
];
const JOINS: Phrases = [
  ["join", "INNER"],
  ["cross join", "CROSS"],
  ...SIDES.map(([side, type]): Phrases[number] => [`${side} join`, type]),
];
const HINTED_JOINS: Phrases = ["hash", "loop", "merge", "replicate", "redistribute"].flatMap((hint) =>
  SIDES.map(([side, type]): Phrases[number] => [`${side} ${hint} join`, type]),
);
const SEMI_JOINS: Phrases = [
  ["left semi join", "SEMI"],
  ["semi join", "SEMI"],
  ["left anti join", "ANTI"],
  ["anti join", "ANTI"],
];
const APPLIES: Phrases = [
  ["cross apply", "CROSS"],
  ["outer apply", "LEFT"],
];

function parseJoins(cursor: Cursor, first: Source): Source {
  for (let left = first; ; cursor.deepen()) {
    cursor.refuseAny("tablesample");
    const next = parseReshaping(cursor, left) ?? parseJoin(cursor, left);
    if (!next) return left;
    left = next;
  }
}

function parseJoin(cursor: Cursor, left: Source): Join | undefined {
  const first = cursor.peek();
  const take = (table: Phrases): JoinType | undefined =>
    table.find(([phrase]) => cursor.take(...phrase.split(" ")))?.[1];
  const applied = take(APPLIES);
  if (applied && !cursor.has("apply"))
    fail("Spark SQL has no APPLY. Write JOIN LATERAL (…), or LATERAL VIEW for a generator.", cursor.since(first));
  const natural = cursor.has("usingJoins") && cursor.take("natural");
  const filtering = take(SEMI_JOINS);
  if (filtering && !cursor.has("semiJoins"))
    fail("T-SQL has no SEMI or ANTI join. Write WHERE EXISTS or WHERE NOT EXISTS.", cursor.since(first));
  const type = applied ?? filtering ?? take(JOINS) ?? (cursor.has("hints") ? take(HINTED_JOINS) : undefined);
  if (!type) return natural ? cursor.stuck("JOIN") : undefined;
  const lateral = applied !== undefined || takeLateral(cursor);
  if (natural && (filtering || lateral || type === "CROSS")) fail("This kind of join cannot be NATURAL.", first.span);
  const join: Join = { kind: "join", type, left, lateral, natural, right: parseSource(cursor), span: left.span };
  if (!applied && !natural) parseJoinCondition(cursor, join);
  return { ...join, span: cursor.since(left) };
}

function parseJoinCondition(cursor: Cursor, join: Join): void {
  if (cursor.has("usingJoins")) {
    if (cursor.take("on")) join.on = parseExpression(cursor);
    else if (cursor.take("using")) join.using = parseNames(cursor);
    if (join.using && join.lateral) fail("A LATERAL join cannot have USING. Write ON instead.", cursor.since(join));
    return;
  }
  if (join.type === "CROSS") return;
  // In `a JOIN b JOIN c ON … ON …`, the first ON belongs to the inner join.
  join.right = cursor.nested(() => parseJoins(cursor, join.right));
  if (cursor.at("using", "(")) fail("T-SQL has no USING. Write ON a.x = b.x instead.", cursor.peek().span);
  cursor.expect("on");
  join.on = parseExpression(cursor);
}

function parseSource(cursor: Cursor): Source {
  const first = cursor.peek();
  if (cursor.has("queryShorthands") && cursor.at("values")) {
    const query = queryOf(parseValues(cursor));
    return { kind: "derived", query, alias: parseAlias(cursor), span: cursor.since(first) };
  }
  if (cursor.at("(")) return parseParenthesised(cursor);
  if (first.kind === "variable") unsupported("A table variable", first.span);
  if (first.kind === "word" && cursor.peek(1).key === "(" && cursor.peek(2).key !== "nolock")
    return parseFunctionSource(cursor);
  const table = parseTable(cursor);
  cursor.refuseAny("version as of", "timestamp as of", "for system_time", "for version", "for timestamp");
  if (!cursor.has("hints")) {
    const alias = parseAlias(cursor);
    if (cursor.at("with", "(", "nolock")) fail("Spark SQL has no WITH (NOLOCK). Remove it.", cursor.peek().span);
    return { ...table, alias };
  }
  const alias = takeAliasStart(cursor) ? { name: cursor.name() } : undefined;
  skipTableHints(cursor);
  return { ...table, alias };
}

/** Parses a subquery, or joins in parentheses. */
function parseParenthesised(cursor: Cursor): Source {
  const first = cursor.peek();
  if (holdsQuery(cursor)) {
    const query = cursor.parenthesised(() =>
      cursor.at("values") && !cursor.has("queryShorthands") ? queryOf(parseValues(cursor)) : cursor.query(),
    );
    return { kind: "derived", query, alias: parseAlias(cursor), span: cursor.since(first) };
  }
  const joins = cursor.parenthesised(() => cursor.nested(() => parseJoins(cursor, parseSource(cursor))));
  if (!cursor.has("queryShorthands") || !takeAliasStart(cursor)) return joins;
  const alias = parseNameAndColumns(cursor);
  return { kind: "derived", query: queryOf(selectAll(joins)), alias, span: cursor.since(first) };
}

const QUERY_STARTS = words("select with values from table");
const QUERY_CONTINUATIONS = words(") union except intersect minus order limit");

/** Tells `((SELECT …) UNION …)` from `((SELECT …) a JOIN …)`, by what follows each inner parenthesis. */
function holdsQuery(cursor: Cursor): boolean {
  let opened = 0;
  while (cursor.peek(opened).key === "(") opened++;
  if (!QUERY_STARTS.has(cursor.peek(opened).key)) return false;
  for (let ahead = opened, depth = opened; opened > 1 && cursor.peek(ahead).kind !== "end"; ahead++) {
    const { key } = cursor.peek(ahead);
    depth += Number(key === "(") - Number(key === ")");
    if (depth >= opened) continue;
    if (!QUERY_CONTINUATIONS.has(cursor.peek(ahead + 1).key)) return false;
    opened = depth;
  }
  return true;
}

const FILE_FORMATS = words("parquet delta csv json orc text avro binaryfile xml");

/** Parses a table's name, and notes it if it comes from outside the program. */
export function parseTable(cursor: Cursor): Extract<Source, { kind: "table" }> {
  const first = cursor.peek();
  const parts = parseParts(cursor);
  const span = cursor.since(first);
  const [head = "", path = ""] = parts;
  if (FILE_FORMATS.has(head.toLowerCase()) && /[/.:]/.test(path)) unsupported("Reading files by their path", span);
  if (cursor.at("(") && cursor.peek(1).key !== "nolock") unsupported(`The table function ${parts.join(".")}`, span);
  // The collation is not known yet, so another case of a CTE's name is left for the binder to judge.
  const isLocal =
    cursor.localNames.some((name) => name.toLowerCase() === head.toLowerCase()) ||
    (cursor.has("tempTables") && head.startsWith("#"));
  if (parts.length > 1 || !isLocal) cursor.outsideNames.push({ parts, span });
  return { kind: "table", parts, span };
}

/** `SELECT * FROM from`. */
export function selectAll(from: Source): Select {
  const { span } = from;
  return { kind: "select", distinct: false, items: [{ kind: "star", qualifier: [], except: [], span }], from, span };
}

/** Wraps a body that has no WITH, ORDER BY or LIMIT. */
export function queryOf(body: QueryBody): Query {
  return { kind: "query", ctes: [], body, order: [], span: body.span };
}

/** Parses VALUES and its rows. */
export function parseValues(cursor: Cursor): QueryBody {
  const first = cursor.next();
  const value = (): Expression => parseExpression(cursor);
  const rows = cursor.list(() =>
    cursor.has("queryShorthands") && !cursor.at("(") ? [value()] : cursor.parenthesised(() => cursor.list(value)),
  );
  return { kind: "values", rows, span: cursor.since(first) };
}
