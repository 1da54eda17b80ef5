import { fail, unsupported } from "../failure.ts";
import type { Cursor } from "./cursor.ts";
import { parseExpression } from "./expression.ts";
import type { Expression, GroupBy } from "./tree.ts";

type Sets = Expression[][];

const MOST_SETS = 4096;

/** Parses what follows GROUP, and spells out any ROLLUP, CUBE or GROUPING SETS. */
export function parseGroupBy(cursor: Cursor): GroupBy | "all" {
  cursor.expect("by");
  if (cursor.has("groupByAll") && cursor.take("all")) return "all";
  cursor.refuseAny("all");
  let plain = true;
  const factors = cursor.list(() => {
    const sets = parseSets(cursor) ?? (cursor.has("emptyGroupBy") && cursor.take("(", ")") ? [[]] : undefined);
    plain &&= !sets;
    return sets ?? [[parseExpression(cursor)]];
  });
  const keys = inWrittenOrder(factors.flat(2));
  if (!plain) return { keys, sets: factors.reduce((left, right) => product(left, right, cursor)) };
  const units = keys.map((key) => [key]);
  if (cursor.take("with", "rollup")) return { keys, sets: rollup(units) };
  if (cursor.take("with", "cube")) return { keys, sets: cube(units, cursor) };
  const sets = cursor.has("queryShorthands") && cursor.at("grouping") ? parseSets(cursor) : undefined;
  return { keys: inWrittenOrder([...keys, ...(sets ?? []).flat()]), sets };
}

function inWrittenOrder(keys: Expression[]): Expression[] {
  return [...new Set(keys)].toSorted((a, b) => a.span.start - b.span.start);
}

function parseSets(cursor: Cursor): Sets | undefined {
  const list = <T>(item: () => T): T[] => cursor.nested(() => cursor.parenthesised(() => cursor.list(item)));
  if (cursor.take("grouping", "sets")) return list(() => parseSets(cursor) ?? [parseUnit(cursor)]).flat();
  if (!cursor.at("rollup", "(") && !cursor.at("cube", "(")) return undefined;
  const { key, span } = cursor.next();
  const units = list(() => parseUnit(cursor));
  if (units.some((unit) => unit.length === 0)) fail(`${key.toUpperCase()} cannot hold an empty ().`, span);
  return key === "rollup" ? rollup(units) : cube(units, cursor);
}

/** One key, or several in parentheses that come and go together. */
function parseUnit(cursor: Cursor): Expression[] {
  if (cursor.take("(", ")")) return [];
  if (!atWholeParentheses(cursor)) return [parseExpression(cursor)];
  return cursor.parenthesised(() => cursor.list(() => parseExpression(cursor)));
}

/** Tells `(a, b)` from `(a + b) * 2`. */
function atWholeParentheses(cursor: Cursor): boolean {
  if (!cursor.at("(")) return false;
  let ahead = 1;
  for (let depth = 1; depth > 0 && cursor.peek(ahead).kind !== "end"; ahead++) {
    const { key } = cursor.peek(ahead);
    depth += Number(key === "(") - Number(key === ")");
  }
  return [",", ")"].includes(cursor.peek(ahead).key);
}

function rollup(units: Sets): Sets {
  return [...units.map((_, dropped) => units.slice(0, units.length - dropped).flat()), []];
}

function cube(units: Sets, cursor: Cursor): Sets {
  return units.reduce<Sets>((sets, unit) => product(sets, [unit, []], cursor), [[]]);
}

function product(left: Sets, right: Sets, cursor: Cursor): Sets {
  if (left.length * right.length > MOST_SETS)
    unsupported(`A GROUP BY of more than ${MOST_SETS} sets`, cursor.peek(-1).span);
  return left.flatMap((first) => right.map((second) => [...first, ...second]));
}
