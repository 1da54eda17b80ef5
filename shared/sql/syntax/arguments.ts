import { unsupported } from "../failure.ts";
import type { Cursor } from "./cursor.ts";
import type { CallNode, Expression } from "./tree.ts";

/** Parsers for what a primary holds: any `expression`, or a `value` that stops before IN and the like. */
export type Inner = { expression: () => Expression; value: () => Expression };

type Arguments = Pick<CallNode, "name" | "args" | "star" | "distinct" | "labels">;

/** The words that may stand for the commas of a call, in order. */
const SEPARATORS = new Map([
  ["substring", ["from", "for"]],
  ["substr", ["from", "for"]],
  ["overlay", ["placing", "from", "for"]],
  ["position", ["in"]],
]);

/** Parses what stands between the parentheses of a call. Keyword forms become the plain calls that they mean. */
export function parseArguments(cursor: Cursor, name: string, inner: Inner): Arguments {
  if (cursor.at(")")) return { name, args: [] };
  if (cursor.take("*")) return { name, args: [], star: true };
  if (name === "trim") return parseTrim(cursor, inner);
  if ((name === "struct" || name === "arrays_zip") && cursor.has("collections"))
    return { name, ...parseFields(cursor, inner) };
  const standard = cursor.has("sqlFunctionSyntax");
  if (standard && name === "extract") {
    const { text, span } = cursor.next();
    cursor.expect("from");
    return { name, args: [{ kind: "string", text, span }, inner.value()] };
  }
  const distinct = cursor.take("distinct");
  if (!distinct && !cursor.at("all", ")")) cursor.take("all");
  const argument = (): Expression => parseLambda(cursor, inner) ?? inner.expression();
  const args = [standard && name === "position" ? inner.value() : argument()];
  for (const word of (standard && SEPARATORS.get(name)) || []) {
    if (!cursor.take(word)) break;
    args.push(inner.value());
  }
  if (args.length === 1) while (cursor.take(",")) args.push(argument());
  return { name, args, distinct };
}

/** Parses the values of a struct or a row. A field is named by its AS, or after the column or field that it reads. */
export function parseFields(cursor: Cursor, inner: Inner): Pick<CallNode, "args" | "labels"> {
  const fields = cursor.list(() => {
    const value = inner.expression();
    return { value, label: cursor.has("collections") && cursor.take("as") ? cursor.name().text : ownName(value) };
  });
  return { args: fields.map(({ value }) => value), labels: fields.map(({ label }) => label) };
}

function ownName(node: Expression): string | undefined {
  if (node.kind === "column") return node.parts.at(-1);
  if (node.kind === "parameter") return node.name;
  return node.kind === "subscript" && node.index.kind === "string" ? node.index.text : undefined;
}

function parseTrim(cursor: Cursor, inner: Inner): Arguments {
  const first = cursor.peek();
  const isSide = ["both", "leading", "trailing"].includes(first.key) && cursor.peek(1).key !== ")";
  const side = isSide ? cursor.next().key : "both";
  const characters = cursor.at("from") ? [] : cursor.list(inner.expression);
  if (!isSide && !cursor.at("from")) return { name: "trim", args: characters };
  if (characters.length > 1) cursor.stuck(")");
  cursor.expect("from");
  const subject = inner.expression();
  const standard = cursor.has("sqlFunctionSyntax");
  if (!standard && characters.length === 0) unsupported("TRIM with FROM and no characters", cursor.since(first));
  // Spark's ltrim and rtrim take the characters first, and T-SQL's take them last.
  const trim = (name: string, text: Expression): Arguments => ({
    name,
    args: standard ? [...characters, text] : [text, ...characters],
  });
  if (side !== "both") return trim(side === "leading" ? "ltrim" : "rtrim", subject);
  return trim("ltrim", { kind: "call", ...trim("rtrim", subject), span: cursor.since(first) });
}

function atLambda(cursor: Cursor): boolean {
  if (!cursor.at("(")) return cursor.atName() && cursor.peek(1).key === "->";
  let ahead = 1;
  while (cursor.atName(ahead) && cursor.peek(ahead + 1).key === ",") ahead += 2;
  return cursor.peek(ahead + 1).key === ")" && cursor.peek(ahead + 2).key === "->";
}

function parseLambda(cursor: Cursor, inner: Inner): Expression | undefined {
  if (!cursor.has("collections") || !atLambda(cursor)) return undefined;
  const first = cursor.peek();
  const name = (): string => cursor.grammar.foldName(cursor.name().text);
  const parameters = cursor.at("(") ? cursor.parenthesised(() => cursor.list(name)) : [name()];
  cursor.expect("->");
  cursor.parameters.push(...parameters);
  const body = inner.expression();
  cursor.parameters.length -= parameters.length;
  return { kind: "lambda", parameters, body, span: cursor.since(first) };
}
