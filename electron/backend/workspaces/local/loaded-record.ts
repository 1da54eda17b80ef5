import { join } from "node:path";
import { selectStored, type Table } from "../../../../shared/preview/table.ts";
import type { KeptResult } from "../../preview/kept-results.ts";
import type { LoadedTable } from "../../preview/loaded-data.ts";
import type { TableContent } from "./records.ts";

/** All that loaded rows rest on. While it is as it was, another Load would give the same rows. */
export interface Basis extends Pick<KeptResult, "code" | "helpers" | "inputs"> {
  /** Whether they were made from the time of day, so that they never hold. */
  readonly movesWithClock: boolean;
}

/** What a Load wrote for one object. A Folder has no columns, and its `rowCount` counts its files. */
export interface LoadedRecord extends Omit<Table, "source"> {
  /** A name in the workspace's folder of tables. */
  readonly file: string;
  readonly basis: Basis;
}

/** The catalogue's loaded tables as Load described them, by `inputKey` or a Folder's id. */
export function recordsOf(loaded: ReadonlyMap<string, TableContent>): Map<string, LoadedRecord> {
  return new Map([...loaded].map(([key, { description }]) => [key, description as LoadedRecord]));
}

/** A record's rows, ready for a query to read. */
export function loadedTable(folder: string, record: LoadedRecord): LoadedTable {
  const file = join(folder, record.file);
  return { ...record, file, source: selectStored(file, record.columns, record.columns, null).source };
}

/** A record's files, ready for Python to read. */
export function loadedFolder(folder: string, record: LoadedRecord): KeptResult {
  return { ...record, ...record.basis, file: join(folder, record.file), count: record.rowCount };
}
