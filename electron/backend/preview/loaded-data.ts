import type { Input } from "../../../shared/preview/inputs.ts";
import type { Table } from "../../../shared/preview/table.ts";
import type { ProjectDocument } from "../../../shared/project/model.ts";
import type { KeptResult } from "./kept-results.ts";

/** A workspace's data, which a run reads in place of the samples. Each function halts over what has not loaded. */
export interface LoadedData {
  /** Null for a View or a logical shortcut that has no rows of its own, and so reads those of others. */
  tableOf(input: Input): Promise<LoadedTable | null>;
  folderOf(document: ProjectDocument): Promise<KeptResult>;
}

/** Rows in a workspace. Other rows never have the same `file`. */
export interface LoadedTable extends Table {
  readonly file: string;
}
