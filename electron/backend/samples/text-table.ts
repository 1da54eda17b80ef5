import type { Cell } from "../../../shared/preview/result.ts";

/** Takes each row of a text file in turn, with the line on which it starts. */
export type RowSink = (line: number, cells: readonly Cell[]) => void;

/** What reading a whole CSV or JSON file has shown of it. */
export interface TextTable {
  /** In the order of each row's cells. Empty for a column with no name and no values. */
  readonly names: readonly string[];
  /** The positions of the columns in which JSON has a string, which no guess may turn into a number. */
  readonly stringColumns: ReadonlySet<number>;
  /** Those in which JSON or a workbook has a number of its own, whose mark is always a point. */
  readonly numberColumns?: ReadonlySet<number>;
  /** Whether fields are parted by commas, which rules out decimal commas. */
  readonly commaSeparated: boolean;
  readonly headerLine?: number;
  /** Names a value's place, where that is not by line and column. */
  readonly placeOf?: (line: number, columnName: string | null) => string;
  readonly notes: readonly string[];
}
