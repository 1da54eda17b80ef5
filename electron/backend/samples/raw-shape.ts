import type { DuckDBType } from "@duckdb/node-api";
import type { SqlType } from "../../../shared/sql/types.ts";
import type { TextTable } from "./text-table.ts";

export interface RawColumn {
  readonly name: string;
  /** DuckDB text for its value: text, unless it has a type of its own. */
  readonly value: string;
  /** For a text file, its text with every JSON number quoted. */
  readonly nested: string;
  readonly ownType: DuckDBType | null;
  /** The type that it had in the table that it was pulled from. */
  readonly markedType?: SqlType | undefined;
  /** Whether every value is known to fit the column's declared type. */
  readonly fitsItsType?: boolean;
  readonly holdsStrings: boolean;
  readonly holdsNumbers?: boolean;
}

/** A sample file as DuckDB can query it, before any value has been interpreted. */
export interface RawTable extends Pick<TextTable, "headerLine" | "placeOf"> {
  readonly source: string;
  /** DuckDB text for a row's place in the file, counted in `unit`s from 1. */
  readonly position: string;
  readonly unit: "line" | "row";
  readonly columns: readonly RawColumn[];
  readonly commaSeparated: boolean;
  readonly notes: readonly string[];
}
