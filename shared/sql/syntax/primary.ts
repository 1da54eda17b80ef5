import { fail, unsupported } from "../failure.ts";
import { parseTypeName, type SqlType } from "../types.ts";
import type { Cursor } from "./cursor.ts";
import type { CallNode, Expression, Frame, Ordering, Window } from "./tree.ts";

/** Parsers for what a primary holds: any `expression`, or a `value` that stops before IN and the like. */
type Inner = { expression: () => Expression; value: () => Expression };

/** Parses a literal, a name, a call, a CASE, a CAST or something in parentheses. */
export function parsePrimary(cursor: Cursor, inner: Inner): Expression {
  const first = cursor.peek();
  const literal = parseLiteral(cursor);
  if (literal) return literal;
  if (first.kind === "variable") return { kind: "variable", name: cursor.next().text, span: first.span };
  if (cursor.at("(", "select") || cursor.at("(", "with")) {
    return { kind: "subquery", query: cursor.parenthesised(cursor.query), span: cursor.since(first) };
  }
  if (cursor.take("(")) {
    const inside = inner.expression();
    if (cursor.at(",")) unsupported("A row of several values in parentheses", cursor.since(first));
    cursor.expect(")");
    return { ...inside, span: cursor.since(first) };
  }
  if (cursor.take("case")) return parseCase(cursor, inner);
  if (cursor.at("exists", "(") && ["select", "with", "("].includes(cursor.peek(2).key)) {
    cursor.next();
    return { kind: "exists", query: cursor.parenthesised(cursor.query), span: cursor.since(first) };
  }
  if (first.kind === "word" && cursor.peek(1).key === "(") return parseCast(cursor, inner) ?? parseCall(cursor, inner);
  if (cursor.grammar.bareFunctions.has(first.key) && !cursor.atName()) {
    return { kind: "call", name: cursor.next().key, args: [], span: first.span };
  }
  if (!cursor.atName()) cursor.stuck("a value");
  const parts = [cursor.name().text];
  while (cursor.take(".")) parts.push(cursor.name().text);
  if (cursor.at("(")) unsupported(`The function ${parts.join(".")}`, cursor.since(first));
  return { kind: "column", parts, span: cursor.since(first) };
}

function parseLiteral(cursor: Cursor): Expression | undefined {
  const first = cursor.peek();
  const { span } = first;
  if (first.kind === "number") return { kind: "number", text: cursor.next().text, span };
  if (first.kind === "string" || first.kind === "national") {
    let { text } = cursor.next();
    while (cursor.has("typedLiterals") && cursor.peek().kind === "string") text += cursor.next().text;
    return { kind: "string", text, national: first.kind === "national", span: cursor.since(first) };
  }
  if (cursor.take("null")) return { kind: "null", span };
  if (cursor.has("booleans") && (cursor.take("true") || cursor.take("false"))) {
    return { kind: "boolean", value: first.key === "true", span };
  }
  if (!cursor.has("typedLiterals") || first.kind !== "word") return undefined;
  const second = cursor.peek(1);
  if (first.key === "interval" && (second.kind === "string" || second.kind === "number" || second.key === "-"))
    return parseInterval(cursor);
  if (second.kind !== "string" || first.key === "case") return undefined;
  if (!["date", "timestamp"].includes(first.key)) unsupported(`The literal ${first.text} '…'`, span);
  const type = parseType(cursor);
  return {
    kind: "cast",
    operand: { kind: "string", text: cursor.next().text, span: second.span },
    type,
    mode: "literal",
    span: cursor.since(first),
  };
}

function parseInterval(cursor: Cursor): Expression {
  const first = cursor.next();
  let text = (cursor.take("-") ? "-" : "") + cursor.next().text;
  if (!/[a-z]/i.test(text)) text += ` ${cursor.next().key}`;
  const [, amount, unit] = /^\s*([+-]?\d{1,9})\s+(year|month|week|day|hour|minute|second)s?\s*$/i.exec(text) ?? [];
  if (!unit || cursor.at("to") || ["number", "string"].includes(cursor.peek().kind)) {
    unsupported("An INTERVAL that is not a whole number of one unit", cursor.since(first));
  }
  return { kind: "interval", amount: Number(amount), unit: unit.toLowerCase(), span: cursor.since(first) };
}

function parseCase(cursor: Cursor, { expression }: Inner): Expression {
  const first = cursor.peek(-1);
  const subject = cursor.at("when") ? undefined : expression();
  const branches = [];
  do {
    cursor.expect("when");
    const when = expression();
    cursor.expect("then");
    branches.push({ when, result: expression() });
  } while (cursor.at("when"));
  const otherwise = cursor.take("else") ? expression() : undefined;
  cursor.expect("end");
  return { kind: "case", subject, branches, otherwise, span: cursor.since(first) };
}

/** Parses a type's name. T-SQL gives text with no length a `defaultLength` that depends on where it stands. */
export function parseType(cursor: Cursor, defaultLength = 1): SqlType {
  const first = cursor.peek();
  if (first.kind !== "word" && first.kind !== "quoted") cursor.stuck("a type");
  let text = cursor.next().text;
  if (cursor.at("(")) text += `(${cursor.parenthesised(() => cursor.list(() => cursor.next().text)).join(",")})`;
  else if (cursor.has("convert") && /char$/i.test(text)) text += `(${defaultLength})`;
  return parseTypeName(text, cursor.grammar.name) ?? unsupported(`The type ${text}`, cursor.since(first));
}

/** Parses a whole number that is written out. */
function parseCount(cursor: Cursor): number {
  const { kind, text } = cursor.peek();
  return kind === "number" && /^\d{1,9}$/.test(text) ? Number(cursor.next().text) : cursor.stuck("a whole number");
}

function parseCast(cursor: Cursor, { expression }: Inner): Expression | undefined {
  const first = cursor.peek();
  const mode = first.key.startsWith("try_") ? "try" : "cast";
  if (cursor.take("cast", "(") || cursor.take("try_cast", "(")) {
    const operand = expression();
    cursor.expect("as");
    const type = parseType(cursor, 30);
    cursor.expect(")");
    return { kind: "cast", operand, type, mode, span: cursor.since(first) };
  }
  if (!cursor.has("convert") || !(cursor.take("convert", "(") || cursor.take("try_convert", "("))) return undefined;
  const type = parseType(cursor, 30);
  cursor.expect(",");
  const operand = expression();
  const style = cursor.take(",") ? parseCount(cursor) : undefined;
  cursor.expect(")");
  return { kind: "cast", operand, type, mode, style, span: cursor.since(first) };
}

function parseCall(cursor: Cursor, inner: Inner): Expression {
  const first = cursor.next();
  const call: CallNode = { kind: "call", name: first.key, args: [], span: first.span };
  const standard = cursor.has("sqlFunctionSyntax");
  cursor.expect("(");
  if (standard && call.name === "extract") {
    const { text, span } = cursor.next();
    cursor.expect("from");
    call.args = [{ kind: "string", text, span }, inner.value()];
  } else if (cursor.take("*")) call.star = true;
  else if (!cursor.at(")")) {
    if (call.name === "trim") cursor.refuseAny("both", "leading", "trailing");
    call.distinct = cursor.take("distinct");
    call.args = cursor.list(inner.expression);
  }
  cursor.expect(")");
  if (cursor.take("within", "group")) {
    call.within = cursor.parenthesised(() =>
      cursor.at("order") ? parseOrderBy(cursor, inner.expression) : cursor.stuck("ORDER BY"),
    );
  }
  if (standard && cursor.take("filter", "(", "where")) {
    call.filter = inner.expression();
    cursor.expect(")");
  }
  call.ignoreNulls = cursor.take("ignore", "nulls");
  if (!call.ignoreNulls) cursor.take("respect", "nulls");
  if (cursor.take("over")) {
    if (cursor.atName()) unsupported("A named window", cursor.peek().span);
    call.over = cursor.parenthesised(() => parseWindow(cursor, inner.expression));
  }
  return { ...call, span: cursor.since(first) };
}

/** Parses an ORDER BY, if one comes next. */
export function parseOrderBy(cursor: Cursor, expression: () => Expression): Ordering[] {
  if (!cursor.take("order")) return [];
  cursor.expect("by");
  cursor.refuseAny("all");
  return cursor.list(() => {
    const value = expression();
    const descending = !cursor.take("asc") && cursor.take("desc");
    if (!cursor.has("nullsOrder") || !cursor.take("nulls")) return { value, descending };
    if (cursor.take("first")) return { value, descending, nulls: "FIRST" };
    cursor.expect("last");
    return { value, descending, nulls: "LAST" };
  });
}

function parseWindow(cursor: Cursor, expression: () => Expression): Window {
  const partition = cursor.take("partition", "by") ? cursor.list(expression) : [];
  const order = parseOrderBy(cursor, expression);
  return { partition, order, frame: cursor.at("rows") || cursor.at("range") ? parseFrame(cursor) : undefined };
}

function parseFrame(cursor: Cursor): Frame {
  const first = cursor.next();
  const bound = (): number => {
    if (cursor.take("current", "row")) return 0;
    const distance = cursor.take("unbounded") ? Infinity : parseCount(cursor);
    if (cursor.take("preceding")) return -distance;
    cursor.expect("following");
    return distance;
  };
  const between = cursor.take("between");
  const from = bound();
  if (between) cursor.expect("and");
  const to = between ? bound() : 0;
  if (from > to || from === Infinity || to === -Infinity) fail("This frame starts after it ends.", cursor.since(first));
  return { unit: first.key === "rows" ? "ROWS" : "RANGE", from, to };
}
