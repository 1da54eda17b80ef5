import type { Database } from "better-sqlite3";
import {
  AUDIT_COLUMNS,
  CATALOGUE_LAYOUT,
  identityOf,
  NEVER_DELETED,
  toDatetime,
  type CatalogueRow,
} from "../../../../shared/workspace/catalogue.ts";
import { DECLARED_TABLES, type DeclaredObject, type InstalledObject } from "../../../../shared/workspace/objects.ts";
import { dropsRows, type Step } from "../../../../shared/workspace/plan-build.ts";
import { dropTable } from "./records.ts";

/** Carries out a plan, within its Build's transaction. Gives whether anything changed. */
export function installObjects(
  database: Database,
  steps: readonly Step[],
  installed: ReadonlyMap<string, InstalledObject>,
  { generation, builtAt }: { generation: number; builtAt: string },
): boolean {
  const now = toDatetime(builtAt);
  const due = steps.filter(
    ({ action, object }) => action !== "keep" || object.rowsHash !== installed.get(object.id)?.rowsHash,
  );
  const publishers = DECLARED_TABLES.map((table) => publisher(database, table, now));
  const makePending = pendingMaker(database, now);
  const remove = database.prepare("delete from installed_object where id = ?");
  const write = database.prepare(`insert into installed_object values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    on conflict do update set kind = excluded.kind, path = excluded.path, signature = excluded.signature,
    generation = excluded.generation, upstream = excluded.upstream, reads = excluded.reads,
    helpers = excluded.helpers, rows_hash = excluded.rows_hash`);

  for (const step of due) {
    const { id, itemId, name, kind, path, signature, upstream, reads, helpers, rowsHash } = step.object;
    if (dropsRows(step)) dropTable(database, id);
    if (step.action === "remove") {
      remove.run(id);
      continue;
    }
    const isKept = step.action === "keep";
    const own = isKept ? installed.get(id)?.generation : generation;
    // What is reset is now neither as it was signed nor as its files are, so the next Build must not keep it.
    const signed = step.action === "reset" ? "" : signature;
    const lists = [upstream, reads, helpers].map((list) => JSON.stringify(list));
    write.run(id, itemId, name, kind, path, signed, own, ...lists, rowsHash);
    if (step.action !== "reset") for (const publish of publishers) publish(step.object, isKept);
    if (!isKept) makePending(step.object);
  }
  return due.length > 0;
}

/** Writes an object's rows in one table. Those of an object that is kept stay as they are, unless their values differ. */
function publisher(database: Database, table: (typeof DECLARED_TABLES)[number], now: string) {
  const { key, values } = CATALOGUE_LAYOUT[table];
  const columns = [...key, ...values, ...AUDIT_COLUMNS, "object_id"];
  const read = database.prepare<[string], CatalogueRow>(`select * from "_.${table}" where object_id = ?`);
  const clear = database.prepare(`delete from "_.${table}" where object_id = ?`);
  // The row may be another object's, which this Build is yet to remove.
  const insert = database.prepare(`insert or replace into "_.${table}" values (${columns.map(() => "?").join()})`);
  const fresh = { "Build datetime": now, "Row insert datetime": now, "Row delete datetime": NEVER_DELETED };

  return ({ id, rows }: DeclaredObject, isKept: boolean): void => {
    const before = isKept ? read.all(id) : [];
    clear.run(id);
    for (const row of rows[table]) {
      const old = before.find((other) => key.every((column) => other[column] === row[column]));
      const isSame = old && Object.entries(row).every(([column, value]) => old[column] === value);
      const next: CatalogueRow = isSame ? old : { ...fresh, ...old, ...row, "Row update datetime": now, object_id: id };
      insert.run(columns.map((column) => next[column]));
    }
  };
}

/** Starts a validation's status afresh, and takes it from an object that is a validation no longer. */
function pendingMaker(database: Database, now: string) {
  const clear = database.prepare(`delete from "_.TestStatus" where object_id = ?`);
  const insert = database.prepare(`insert into "_.TestStatus"
    values (?, ?, ?, ?, ?, null, 'Pending', null, null, null, null, ?, ?, ?, ?, null, 0, null)`);
  return ({ id, kind }: Step["object"]): void => {
    clear.run(id);
    if (kind === "Assumption" || kind === "Test") insert.run(...identityOf(id), kind, now, now, NEVER_DELETED, id);
  };
}
