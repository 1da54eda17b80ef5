import type { Database } from "better-sqlite3";

const AUDIT = `"Row insert datetime" text not null, "Row update datetime" text not null, "Row delete datetime" text not null`;
const IDENTITY = `"Item type" text not null, "Item name" text not null, "Schema name" text not null, "Object name" text not null`;
const BY_IDENTITY = `primary key ("Item type", "Item name", "Schema name", "Object name")`;
const OWNER = "object_id text not null references installed_object on delete cascade";
const TIMING = `"Result" text not null, "Started datetime" text, "Completed datetime" text, "Duration milliseconds" integer`;

/** A database's version is how many of these it has had. Add to the end, and never edit one. Lower-case columns are ours. */
export const MIGRATIONS: readonly string[] = [
  `create table build (generation integer not null, built_at text not null) strict;
   create table installed_file (
     path text primary key, item_id text not null, hash text not null, address text, stamp text, entry text not null
   ) strict;
   create table installed_object (
     id text primary key, item_id text not null, name text not null, kind text not null, path text not null,
     signature text not null, generation integer not null, upstream text not null, reads text not null,
     helpers text not null, rows_hash text not null
   ) strict;
   create table loaded_table (
     object_id text primary key, file text not null, description text not null, fingerprint text not null,
     loaded_at text not null, sequence integer not null
   ) strict;
   create table day_total (
     day text primary key, succeeded integer not null, failed integer not null, not_judged integer not null
   ) strict;

   create table "_.TestDictionary" (
     ${IDENTITY}, "Test type" text not null, "Description" text, "Description reference" text, "Primary key" text,
     "Signature" text not null, ${AUDIT}, ${OWNER}, ${BY_IDENTITY}
   ) strict;
   create index test_dictionary_by_object on "_.TestDictionary" (object_id);
   create table "_.Registry" (
     ${IDENTITY}, "Object type" text not null, "Object role" text not null, "Signature" text not null,
     "Build datetime" text not null, ${AUDIT}, ${OWNER}, ${BY_IDENTITY}
   ) strict;
   create index registry_by_object on "_.Registry" (object_id);
   create table "_.Dependency" (
     "Item type" text not null, "Item name" text not null, "Referencing schema name" text not null,
     "Referencing object name" text not null, "Dependency reference" text not null, "Referenced item type" text,
     "Referenced item name" text, "Referenced schema name" text, "Referenced object name" text,
     "Signature" text not null, ${AUDIT}, ${OWNER},
     primary key ("Item type", "Item name", "Referencing schema name", "Referencing object name", "Dependency reference")
   ) strict;
   create index dependency_by_object on "_.Dependency" (object_id);
   create table "_.TestStatus" (
     ${IDENTITY}, "Test type" text not null, "Workflow ID" text, ${TIMING}, "Failure count" integer, ${AUDIT},
     ${OWNER} unique, message text, is_not_run_here integer not null default 0, seen_sequence integer, ${BY_IDENTITY}
   ) strict;
   create table "_.Log" (
     "Log SK" text not null, "Workflow ID" text not null, "Task type" text not null, "Target type" text,
     "Target name" text, "Schema name" text, "Object name" text, ${TIMING}, "Message" text, "Details" text, ${AUDIT},
     sequence integer primary key, object_id text not null, failure_count integer, is_not_run_here integer not null
   ) strict;
   create index log_of_tests on "_.Log" (object_id, sequence) where "Task type" = 'test';`,
  `alter table "_.TestStatus" drop column seen_sequence;
   alter table "_.TestStatus" add column basis text;
   alter table loaded_table add column is_left_over integer not null default 0;`,
  `create table pipeline_version (
     id integer primary key, workspace text not null, pipeline text not null, version integer not null,
     deployed_at text not null, definition text not null, cleared text not null, unique (workspace, pipeline, version)
   ) strict;
   create table pipeline_pin (
     version_id integer not null references pipeline_version, assumption text not null, path text not null,
     text text not null, helpers text not null, primary key (version_id, assumption)
   ) strict;
   create table pipeline_run (
     sequence integer primary key, run text not null unique, version_id integer not null references pipeline_version,
     status text not null, warning_count integer not null, started_at text not null, ended_at text,
     resumes text not null, lock text
   ) strict;
   create index runs_by_lock on pipeline_run (lock) where lock is not null;
   create table pipeline_plan (
     run text primary key references pipeline_run (run), definition text not null, claims text not null
   ) strict;
   create table pipeline_step (
     run text not null references pipeline_run (run), place integer not null, progress text not null,
     primary key (run, place)
   ) strict;
   create table pipeline_load (
     run text not null references pipeline_run (run), step text not null, object_id text not null,
     row_count integer not null, primary key (run, step, object_id)
   ) strict, without rowid;`,
];

/** How many migrations a database has had. */
export function versionOf(database: Database): number {
  return Number(database.pragma("user_version", { simple: true }));
}

/** Applies the migrations that a database lacks. Call it in a write transaction. */
export function migrate(database: Database, migrations: readonly string[]): void {
  for (const migration of migrations.slice(versionOf(database))) database.exec(migration);
  database.pragma(`user_version = ${migrations.length}`);
}
