import type { Sort } from "../../preview/result.ts";
import { words } from "../../sql/syntax/grammar.ts";
import { selectList } from "./select-into.ts";
import { isName, reads, skipTop, type Token } from "./tokens.ts";

/** A query's ORDER BY, as far as its own columns can repeat it. */
export interface RowOrder {
  readonly sorts: readonly Sort[];
  readonly isWhole: boolean;
}

const ORDER_ENDS = words("offset option for ;");

/** A temporary table has no order, so whoever reads it sorts again. `names` are the columns that the query returned. */
export function rowOrderOf(query: readonly Token[], names: readonly string[]): RowOrder {
  const list = selectList(query);
  const items = splitAtCommas(list.slice(skipTop(list, reads(list, 0, "distinct") || reads(list, 0, "all") ? 1 : 0)));
  const sorts: Sort[] = [];
  for (const key of orderKeys(query)) {
    const direction = key.at(-1)?.key;
    const column = columnOf(direction === "asc" || direction === "desc" ? key.slice(0, -1) : key, items, names);
    if (column === -1) return { sorts, isWhole: false };
    if (!sorts.some((sort) => sort.column === column)) sorts.push({ column, descending: direction === "desc" });
  }
  return { sorts, isWhole: true };
}

/** The position of the column with this name, in its exact case if there is one. Otherwise -1. */
export function positionOf(name: string | undefined, names: readonly string[]): number {
  const exact = names.findIndex((each) => each === name);
  return exact === -1 ? names.findIndex((each) => each.toLowerCase() === name?.toLowerCase()) : exact;
}

function orderKeys(query: readonly Token[]): Token[][] {
  const start = query.findIndex(({ depth }, index) => depth === 0 && reads(query, index, "order", "by"));
  if (start === -1) return [];
  const rest = query.slice(start + 2);
  const end = rest.findIndex(({ key, depth }, index) => index > 0 && depth === 0 && ORDER_ENDS.has(key));
  return splitAtCommas(end === -1 ? rest : rest.slice(0, end));
}

function splitAtCommas(tokens: readonly Token[]): Token[][] {
  const items: Token[][] = [[]];
  for (const token of tokens) {
    if (token.key === "," && token.depth === 0) items.push([]);
    else items.at(-1)?.push(token);
  }
  return items;
}

function columnOf(key: readonly Token[], items: readonly Token[][], names: readonly string[]): number {
  const [first] = key;
  if (key.length === 1 && first?.kind === "number")
    return Number(first.text) <= names.length ? Number(first.text) - 1 : -1;
  const named = key.length === 1 && isName(first) ? positionOf(first.text, names) : -1;
  if (named !== -1) return named;
  const alias = items.map((item) => nameGiven(item, key)).find((name) => name !== undefined);
  return positionOf(alias, names);
}

/** The name under which a select item returns this expression, if it does. */
function nameGiven(item: readonly Token[], expression: readonly Token[]): string | undefined {
  if (reads(item, 1, "=") && isSame(item.slice(2), expression)) return item[0]?.text;
  const withoutAlias = item.slice(0, item.at(-2)?.key === "as" ? -2 : -1);
  if (isSame(item, expression) || isSame(withoutAlias, expression)) return item.at(-1)?.text;
  if (expression.length !== 3 || !reads(expression, 1, ".")) return undefined;
  const isStar = item.at(-1)?.key === "*" && (item.length === 1 || isSame(item.slice(0, -1), expression.slice(0, -1)));
  return isStar || isSame(item, expression.slice(2)) ? expression[2]?.text : undefined;
}

function isSame(left: readonly Token[], right: readonly Token[]): boolean {
  return left.length === right.length && left.map(spelling).join("\0") === right.map(spelling).join("\0");
}

function spelling({ kind, text }: Token): string {
  return kind === "word" || kind === "quoted" ? text.toLowerCase() : `${kind} ${text}`;
}
