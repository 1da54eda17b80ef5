import { join } from "node:path";
import { selectStored, type Table } from "../../../../shared/preview/table.ts";
import { toDatetime } from "../../../../shared/workspace/catalogue.ts";
import type { KeptResult } from "../../preview/kept-results.ts";
import type { LoadedTable } from "../../preview/loaded-data.ts";
import type { LoadedTable as CataloguedTable } from "./records.ts";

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
export function recordsOf(loaded: ReadonlyMap<string, CataloguedTable>): Map<string, LoadedRecord> {
  return new Map([...loaded].map(([key, table]) => [key, recordOf(key, table)]));
}

function recordOf(key: string, { description, isLeftOver, loadedAt }: CataloguedTable): LoadedRecord {
  const record = description as LoadedRecord;
  if (!isLeftOver) return record;
  const name = key.slice(key.lastIndexOf("/") + 1).replace(/#(?:spark|tsql)$/, "");
  const time = toDatetime(loadedAt).slice(0, 19);
  const message = `The latest Load of ${name} did not succeed, so its rows are still those loaded at ${time} UTC.`;
  return { ...record, warnings: [...record.warnings, { code: "load-failed", message, span: null }] };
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
