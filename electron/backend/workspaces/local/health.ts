import type { Database } from "better-sqlite3";
import type { Settings } from "../../../../shared/preview/settings.ts";
import type { Project } from "../../../../shared/project/model.ts";
import { fromDatetime } from "../../../../shared/workspace/catalogue.ts";
import type { DayTotals, Health, HistoryEntry, Status } from "../../../../shared/workspace/model.ts";
import type { InstalledObject } from "../../../../shared/workspace/objects.ts";
import { documentSignature, importedHelpers } from "../../../../shared/workspace/signatures.ts";
import { sha256 } from "../hashes.ts";
import type { Copy } from "./content.ts";
import { hashOfFile, readCopies } from "./install-files.ts";
import { readBuild, readObjects } from "./installed.ts";
import { readLoadMarks } from "./records.ts";
import { readsHold, settingsVersion, versionsOf, type RunBasis } from "./run-basis.ts";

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
  /** Each as it stands if its file is as it was installed, and the settings are those that it ran with. */
  readonly statuses: readonly {
    readonly object: InstalledObject;
    readonly status: Status;
    readonly ranWith: string | null;
  }[];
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
  const versionOf = versionsOf(objects, readLoadMarks(database));
  const query = `select object_id as id, ${RUN_COLUMNS}, "Failure count" as failureCount, message, basis
    from "_.TestStatus" order by object_id`;
  const rows = database.prepare<[], RunRow & { id: string; basis: string | null }>(query).all();
  return rows.flatMap(({ id, basis: json, ...run }) => {
    const object = objects.get(id);
    if (!object) return [];
    const basis = json === null ? null : (JSON.parse(json) as RunBasis);
    // An older Selvedge recorded no basis, so nothing vouches for its runs.
    const isStale = basis ? !readsHold(basis, versionOf) : run.outcome !== "Pending";
    const status = { id, path: object.path, ...entryOf(run), isChanged: false, isStale };
    return [{ object, status, ranWith: basis?.settings ?? null }];
  });
}

/** Sets what is recorded beside the files as they are now. `settings` is null where their file is not valid. */
export function healthOf(
  { builtAt, statuses, days, copies }: Recorded,
  project: Project,
  settings: Settings | null,
): Health {
  const runsWith = settings && settingsVersion(settings);
  let pathsById: Map<string, string> | undefined;

  function compare({ object, status: recorded, ranWith }: Recorded["statuses"][number]): Status {
    const status = ranWith && runsWith && ranWith !== runsWith ? { ...recorded, isStale: true } : recorded;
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
