import type { Cursor } from "./cursor.ts";
import { parseExpression } from "./expression.ts";
import { parseAlias, parseAliasName, parseParts } from "./names.ts";
import type { Alias, Node, Pivot, Source, Unpivot } from "./tree.ts";

/** Parses a PIVOT or an UNPIVOT of `input`, if one comes next. */
export function parseReshaping(cursor: Cursor, input: Source): Source | undefined {
  if (cursor.take("pivot")) return parsePivot(cursor, input);
  return cursor.take("unpivot") ? parseUnpivot(cursor, input) : undefined;
}

function parsePivot(cursor: Cursor, input: Source): Pivot {
  const rich = cursor.has("richPivots");
  cursor.expect("(");
  const aggregate = (): Pivot["aggregates"][number] => ({
    value: parseExpression(cursor),
    alias: rich && !cursor.at("for") ? parseAliasName(cursor) : undefined,
  });
  const aggregates = rich ? cursor.list(aggregate) : [aggregate()];
  cursor.expect("for");
  const on = oneOrSeveral(cursor, () => parseColumn(cursor));
  const cases = parseCases(cursor, (): Pivot["cases"][number] => {
    if (rich) return { values: oneOrSeveral(cursor, () => parseExpression(cursor)), alias: parseAliasName(cursor) };
    // T-SQL writes each value as the name of the column that it becomes.
    const alias = cursor.name();
    return { values: [{ kind: "string", national: true, ...alias }], alias };
  });
  const alias = rich ? undefined : requiredAlias(cursor);
  return { kind: "pivot", input, aggregates, on, cases, alias, span: cursor.since(input) };
}

function parseUnpivot(cursor: Cursor, input: Source): Unpivot {
  const rich = cursor.has("richPivots");
  const keepsNulls = rich && !cursor.take("exclude", "nulls") && cursor.take("include", "nulls");
  cursor.expect("(");
  const values = oneOrSeveral(cursor, () => cursor.name());
  cursor.expect("for");
  const label = cursor.name();
  const cases = parseCases(cursor, () => ({
    columns: oneOrSeveral(cursor, () => parseColumn(cursor)),
    alias: rich ? parseAliasName(cursor) : undefined,
  }));
  const alias = rich ? parseAlias(cursor) : requiredAlias(cursor);
  return { kind: "unpivot", input, keepsNulls, values, label, cases, alias, span: cursor.since(input) };
}

function parseCases<T>(cursor: Cursor, item: () => T): T[] {
  cursor.expect("in");
  const cases = cursor.parenthesised(() => cursor.list(item));
  cursor.expect(")");
  return cases;
}

function oneOrSeveral<T>(cursor: Cursor, item: () => T): T[] {
  return cursor.has("richPivots") && cursor.at("(") ? cursor.parenthesised(() => cursor.list(item)) : [item()];
}

function parseColumn(cursor: Cursor): Node<"column"> {
  const first = cursor.peek();
  return { kind: "column", parts: parseParts(cursor), span: cursor.since(first) };
}

function requiredAlias(cursor: Cursor): Alias {
  return parseAlias(cursor) ?? cursor.stuck("an alias");
}
