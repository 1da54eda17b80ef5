import { randomUUID } from "node:crypto";
import type { Database } from "better-sqlite3";
import { catalogueColumns, identityOf, NEVER_DELETED, toDatetime } from "../../../../shared/workspace/catalogue.ts";
import type { TestOutcome } from "../../../../shared/workspace/model.ts";
import { isStillInstalled } from "./installed.ts";
import type { LoadMark, RunBasis } from "./run-basis.ts";

/** The width of Weaver's `Message` and `Details`. */
const MOST_CHARACTERS = 4000;

/** One piece of work on one installed object. Times are ISO 8601. */
export interface Attempt {
  readonly id: string;
  /** For a table outside the project, its name as the project writes it. */
  readonly outsideName?: string;
  /** The object's, when the work began. Null for what no Build installs, such as a table outside the project. */
  readonly generation: number | null;
  readonly workflowId: string;
  readonly startedAt: string;
  readonly completedAt: string;
  readonly message: string | null;
  /** For the Log, as JSON. Never rows. */
  readonly details?: object;
}

/** How one Assumption or Test came out. */
export interface TestRecord extends Attempt {
  readonly outcome: Exclude<TestOutcome, "Pending">;
  readonly failureCount: number | null;
  readonly isNotRunHere: boolean;
  readonly basis: RunBasis;
}

/** What a Load leaves of a Table or a Folder. */
export interface TableContent {
  /** The name of a file that never changes. */
  readonly file: string;
  /** Any JSON value, which is the loader's to interpret. */
  readonly description: unknown;
  /** Of all that it was loaded from. */
  readonly fingerprint: string;
}

/** A table's present rows. */
export interface LoadedTable extends TableContent, LoadMark {
  readonly loadedAt: string;
}

/** 32 hex digits, as Weaver makes for a workflow and for a row of the Log. */
export function newKey(): string {
  return randomUUID().replaceAll("-", "");
}

/** The loaded tables, by id. A Build takes out those that it rebuilds or removes. */
export function readLoaded(database: Database): Map<string, LoadedTable> {
  type Row = Omit<LoadedTable, "isLeftOver"> & { id: string; description: string; isLeftOver: number };
  const query = `select object_id as id, file, description, fingerprint, loaded_at as loadedAt, sequence,
    is_left_over as isLeftOver from loaded_table`;
  const rows = database.prepare<[], Row>(query).all();
  return new Map(
    rows.map(({ id, description, isLeftOver, ...row }) => [
      id,
      { ...row, description: JSON.parse(description) as unknown, isLeftOver: isLeftOver === 1 },
    ]),
  );
}

/** As `readLoaded`, without the cost of the descriptions. */
export function readLoadMarks(database: Database): Map<string, LoadMark> {
  const query = "select object_id, sequence, is_left_over from loaded_table";
  const rows = database.prepare<[], [string, number, number]>(query).raw().all();
  return new Map(rows.map(([id, sequence, isLeftOver]) => [id, { sequence, isLeftOver: isLeftOver === 1 }]));
}

/** Gives a table new rows, and logs that. Null, with nothing written, where a Build has since rebuilt or removed it. */
export function switchTable(database: Database, attempt: Attempt, content: TableContent): LoadedTable | null {
  if (attempt.generation !== null && !isStillInstalled(database, attempt.id, attempt.generation)) return null;
  const sequence = logger(database, "load")({ ...attempt, outcome: "Succeeded" });
  const { file, description, fingerprint } = content;
  database
    .prepare("insert or replace into loaded_table values (?, ?, ?, ?, ?, ?, 0)")
    .run(attempt.id, file, JSON.stringify(description ?? null), fingerprint, attempt.completedAt, sequence);
  return { ...content, loadedAt: attempt.completedAt, sequence, isLeftOver: false };
}

/** Takes a table's rows away. Its file stays, as another process may be reading it. */
export function dropTable(database: Database, id: string): void {
  database.prepare("delete from loaded_table where object_id = ?").run(id);
}

/** Takes away the copy of a sample that has gone, and logs that. */
export function emptyTable(database: Database, attempt: Attempt): void {
  dropTable(database, attempt.id);
  logger(database, "load")({ ...attempt, outcome: "Skipped" });
}

/** Logs a load that could not replace a table, and marks the rows that it had to leave. */
export function failLoad(database: Database, attempt: Attempt, outcome: "Error" | "Blocked"): void {
  logger(database, "load")({ ...attempt, outcome });
  if (attempt.generation !== null && !isStillInstalled(database, attempt.id, attempt.generation)) return;
  database.prepare("update loaded_table set is_left_over = 1 where object_id = ?").run(attempt.id);
}

/** Logs each run, and makes it the status unless a Build has since rebuilt or removed the validation. */
export function recordTests(database: Database, records: readonly TestRecord[]): void {
  const log = logger(database, "test");
  const count = database.prepare(`insert into day_total values (?, ?, ?, ?) on conflict do update set
    succeeded = succeeded + excluded.succeeded, failed = failed + excluded.failed,
    not_judged = not_judged + excluded.not_judged`);
  const settle = database.prepare(`update "_.TestStatus" set "Workflow ID" = ?, "Result" = ?, "Started datetime" = ?,
    "Completed datetime" = ?, "Duration milliseconds" = ?, "Failure count" = ?, "Row update datetime" = ?, message = ?,
    is_not_run_here = ?, basis = ?
    where object_id = (select id from installed_object where id = ? and generation = ?)`);
  const now = toDatetime(new Date().toISOString());
  for (const record of records) {
    const { id, generation, workflowId, outcome, failureCount, message, isNotRunHere } = record;
    const timing = timingOf(record);
    const [succeeded, failed] = [Number(outcome === "Succeeded"), Number(outcome === "Failed")];
    log(record);
    count.run(timing[1].slice(0, 10), succeeded, failed, 1 - succeeded - failed);
    settle.run(
      workflowId,
      outcome,
      ...timing,
      failureCount,
      now,
      cut(message),
      Number(isNotRunHere),
      JSON.stringify(record.basis),
      id,
      generation,
    );
  }
}

type LogEntry = Attempt & { outcome: string; failureCount?: number | null; isNotRunHere?: boolean };

/** The writer gives each row's sequence. The local target of an item has the item's own name. */
function logger(database: Database, task: "load" | "test"): (entry: LogEntry) => number {
  const places = catalogueColumns("Log").map(() => "?");
  const insert = database.prepare(`insert into "_.Log" values (${places.join()}, null, ?, ?, ?)`);
  const now = toDatetime(new Date().toISOString());
  return (entry) => {
    const { id, workflowId, outcome, message, details, failureCount = null, isNotRunHere = false } = entry;
    const said = [cut(message), cut(details ? JSON.stringify(details) : null)];
    const row = [newKey(), workflowId, task, ...targetOf(entry), outcome, ...timingOf(entry), ...said];
    return Number(insert.run(row, now, now, NEVER_DELETED, id, failureCount, Number(isNotRunHere)).lastInsertRowid);
  };
}

/** `Far.dbo.Away` is the object `dbo.Away` of the target `Far`. */
function targetOf({ id, outsideName }: Attempt): (string | null)[] {
  if (outsideName === undefined) return identityOf(id);
  const parts = outsideName.split(".");
  return ["External", parts.slice(0, -2).join(".") || null, ...parts.slice(-2)];
}

function timingOf({ startedAt, completedAt }: Attempt): [started: string, completed: string, milliseconds: number] {
  return [toDatetime(startedAt), toDatetime(completedAt), Math.max(0, Date.parse(completedAt) - Date.parse(startedAt))];
}

function cut(text: string | null): string | null {
  return text?.slice(0, MOST_CHARACTERS) ?? null;
}
