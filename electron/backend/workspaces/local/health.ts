import type { Database } from "better-sqlite3";
import type { Project } from "../../../../shared/project/model.ts";
import { fromDatetime } from "../../../../shared/workspace/catalogue.ts";
import type { DayTotals, Health, HistoryEntry, Status } from "../../../../shared/workspace/model.ts";
import type { InstalledObject } from "../../../../shared/workspace/objects.ts";
import { documentSignature, importedHelpers } from "../../../../shared/workspace/signatures.ts";
import { sha256 } from "./hashes.ts";
import type { Copy } from "./content.ts";
import { hashOfFile, readCopies } from "./install-files.ts";
import { readBuild, readObjects } from "./installed.ts";

const DAYS_SHOWN = 30;
const RUNS_SHOWN = 100;

const RUN_COLUMNS = `"Result" as outcome, is_not_run_here as isNotRunHere, "Completed datetime" as completedAt,
  "Duration milliseconds" as milliseconds`;

type RunRow = Omit<HistoryEntry, "isNotRunHere"> & { isNotRunHere: number };

/** The part of the health that the database alone decides. */
export interface Recorded {
  /** Changes with each Build, load and test that is recorded. */
  readonly version: string;
  readonly generation: number;
  readonly builtAt: string;
  readonly objects: ReadonlyMap<string, InstalledObject>;
  readonly copies: ReadonlyMap<string, Copy>;
  /** Each as it stands if its file is as it was installed. */
  readonly statuses: readonly { readonly object: InstalledObject; readonly status: Status }[];
  readonly days: readonly DayTotals[];
}

/** Reads only what has changed since `earlier`. Null where nothing has been built. */
export function readRecorded(database: Database, earlier: Recorded | null): Recorded | null {
  const build = readBuild(database);
  if (!build) return null;
  const version = [build.generation, database.prepare(`select max(sequence) from "_.Log"`).pluck().get()].join();
  if (earlier?.version === version) return earlier;
  const { objects, copies } =
    earlier?.generation === build.generation
      ? earlier
      : { objects: readObjects(database), copies: readCopies(database) };
  const days = database
    .prepare<[], DayTotals>(
      `select day, succeeded, failed, not_judged as notJudged from day_total order by day desc limit ${DAYS_SHOWN}`,
    )
    .all();
  return { ...build, version, objects, copies, statuses: readStatuses(database, objects), days: days.toReversed() };
}

function readStatuses(database: Database, objects: Recorded["objects"]): Recorded["statuses"] {
  const latestLoadOf = latestLoads(database, objects);
  const query = `select object_id as id, ${RUN_COLUMNS}, "Failure count" as failureCount, message, seen_sequence as seen
    from "_.TestStatus" order by object_id`;
  const rows = database.prepare<[], RunRow & { id: string; seen: number | null }>(query).all();
  return rows.flatMap(({ id, seen, ...run }) => {
    const object = objects.get(id);
    if (!object) return [];
    const isStale = seen !== null && latestLoadOf(id) > seen;
    return [{ object, status: { id, path: object.path, ...entryOf(run), isChanged: false, isStale } }];
  });
}

/** Gives the sequence of the latest load that an object shows. A Table shows its own, and a View those of its sources. */
function latestLoads(database: Database, objects: Recorded["objects"]): (id: string) => number {
  const query = "select object_id, sequence from loaded_table order by sequence";
  const loads = database.prepare<[], [string, number]>(query).raw().all();
  const known = new Map(loads.map(([id, sequence]) => [keyOf(id), sequence]));
  return function latestLoadOf(id): number {
    const found = known.get(keyOf(id));
    if (found !== undefined) return found;
    // Narrowed Builds can leave a cycle among the installed objects, which ends here.
    known.set(id, 0);
    const object = objects.get(id);
    const sources = !object || object.kind === "Table" || object.kind === "Folder" ? [] : object.reads;
    const latest = Math.max(0, ...sources.map(latestLoadOf));
    known.set(id, latest);
    return latest;
  };
}

/** A table outside the project may be spelled in any case, and is loaded once for each dialect. */
function keyOf(id: string): string {
  return id.startsWith("External/") ? id.replace(/#\w+$/, "").toLowerCase() : id;
}

/** Sets what is recorded beside the files as they are now. */
export function healthOf({ builtAt, statuses, days, copies }: Recorded, project: Project): Health {
  let pathsById: Map<string, string> | undefined;

  function compare({ object, status }: Recorded["statuses"][number]): Status {
    const file = project.fileAt(object.itemId, object.path);
    if (!file) {
      // Its id may now be that of a file in another language.
      pathsById ??= new Map(project.documents.map(({ id, path }) => [id, path]));
      return { ...status, path: pathsById.get(object.id) ?? null, isChanged: true };
    }
    const helpers = importedHelpers(project, file);
    const signature = documentSignature(file, helpers, (each) => hashOfFile(each, copies), sha256);
    return signature === object.signature ? status : { ...status, isChanged: true };
  }

  return { builtAt, statuses: statuses.map(compare), days };
}

/** The latest runs of one Assumption or Test, the oldest first. */
export function readHistory(database: Database, id: string): HistoryEntry[] {
  const query = `select ${RUN_COLUMNS}, failure_count as failureCount, "Message" as message from "_.Log"
    where object_id = ? and "Task type" = 'test' order by sequence desc limit ${RUNS_SHOWN}`;
  return database.prepare<[string], RunRow>(query).all(id).map(entryOf).toReversed();
}

function entryOf({ isNotRunHere, completedAt, ...run }: RunRow): HistoryEntry {
  return { ...run, isNotRunHere: isNotRunHere === 1, completedAt: completedAt && fromDatetime(completedAt) };
}
