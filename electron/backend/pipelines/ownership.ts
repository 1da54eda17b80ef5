import type { Database } from "better-sqlite3";
import { transition } from "../../../shared/pipeline/machine.ts";
import { Refusal } from "../../../shared/refusal.ts";
import type { RunLocks } from "./run-locks.ts";
import { readRun, readSummary, saveTransition } from "./run-records.ts";

/** A Table or an item that a run has yet to load. */
export interface Claim {
  readonly target: string;
  /** As `Site.placeOf` gives it. */
  readonly place: string;
}

/** The runs that are recorded as running, though no process holds their locks. */
export function findOrphans(database: Database, locks: RunLocks): { run: string; lock: string }[] {
  return database
    .prepare<[], { run: string; lock: string }>("select run, lock from pipeline_run where lock is not null")
    .all()
    .filter(({ lock }) => !locks.isHeld(lock));
}

/** Call it in a write transaction, where a run that has merely just ended cannot be taken for an orphan. */
export function interruptOrphans(database: Database, locks: RunLocks): void {
  for (const { run, lock } of findOrphans(database, locks)) {
    saveTransition(database, run, transition(readRun(database, run).state, { kind: "interrupt" }));
    locks.discard(lock);
  }
}

/** Makes a running run that of a lock's holder. Refuses where another that is going loads any of the same tables. */
export function takeOwnership(database: Database, run: string, lock: string, claims: readonly Claim[]): void {
  const query = "select run, claims from pipeline_run join pipeline_plan using (run) where lock is not null";
  for (const other of database.prepare<[], { run: string; claims: string }>(query).all()) {
    const shared = sharedTarget(claims, JSON.parse(other.claims) as Claim[]);
    if (shared === null) continue;
    const holder = `Run ${other.run} of ${readSummary(database, other.run).pipeline}`;
    const advice = "Wait until that run ends or pauses, and try again.";
    throw new Refusal("table-claimed", `${holder} is running, and loads ${shared} too. ${advice}`);
  }
  database.prepare("update pipeline_run set lock = ? where run = ?").run(lock, run);
  database.prepare("update pipeline_plan set claims = ? where run = ?").run(JSON.stringify(claims), run);
}

/** The narrower of the first two that overlap, as a Table does with its item. */
function sharedTarget(ours: readonly Claim[], theirs: readonly Claim[]): string | null {
  for (const one of ours) {
    for (const other of theirs) {
      if (one.place === other.place || one.place.startsWith(`${other.place}/`)) return one.target;
      if (other.place.startsWith(`${one.place}/`)) return other.target;
    }
  }
  return null;
}
