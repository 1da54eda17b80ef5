import { selectList } from "../../fabric/tsql/select-into.ts";
import { reads, skipTop, type Token } from "../../fabric/tsql/tokens.ts";
import { Refusal } from "../../refusal.ts";
import type { Insertion } from "../insertions.ts";
import type { Bound } from "./verdict-query.ts";

/** Holds the author's rows, since T-SQL can nest neither a CTE nor an ORDER BY. */
export const RESULT_TABLE = "#selvedge_result";

const TOP_ONE = " top (1) /*selvedge*/";
const FETCH_ONE = " fetch next 1 rows only /*selvedge*/";
const OFFSET_AND_FETCH = ` offset 0 rows /*selvedge*/${FETCH_ONE}`;
const TOP_INSTEAD = " top (1) /*selvedge: ";
const ONE_INSTEAD = " 1 /*selvedge: ";
const END_INSTEAD = " :selvedge*/";

/**
 * Weaver may run several files on one connection, where a batch is bound against the table that the last one left. So
 * a table that is read for a column is named after that column.
 */
export function resultTable(bound: Bound): string {
  if (bound.kind !== "value") return RESULT_TABLE;
  const codes = Array.from(`${bound.operand.type} ${bound.column}`, (character) => character.codePointAt(0) ?? 0);
  const hash = codes.reduce((sum, code) => Math.imul(sum ^ code, 0x01000193), 0x811c9dc5) >>> 0;
  return `${RESULT_TABLE}_${hash.toString(16).padStart(8, "0")}`;
}

/** All that `capture` can insert. One that ends another comes after it. */
export function captureTexts(table: string): string[] {
  return [into(table), TOP_ONE, OFFSET_AND_FETCH, FETCH_ONE, TOP_INSTEAD, ONE_INSTEAD, END_INSTEAD];
}

/** Refuses a query's shape. */
export function shapeRefusal(message: string): Refusal {
  return new Refusal("expectation-shape", message);
}

/** Makes a query select into a table, all its rows or only the first. */
export function capture(query: readonly Token[], table: string, onlyFirst: boolean): Insertion[] {
  const last = selectList(query).at(-1);
  if (!last) throw shapeRefusal("The query selects nothing. Write a SELECT with its columns.");
  const outer = query.filter(({ depth }) => depth === 0);
  if (outer.some(({ key }, index) => key === "for" && /^(?:xml|json|browse)$/.test(outer[index + 1]?.key ?? ""))) {
    throw shapeRefusal("A query with FOR XML, FOR JSON or FOR BROWSE cannot take an expectation. Remove that clause.");
  }
  const insertions = [{ at: last.span.end, text: into(table) }, ...(onlyFirst ? firstRow(query) : [])];
  return insertions.toSorted((a, b) => a.at - b.at);
}

function into(table: string): string {
  return ` into ${table} `;
}

/** A temporary table has no order, so the query itself must stop at its first row. */
function firstRow(query: readonly Token[]): Insertion[] {
  const find = (after: number, ...keys: string[]): number =>
    query.findIndex(({ depth }, index) => index > after && depth === 0 && reads(query, index, ...keys));
  const endOf = (index: number): number => query.at(index)?.span.end ?? 0;
  const select = find(-1, "select");
  const order = find(select, "order", "by");
  const option = find(select, "option");
  const end = endOf(option === -1 ? -1 : option - 1);

  const fetch = find(select, "fetch");
  if (fetch !== -1) return instead(query.slice(fetch + 2, find(fetch, "only") - 1), ONE_INSTEAD, "FETCH");
  const hasOffset = order !== -1 && /^rows?$/.test(query.at(option === -1 ? -1 : option - 1)?.key ?? "");
  if (hasOffset && find(order, "offset") !== -1) return [{ at: end, text: FETCH_ONE }];

  if (["union", "except", "intersect"].some((key) => find(select, key) !== -1)) {
    if (order === -1) return [];
    if (find(select, "top") === -1) return [{ at: end, text: OFFSET_AND_FETCH }];
    throw shapeRefusal(
      "A value cannot be taken from a UNION that has both TOP and ORDER BY. Move the UNION into a CTE.",
    );
  }
  const list = select + (reads(query, select + 1, "distinct") || reads(query, select + 1, "all") ? 2 : 1);
  if (!reads(query, list, "top")) return [{ at: endOf(list - 1), text: TOP_ONE }];
  return order === -1 ? [] : instead(query.slice(list, skipTop(query, list)), TOP_INSTEAD, "TOP");
}

/** Puts the author's own limit in a comment, after a limit of one. A limit of none stands. */
function instead(limit: readonly Token[], text: string, clause: string): Insertion[] {
  const [count, ...more] = limit.filter(({ key }) => !/^(?:top|percent|with|ties|[()])$/.test(key));
  const [first, last] = [limit[0], limit.at(-1)];
  if (!first || !last || count?.kind !== "number" || more.length > 0) {
    throw shapeRefusal(`A value cannot be taken from a query whose ${clause} is computed. Give ${clause} a number.`);
  }
  if (Number(count.text) === 0) return [];
  return [
    { at: first.span.start, text },
    { at: last.span.end, text: END_INSTEAD },
  ];
}
