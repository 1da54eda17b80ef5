import { fail, unsupported } from "../failure.ts";
import type { Cursor } from "./cursor.ts";
import { parseType } from "./literal.ts";
import { parsePrimary } from "./primary.ts";
import type { Comparison, Expression } from "./tree.ts";

/** Parses a value or a condition. */
export function parseExpression(cursor: Cursor): Expression {
  return cursor.nested(() => parseLogical(cursor, "OR", () => parseLogical(cursor, "AND", () => parseNot(cursor))));
}

function parseLogical(cursor: Cursor, operator: "AND" | "OR", operand: () => Expression): Expression {
  const first = operand();
  const operands = [first];
  while (cursor.take(operator.toLowerCase())) operands.push(operand());
  return operands.length === 1 ? first : { kind: "logical", operator, operands, span: cursor.since(first) };
}

function parseNot(cursor: Cursor): Expression {
  const first = cursor.peek();
  if (!cursor.take("not") && !(cursor.has("booleans") && cursor.take("!"))) return parsePredicate(cursor);
  return { kind: "not", operand: cursor.nested(() => parseNot(cursor)), span: cursor.since(first) };
}

const COMPARISONS = new Map<string, Comparison>([
  ["=", "="],
  ["<>", "<>"],
  ["!=", "<>"],
  ["<", "<"],
  ["<=", "<="],
  [">", ">"],
  [">=", ">="],
  ["==", "="],
  ["<=>", "<=>"],
  ["!<", ">="],
  ["!>", "<="],
]);

const OPPOSITES: Partial<Record<Comparison, Comparison>> = {
  "=": "<>",
  "<>": "=",
  "<": ">=",
  "<=": ">",
  ">": "<=",
  ">=": "<",
};

const SHIFTS = new Map([
  ["<<", "shiftleft"],
  [">>", "shiftright"],
  [">>>", "shiftrightunsigned"],
]);

function not(operand: Expression): Expression {
  return { kind: "not", operand, span: operand.span };
}

function takeQuantifier(cursor: Cursor): "any" | "all" | undefined {
  if (!["any", "some", "all"].some((word) => cursor.at(word, "("))) return undefined;
  return cursor.next().key === "all" ? "all" : "any";
}

/** `x > ALL (…)` is `NOT x <= ANY (…)`, for NULL and for no rows too. */
function parseQuantified(cursor: Cursor, operand: Expression, operator: Comparison, isAll: boolean): Expression {
  const query = cursor.parenthesised(cursor.query);
  const test = { kind: "inQuery", operand, query, span: cursor.since(operand) } as const;
  return isAll ? not({ ...test, operator: OPPOSITES[operator] }) : { ...test, operator };
}

function parseComparison(cursor: Cursor): Expression {
  const left = parseOperators(cursor);
  const operator = COMPARISONS.get(cursor.peek().key);
  if (!operator) return left;
  cursor.next();
  const quantifier = cursor.has("quantifiedComparisons") && takeQuantifier(cursor);
  if (quantifier) return parseQuantified(cursor, left, operator, quantifier === "all");
  if (cursor.atSubquery(1) && takeQuantifier(cursor))
    fail("Spark cannot compare with ANY, SOME or ALL of a subquery. Use IN, EXISTS, min or max.", cursor.since(left));
  return { kind: "compare", operator, left, right: parseOperators(cursor), span: cursor.since(left) };
}

function parsePredicate(cursor: Cursor): Expression {
  const operand = parseComparison(cursor);
  const isTest = cursor.take("is");
  const negated = cursor.take("not");
  const test = isTest ? parseIs(cursor, operand) : parseMatch(cursor, operand, negated);
  if (!test) return negated ? cursor.stuck("IN, LIKE or BETWEEN") : operand;
  return negated ? not(test) : test;
}

function parseIs(cursor: Cursor, left: Expression): Expression {
  if (cursor.take("null")) return { kind: "isNull", operand: left, span: cursor.since(left) };
  if (cursor.has("booleans") && cursor.take("unknown")) {
    const span = cursor.since(left);
    return { kind: "isNull", operand: { kind: "logical", operator: "AND", operands: [left], span }, span };
  }
  if (cursor.has("booleans") && (cursor.at("true") || cursor.at("false"))) {
    const value = cursor.next().key === "true";
    const span = cursor.since(left);
    return { kind: "compare", operator: "<=>", left, right: { kind: "boolean", value, span }, span };
  }
  if (!cursor.take("distinct", "from")) cursor.stuck("NULL");
  const right = parseOperators(cursor);
  const span = cursor.since(left);
  return { kind: "not", operand: { kind: "compare", operator: "<=>", left, right, span }, span };
}

function parseMatch(cursor: Cursor, operand: Expression, negated: boolean): Expression | undefined {
  if (cursor.take("between")) {
    const low = parseOperators(cursor);
    cursor.expect("and");
    return { kind: "between", operand, low, high: parseOperators(cursor), span: cursor.since(operand) };
  }
  if (cursor.take("in")) {
    if (cursor.atSubquery()) {
      return { kind: "inQuery", operand, query: cursor.parenthesised(cursor.query), span: cursor.since(operand) };
    }
    const items = cursor.parenthesised(() => cursor.list(() => parseExpression(cursor)));
    if (items.length === 1 && items[0]?.kind === "subquery")
      unsupported("IN with a subquery in two pairs of parentheses", items[0].span);
    return { kind: "inList", operand, items, span: cursor.since(operand) };
  }
  const extended = cursor.has("patternOperators");
  if (extended && (cursor.take("rlike") || cursor.take("regexp"))) {
    return { kind: "call", name: "rlike", args: [operand, parseOperators(cursor)], span: cursor.since(operand) };
  }
  const ignoreCase = extended && cursor.take("ilike");
  if (!ignoreCase && !cursor.take("like")) return undefined;
  const quantifier = extended && takeQuantifier(cursor);
  if (quantifier) {
    const patterns = cursor.parenthesised(() => cursor.list(() => parseExpression(cursor)));
    const span = cursor.since(operand);
    // NOT applies to each pattern, so NOT LIKE ANY is the negation of LIKE ALL.
    const operator = (quantifier === "any") === negated ? "AND" : "OR";
    const operands = patterns.map((pattern): Expression => ({ kind: "like", operand, pattern, ignoreCase, span }));
    return { kind: "logical", operator, operands, span };
  }
  const pattern = parseOperators(cursor);
  let escape: string | undefined;
  if (cursor.take("escape")) escape = cursor.peek().kind === "string" ? cursor.next().text : cursor.stuck("a string");
  return { kind: "like", operand, pattern, escape, ignoreCase, span: cursor.since(operand) };
}

/** Parses the operators from `level` of the dialect's precedence table inward. */
function parseOperators(cursor: Cursor, level = 0, inShift = false): Expression {
  const { operators } = cursor.grammar;
  return cursor.nested(() => {
    let left = parseSigned(cursor);
    for (;;) {
      const { key } = cursor.peek();
      const shift = SHIFTS.get(key);
      // A shift binds just more loosely than addition.
      const addition = operators.findIndex((row) => row.includes("+"));
      if (shift && level <= addition && !inShift) {
        cursor.next();
        cursor.deepen();
        const args = [left, parseOperators(cursor, addition, true)];
        left = { kind: "call", name: shift, args, span: cursor.since(left) };
        continue;
      }
      const found = operators.findIndex((row) => row.some((candidate) => candidate === key));
      const operator = operators[found]?.find((candidate) => candidate === key);
      if (!operator || found < level) return left;
      cursor.next();
      cursor.deepen();
      left = { kind: "binary", operator, left, right: parseOperators(cursor, found + 1), span: cursor.since(left) };
    }
  }, 0);
}

function parseSigned(cursor: Cursor): Expression {
  const first = cursor.peek();
  if (cursor.take("~"))
    return { kind: "complement", operand: cursor.nested(() => parseSigned(cursor)), span: cursor.since(first) };
  if (first.key === "-" || first.key === "+") {
    cursor.next();
    // In T-SQL a sign binds as loosely as subtraction, so 8 / -2 * 2 is 8 / -(2 * 2).
    const operand = cursor.nested(() => (cursor.has("looseSigns") ? parseOperators(cursor, 1) : parseSigned(cursor)));
    const span = cursor.since(first);
    if (first.key === "-" && operand.kind === "number" && !operand.text.startsWith("-")) {
      return { kind: "number", text: `-${operand.text}`, span };
    }
    return { kind: "sign", operator: first.key, operand, span };
  }
  let operand = parsePrimary(cursor, {
    expression: () => parseExpression(cursor),
    value: () => cursor.nested(() => parseOperators(cursor)),
  });
  for (let longer = parseSuffix(cursor, operand); longer; longer = parseSuffix(cursor, operand)) {
    cursor.deepen();
    operand = longer;
  }
  cursor.refuseAny("at time zone");
  return operand;
}

/** Parses one subscript, field, `::` cast or COLLATE, if one comes next. */
function parseSuffix(cursor: Cursor, operand: Expression): Expression | undefined {
  if (cursor.has("collections") && cursor.take("[")) {
    const index = parseExpression(cursor);
    cursor.expect("]");
    return { kind: "subscript", operand, index, span: cursor.since(operand) };
  }
  if (cursor.has("collections") && cursor.take("."))
    return { kind: "subscript", operand, index: { kind: "string", ...cursor.name() }, span: cursor.since(operand) };
  if (cursor.has("typedLiterals") && cursor.take("::"))
    return { kind: "cast", operand, type: parseType(cursor), mode: "cast", span: cursor.since(operand) };
  if (!cursor.take("collate")) return undefined;
  return { kind: "collate", operand, collation: cursor.name().text, span: cursor.since(operand) };
}
