import { join } from "node:path";
import type { Database } from "better-sqlite3";
import type { Project, ProjectFile } from "../../../../shared/project/model.ts";
import { isLibraryPath } from "../../../../shared/workspace/declared-objects.ts";
import type { Scope } from "../../../../shared/workspace/plan-build.ts";
import type { Work } from "../../work.ts";
import { keepCopy, type Copy } from "./content.ts";
import { hashOfText } from "../hashes.ts";
import type { Store } from "./store.ts";

/** The copies that are installed, by path. */
export function readCopies(database: Database): Map<string, Copy> {
  const query = "select path, hash, address, stamp from installed_file where address is not null";
  const rows = database.prepare<[], Copy & { path: string }>(query).all();
  return new Map(rows.map(({ path, ...copy }) => [path, copy]));
}

/** Copies, ahead of the transaction, each file that is signed and whose text Check does not hold. By path. */
export async function copyUnread(
  store: Store,
  root: string,
  project: Project,
  isWanted: (file: ProjectFile) => boolean,
  { signal, report }: Work,
): Promise<Map<string, Copy>> {
  const unread = project
    .files()
    .filter(({ entry: { kind, path } }) => kind === "unreadable" || (kind === "listed" && isLibraryPath(path)))
    .filter(isWanted);
  const earlier = unread.length > 0 ? await store.read(readCopies) : null;
  const copies = new Map<string, Copy>();
  for (const { entry } of unread) {
    const { path } = entry;
    report({ label: `Installing ${path}`, fraction: copies.size / unread.length });
    copies.set(path, await keepCopy(join(root, path), store.contentFolder, earlier?.get(path), signal));
  }
  return copies;
}

/** The content hash of a file. Empty for one that counts only by its name. */
export function hashOfFile(file: ProjectFile, copies: ReadonlyMap<string, Copy>): string {
  return hashOfText(file) ?? copies.get(file.entry.path)?.hash ?? "";
}

/** Makes the installed files within a scope the project's. Gives whether any of them changed. */
export function installFiles(
  database: Database,
  files: readonly ProjectFile[],
  copies: ReadonlyMap<string, Copy>,
  scope: Scope,
): boolean {
  type Row = { path: string; itemId: string; hash: string; address: string | null; stamp: string | null };
  const rows = database.prepare<[], Row>("select path, item_id as itemId, hash, address, stamp from installed_file");
  const left = new Map(rows.all().map((row) => [row.path, row]));
  const write = database.prepare("insert or replace into installed_file values (?, ?, ?, ?, ?, ?)");
  const remove = database.prepare("delete from installed_file where path = ?");
  let isChanged = false;
  for (const file of files) {
    const { itemId, entry } = file;
    const { path } = entry;
    const before = left.get(path);
    left.delete(path);
    if (!scope.installs({ itemId, path })) continue;
    const hash = hashOfFile(file, copies);
    const { address = null, stamp = null } = copies.get(path) ?? {};
    const isSame = before?.hash === hash && before.address === address;
    if (!isSame || before.stamp !== stamp) write.run(path, itemId, hash, address, stamp, JSON.stringify(entry));
    isChanged ||= !isSame;
  }
  const gone = [...left.values()].filter((row) => scope.removes(row));
  for (const { path } of gone) remove.run(path);
  return isChanged || gone.length > 0;
}
