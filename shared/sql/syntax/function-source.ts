import { unsupported } from "../failure.ts";
import type { Cursor } from "./cursor.ts";
import { parseExpression } from "./expression.ts";
import { parseAlias, takeAliasStart } from "./names.ts";
import { parseType } from "./literal.ts";
import type { FunctionSource, JsonColumn } from "./tree.ts";

/** Parses a table function in FROM, with its alias. */
export function parseFunctionSource(cursor: Cursor): FunctionSource {
  const call = parseCall(cursor);
  const declares = call.name === "openjson" && cursor.take("with");
  const schema = declares ? cursor.parenthesised(() => cursor.list(() => parseJsonColumn(cursor))) : undefined;
  return { ...call, schema, alias: parseAlias(cursor) };
}

/** Parses what follows LATERAL VIEW. */
export function parseLateralView(cursor: Cursor): FunctionSource {
  const outer = cursor.take("outer");
  const call = parseCall(cursor);
  const name = cursor.at("as") ? { text: "", span: call.span } : cursor.name();
  const columns = takeAliasStart(cursor) ? cursor.list(() => cursor.name()) : undefined;
  return { ...call, outer, alias: { name, columns } };
}

function parseCall(cursor: Cursor): FunctionSource {
  const first = cursor.next();
  if (["openrowset", "openquery", "opendatasource", "read_files"].includes(first.key))
    unsupported(`${first.text.toUpperCase()}, which reads from outside the project,`, first.span);
  const args = cursor.parenthesised(() => (cursor.at(")") ? [] : cursor.list(() => parseExpression(cursor))));
  return { kind: "function", name: first.text.toLowerCase(), args, span: cursor.since(first) };
}

function parseJsonColumn(cursor: Cursor): JsonColumn {
  const name = cursor.name();
  const type = parseType(cursor);
  const path = ["string", "national"].includes(cursor.peek().kind) ? cursor.next() : undefined;
  return { name, type, path, asJson: cursor.take("as", "json") };
}
