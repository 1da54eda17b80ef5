import type { Cell, Column } from "../../../../shared/preview/result.ts";
import { fromDatetime } from "../../../../shared/workspace/catalogue.ts";
import type { HistoryEntry, TestOutcome } from "../../../../shared/workspace/model.ts";
import { isMissingTable } from "./faults.ts";
import { readCells } from "./rows.ts";
import type { Session } from "./sessions.ts";

/** A row by the names of the columns that were asked for. */
export type Row = Readonly<Record<string, Cell | undefined>>;

/** The columns that say how a run came out. */
export const RUN_COLUMNS = ["Result", "Completed datetime", "Duration milliseconds"];

/** The Log's rows that are about an Assumption or a Test. */
export const IS_TEST = "lower([Task type]) = 'test'";

const OUTCOMES: readonly TestOutcome[] = ["Pending", "Succeeded", "Failed", "Error", "Blocked"];

/** A table that Weaver has yet to make has no rows. */
export async function orNoRows<Item>(rows: Promise<Item[]>): Promise<Item[]> {
  try {
    return await rows;
  } catch (error) {
    if (isMissingTable(error)) return [];
    throw error;
  }
}

/** Reads columns as text. With `latest`, it reads that many rows, from the last to be completed back. */
export async function readRows(
  session: Session,
  from: string,
  names: readonly string[],
  latest?: number,
): Promise<Row[]> {
  const columns = names.map((name): Column =>
    name.endsWith(" datetime")
      ? { name, type: "datetime2", family: "temporal" }
      : { name, type: "varchar", family: "text" },
  );
  const sorts = [{ column: names.indexOf("Completed datetime"), descending: true }];
  const rows = await orNoRows(
    readCells(session, { from, columns, ...(latest !== undefined && { sorts, limit: latest }) }),
  );
  return rows.map((row) => Object.fromEntries(names.map((name, index) => [name, row[index]])));
}

/** A time of the catalogue's in ISO 8601, always with milliseconds so that two compare as text. */
export function timeOf(cell: Cell | undefined): string | null {
  return cell ? new Date(fromDatetime(cell)).toISOString() : null;
}

/** A run as `RUN_COLUMNS` record it. A result that we do not know is never a pass. */
export function entryOf(row: Row, failureCount: Cell | undefined, message: Cell | undefined): HistoryEntry {
  const result = row["Result"] ?? "Pending";
  const outcome = OUTCOMES.find((known) => known === result) ?? "Blocked";
  const duration = row["Duration milliseconds"];
  return {
    outcome,
    failureCount: failureCount && (outcome === "Succeeded" || outcome === "Failed") ? Number(failureCount) : null,
    message: message ?? (outcome === result ? null : `Weaver recorded it as ${result}.`),
    isNotRunHere: false,
    completedAt: timeOf(row["Completed datetime"]),
    milliseconds: duration ? Number(duration) : null,
  };
}
