import { cellOf, exactExpression } from "../../../../shared/fabric/tsql/exact-text.ts";
import type { Cell, Column, Difference, Sort } from "../../../../shared/preview/result.ts";
import { quoteName } from "../../../../shared/sql/quote.ts";
import { incompleteAnswer } from "./faults.ts";
import type { Session } from "./sessions.ts";

/** Which rows to read. */
export interface RowQuery {
  /** A table's name as T-SQL, and any WHERE clause. */
  readonly from: string;
  readonly columns: readonly Column[];
  readonly sorts?: readonly Sort[];
  readonly limit?: number;
}

/** A table's columns, with their real types. */
export async function readColumns(session: Session, table: string): Promise<readonly Column[]> {
  const { columns } = await session.run(`select top (0) * from ${table};`);
  if (columns.length === 0) throw incompleteAnswer(session.warehouse, "no columns came");
  return columns;
}

/** How many rows there are. */
export async function countRows(session: Session, from: string): Promise<number> {
  const count = (await session.run(`select count_big(*) as total from ${from};`)).rows[0]?.[0];
  if (typeof count !== "string") throw incompleteAnswer(session.warehouse, "no count came");
  return Number(count);
}

/** Rows as exact text. */
export async function readCells(session: Session, { from, columns, sorts = [], limit }: RowQuery): Promise<Cell[][]> {
  const names = columns.map(({ name }) => quoteName(name, "tsql"));
  // Under its own name, a column's text would be sorted in place of its value.
  const list = columns.map((column, index) => `${exactExpression(names[index] ?? "", column)} as selvedge_${index}`);
  const keys = sorts.map(({ column, descending }) => `${names[column]}${descending ? " desc" : ""}`);
  const top = limit === undefined ? "" : `top (${limit}) `;
  const order = keys.length === 0 ? "" : ` order by ${keys.join(", ")}`;
  const answer = await session.run(`select ${top}${list.join(", ")} from ${from}${order};`);
  if (answer.columns.length !== columns.length) throw incompleteAnswer(session.warehouse, "no rows came");
  return answer.rows.map((row) => columns.map((column, index) => cellOf(row[index] ?? null, column)));
}

/** The count and the first rows of a temporary table, which nobody else can change between the two. */
export async function readKept(session: Session, query: RowQuery & { readonly limit: number }): Promise<Difference> {
  const rowCount = await countRows(session, query.from);
  const wanted = Math.min(rowCount, query.limit);
  const rows = wanted === 0 ? [] : await readCells(session, query);
  if (rows.length !== wanted) throw incompleteAnswer(session.warehouse, `${rows.length} of ${wanted} rows came`);
  return { rowCount, rows };
}
