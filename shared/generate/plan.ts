import type { Cell } from "../preview/result.ts";
import type { Column, DialectName, SqlType } from "../sql/types.ts";

/** A row's values, as cells. A nested value is JSON in which every scalar is a string. */
export type Row = Cell[];

/** The values that a foreign key may take. */
export interface ParentValues {
  readonly types: readonly SqlType[];
  readonly rows: readonly (readonly Cell[])[];
}

export interface ForeignKeyPlan {
  readonly columns: readonly number[];
  /** Another table that is being generated, or the data that the parent has. */
  readonly parent: { readonly id: string; readonly columns: readonly number[] } | ParentValues;
}

/** A table to generate. Keys name columns by position. */
export interface TablePlan {
  readonly id: string;
  readonly dialect: DialectName;
  readonly columns: readonly (Column & { readonly isNotNull: boolean })[];
  /** The primary key and the unique keys. */
  readonly keys: readonly (readonly number[])[];
  readonly foreignKeys: readonly ForeignKeyPlan[];
}

/** All else that decides the rows. */
export interface Recipe {
  readonly rowCount: number;
  readonly seed: number;
  /** In seconds since 1970. No date or time is later. */
  readonly now: number;
}
