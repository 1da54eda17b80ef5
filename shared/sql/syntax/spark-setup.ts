import { unsupported } from "../failure.ts";
import type { Cursor } from "./cursor.ts";
import { parseExpression } from "./expression.ts";
import { parseNameAndColumns, parseNames, parseParts } from "./names.ts";
import { parseType } from "./literal.ts";
import type { Name, Statement } from "./tree.ts";
import { parseTable, queryOf, selectAll } from "./source.ts";

/** Parses a Spark statement that is not a query, if it is one that we run. */
export function parseSparkSetup(cursor: Cursor): Statement[] | undefined {
  const first = cursor.peek();
  if (cursor.take("create")) return [parseCreate(cursor, first)];
  if (cursor.take("drop", "view")) return [parseDropView(cursor, first)];
  if (cursor.take("cache", "table") || cursor.take("cache", "lazy", "table")) {
    const defines = cursor.peek(1).key === "as" || cursor.peek(1).key === "select";
    return [defines ? parseView(cursor, first, false) : parseMention(cursor, first)];
  }
  if (cursor.take("uncache", "table", "if", "exists")) {
    parseParts(cursor);
    return [];
  }
  if (cursor.take("uncache", "table") || cursor.take("refresh", "table")) return [parseMention(cursor, first)];
  if (cursor.take("clear", "cache")) return [];
  if (cursor.take("declare")) return [parseDeclare(cursor, first)];
  if (cursor.take("set", "var") || cursor.take("set", "variable")) return parseAssignment(cursor, first);
  return cursor.take("set") ? skipSetting(cursor, first) : undefined;
}

function parseCreate(cursor: Cursor, first: Name): Statement {
  const replace = cursor.take("or", "replace");
  if (!cursor.take("temporary", "view") && !cursor.take("temp", "view"))
    unsupported("Creating anything but a temporary view", cursor.since(first));
  return parseView(cursor, first, replace);
}

function parseView(cursor: Cursor, first: Name, replace: boolean): Statement {
  const target = parseNameAndColumns(cursor);
  if (cursor.at("using")) unsupported("A view that reads files with USING", cursor.peek().span);
  if (cursor.take("comment")) cursor.next();
  if (!cursor.take("as") && first.text.toLowerCase() === "create") cursor.stuck("AS");
  const query = cursor.query();
  const folded = cursor.grammar.foldName(target.name.text);
  if (!cursor.localNames.includes(folded)) cursor.localNames.push(folded);
  return { kind: "createAs", target, query, replace, span: cursor.since(first) };
}

function parseDropView(cursor: Cursor, first: Name): Statement {
  const ifExists = cursor.take("if", "exists");
  const name = cursor.name();
  if (cursor.at(".")) unsupported("Dropping a view that is not temporary", cursor.since(first));
  const index = cursor.localNames.indexOf(cursor.grammar.foldName(name.text));
  if (index >= 0) cursor.localNames.splice(index, 1);
  return { kind: "drop", name, ifExists, span: cursor.since(first) };
}

function parseMention(cursor: Cursor, first: Name): Statement {
  return { kind: "mention", query: queryOf(selectAll(parseTable(cursor))), span: cursor.since(first) };
}

function parseDeclare(cursor: Cursor, first: Name): Statement {
  const replace = cursor.take("or", "replace");
  if (!cursor.take("variable")) cursor.take("var");
  const name = cursor.name();
  const type = cursor.at("default") || cursor.at("=") ? undefined : parseType(cursor);
  const value = cursor.take("default") || cursor.take("=") ? parseExpression(cursor) : undefined;
  return { kind: "declare", name, type, value, replace, span: cursor.since(first) };
}

function parseAssignment(cursor: Cursor, first: Name): Statement[] {
  if (cursor.at("(")) {
    const names = parseNames(cursor);
    cursor.expect("=");
    return [{ kind: "assignRow", names, query: cursor.parenthesised(cursor.query), span: cursor.since(first) }];
  }
  // Every value is computed before any variable changes, as the columns of one row are.
  const pairs = cursor.list(() => {
    const alias = cursor.name();
    cursor.expect("=");
    cursor.refuseAny("default");
    return { kind: "value" as const, alias, value: parseExpression(cursor) };
  });
  const span = cursor.since(first);
  const query = queryOf({
    kind: "select",
    distinct: false,
    items: pairs.map(({ kind, value }) => ({ kind, value })),
    span,
  });
  return [{ kind: "assignRow", names: pairs.map(({ alias }) => alias), query, span }];
}

/** Settings that tune speed, or that restate what the preview assumes, in lower case and without spaces. */
const HARMLESS_SETTINGS = [
  /^spark\.sql\.(shuffle\.partitions|autobroadcastjointhreshold|broadcasttimeout|adaptive\.[\w.]+)=/,
  /^spark\.sql\.(ansi\.enabled|casesensitive)=false$/,
  /^(spark\.sql\.session\.timezone=|timezone)utc$/,
];

function skipSetting(cursor: Cursor, first: Name): Statement[] {
  let setting = "";
  while (cursor.peek().kind !== "end" && !cursor.at(";")) setting += cursor.next().text;
  if (HARMLESS_SETTINGS.some((pattern) => pattern.test(setting.toLowerCase()))) return [];
  return unsupported(`SET ${setting.replace(/^timezone.*/i, "TIME ZONE").split("=")[0]}`, cursor.since(first));
}
