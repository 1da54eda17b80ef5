import type { Database } from "better-sqlite3";
import type { Pipeline } from "../../../shared/pipeline/model.ts";
import type { Pinned } from "./pins.ts";

/** A pipeline as it was deployed. */
export interface Version {
  readonly id: number;
  readonly workspace: string;
  readonly pipeline: string;
  readonly version: number;
  readonly deployedAt: string;
  readonly definition: Pipeline;
  /** The stale attachments that a run has found cleared, each as the places of its step and its gate: `2.0`. */
  readonly cleared: readonly string[];
  /** By Assumption. One that has never had a file at a deploy has none. */
  readonly pins: ReadonlyMap<string, Pinned>;
}

/** The latest version in a workspace. */
export function readDeployed(database: Database, workspace: string, pipeline: string): Version | null {
  const query = "select id from pipeline_version where workspace = ? and pipeline = ? order by version desc limit 1";
  const id = database.prepare<[string, string], number>(query).pluck().get(workspace, pipeline);
  return id === undefined ? null : readVersion(database, id);
}

/** No version is ever removed. */
export function readVersion(database: Database, id: number): Version {
  type Row = Omit<Version, "definition" | "cleared" | "pins"> & { definition: string; cleared: string };
  const query = `select id, workspace, pipeline, version, deployed_at as deployedAt, definition, cleared
    from pipeline_version where id = ?`;
  const row = database.prepare<[number], Row>(query).get(id);
  if (!row) throw new Error(`The catalogue has no pipeline version ${id}.`);
  const pins = database
    .prepare<[number], [string, string, string, string]>(
      "select assumption, path, text, helpers from pipeline_pin where version_id = ?",
    )
    .raw()
    .all(id)
    .map(([assumption, path, text, helpers]): [string, Pinned] => [
      assumption,
      { path, text, helpers: JSON.parse(helpers) as Pinned["helpers"] },
    ]);
  const definition = JSON.parse(row.definition) as Pipeline;
  return { ...row, definition, cleared: JSON.parse(row.cleared) as string[], pins: new Map(pins) };
}

/** Gives the new version's id. */
export function addVersion(database: Database, added: Omit<Version, "id" | "cleared">): number {
  const { workspace, pipeline, version, deployedAt, definition, pins } = added;
  const { lastInsertRowid } = database
    .prepare("insert into pipeline_version values (null, ?, ?, ?, ?, ?, '[]')")
    .run(workspace, pipeline, version, deployedAt, JSON.stringify(definition));
  const id = Number(lastInsertRowid);
  for (const [assumption, pinned] of pins) writePin(database, id, assumption, pinned);
  return id;
}

/** Replaces any pin that the version has for that Assumption. */
export function writePin(database: Database, versionId: number, assumption: string, pinned: Pinned): void {
  database
    .prepare("insert or replace into pipeline_pin values (?, ?, ?, ?, ?)")
    .run(versionId, assumption, pinned.path, pinned.text, JSON.stringify(pinned.helpers));
}

/** Remembers what a run has found cleared. */
export function writeCleared(database: Database, versionId: number, cleared: readonly string[]): void {
  database.prepare("update pipeline_version set cleared = ? where id = ?").run(JSON.stringify(cleared), versionId);
}
