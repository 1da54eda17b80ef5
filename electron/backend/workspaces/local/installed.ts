import type { Database } from "better-sqlite3";
import type { ProjectEntry } from "../../../../shared/project/model.ts";
import type { InstalledObject } from "../../../../shared/workspace/objects.ts";

/** A file as it was at the Build that installed it. */
export interface InstalledFile {
  /** What `createProject` takes. */
  readonly entry: ProjectEntry;
  /** The name of its copy in the store's `contentFolder`, for a file that code may open and whose entry has no text. */
  readonly address: string | null;
}

/** The latest Build that changed anything. Its generation is never used again, even by another database. */
export function readBuild(database: Database): { generation: number; builtAt: string } | null {
  const query = "select generation, built_at as builtAt from build";
  return database.prepare<[], { generation: number; builtAt: string }>(query).get() ?? null;
}

/** All that is needed to make the installed project again, with no access to its repository. */
export function readFiles(database: Database): InstalledFile[] {
  return database
    .prepare<[], { entry: string; address: string | null }>("select entry, address from installed_file order by path")
    .all()
    .map(({ entry, address }) => ({ entry: JSON.parse(entry) as ProjectEntry, address }));
}

/** The installed objects, by id. */
export function readObjects(database: Database): Map<string, InstalledObject> {
  type Listed = "upstream" | "reads" | "helpers";
  type Row = Omit<InstalledObject, Listed> & Record<Listed, string>;
  const query = `select id, item_id as itemId, name, kind, path, signature, generation, upstream, reads, helpers,
    rows_hash as rowsHash from installed_object order by id`;
  const rows = database.prepare<[], Row>(query).all();
  const list = (json: string): string[] => JSON.parse(json) as string[];
  return new Map(
    rows.map((row) => [
      row.id,
      { ...row, upstream: list(row.upstream), reads: list(row.reads), helpers: list(row.helpers) },
    ]),
  );
}

/** Whether an object is still installed as it was when it had this generation. */
export function isStillInstalled(database: Database, id: string, generation: number): boolean {
  const query = "select 1 from installed_object where id = ? and generation = ?";
  return database.prepare(query).get(id, generation) !== undefined;
}
