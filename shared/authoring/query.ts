import type { Condition } from "./condition.ts";
import type { Literal } from "./literal.ts";
import type { TableInfo } from "./template.ts";

/** Something that is true of a violating row. */
export type Predicate =
  | { readonly kind: "null" | "not-null"; readonly column: string }
  | { readonly kind: "<" | ">"; readonly column: string; readonly value: Literal }
  | { readonly kind: "not-in"; readonly column: string; readonly values: readonly Literal[] }
  /** `not-true` is false or NULL. */
  | { readonly kind: "true" | "false" | "not-true"; readonly condition: Condition }
  /** More than one row is in the group. */
  | { readonly kind: "repeated" };

/** What a template looks for. SQL and Python are both written from this, which keeps them in agreement. */
export interface Query {
  readonly table: TableInfo;
  /** Null for all of them. */
  readonly columns: readonly string[] | null;
  readonly filter: Condition | null;
  /** A row must meet at least one predicate of every entry. */
  readonly where: readonly (readonly Predicate[])[];
  /** Keeps the rows that match no row of another table. */
  readonly missingFrom?: {
    readonly table: TableInfo;
    readonly pairs: readonly (readonly [column: string, parentColumn: string])[];
  };
  /** Groups by `columns`, adds each group's size, and keeps the groups that meet any of `having`. */
  readonly groups?: { readonly countName: string; readonly having: readonly Predicate[] };
}

/** The primary key and then the columns under test. Without a key, only the whole row can identify a row. */
export function columnsToShow(table: TableInfo, tested: readonly string[]): readonly string[] | null {
  if (table.primaryKey.length > 0) return [...new Set([...table.primaryKey, ...tested])];
  if (table.columns.length === 0) return null;
  return [...new Set([...tested, ...table.columns.map(({ name }) => name)])];
}

/** `where`, led by the filter. */
export function clausesOf({ filter, where }: Query): readonly (readonly Predicate[])[] {
  return filter ? [[{ kind: "true", condition: filter }], ...where] : where;
}

/** Everything in the query that the user typed as SQL. */
export function conditionsOf(query: Query): Condition[] {
  return clausesOf(query)
    .flat()
    .flatMap((predicate) => ("condition" in predicate ? [predicate.condition] : []));
}
