import type { Column, Cell } from "../preview/result.ts";
import type { ForeignKey } from "../project/model.ts";

export interface ColumnDeclaration extends Column {
  readonly isKey: boolean;
  readonly isNotNull: boolean;
  /** Weaver's load fills it. */
  readonly isManaged: boolean;
  /** Its column note, with any reference resolved. */
  readonly note: string | null;
}

/** A table, view, shortcut or outside name, as far as it can be told without its rows. */
export interface TableOverview {
  readonly relationId: string;
  readonly name: string;
  readonly kind: "Table" | "View" | "Shortcut" | "External";
  /** The file that declares it. */
  readonly path: string | null;
  /** What a shortcut leads to: a relation's id where `logical`. */
  readonly target: { readonly name: string; readonly logical: boolean } | null;
  /** Empty where neither a header, SQL nor a sample gives them. */
  readonly columns: readonly ColumnDeclaration[];
  readonly uniqueKeys: readonly (readonly string[])[];
  readonly foreignKeys: readonly ForeignKey[];
  /** Where its sample belongs, less the file extension. */
  readonly samplePath: string;
  /** Its own sample file. */
  readonly sampleFile: string | null;
  /** Whether rows have been pulled for it. A sample file outranks them. */
  readonly hasPulledSample?: boolean;
  /** Whether it is a Python Table, which the local Spark can run. */
  readonly canRunLocally: boolean;
}

export interface HistogramBar {
  /** A value, or a range of them. */
  readonly label: string;
  readonly count: number;
}

export interface ColumnProfile {
  readonly name: string;
  readonly nullCount: number;
  /** Exact, by the engine's own equality, and without NULL. */
  readonly distinctCount: number;
  /** Null where there is no value, or the type has no order. */
  readonly lowest: Cell;
  readonly highest: Cell;
  /** `ranges` are in order, and `values` are the commonest first. */
  readonly histogram: { readonly kind: "ranges" | "values"; readonly bars: readonly HistogramBar[] };
}

export interface Drift {
  /** Null where it is about several. */
  readonly column: string | null;
  readonly message: string;
}

export interface TableProfile {
  readonly rowCount: number;
  readonly columns: readonly ColumnProfile[];
  /** How the rows depart from the declaration: missing and extra columns, other types, broken keys, NULLs. */
  readonly drift: readonly Drift[];
}

export interface Generation {
  readonly relationIds: readonly string[];
  /** For each. A table gets fewer where its keys allow no more. */
  readonly rowCount: number;
  readonly seed: number;
}

export interface GeneratedSample {
  readonly relationId: string;
  readonly path: string;
  readonly rowCount: number;
}

/** The view of one table. */
export interface TableRequests {
  describeData(relationId: string): Promise<TableOverview>;
  /**
   * Refuses, with the preview's message, a table that has no rows to be had. A sample that the declaration makes
   * unreadable is profiled under its own columns, and that message is the last of `drift`.
   */
  profileTable(channel: string, relationId: string): Promise<TableProfile | null>;
  /** The ids, `External/<name>`, of all that the project's SQL reads and does not declare, or has a sample for. */
  listOutsideNames(): Promise<readonly string[]>;
  /** Writes a sample for each, and for any foreign key's parent that has no data. All are written or none. */
  generateSamples(channel: string, generation: Generation): Promise<readonly GeneratedSample[] | null>;
}
