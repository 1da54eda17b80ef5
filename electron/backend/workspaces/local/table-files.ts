import { randomBytes } from "node:crypto";
import { closeSync, existsSync, fstatSync, openSync, readSync, realpathSync } from "node:fs";
import { mkdir, open, readdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Database } from "better-sqlite3";
import { explainingFailure } from "../../files/file-errors.ts";
import { isBusy } from "./database-failures.ts";

const PAUSE_MILLISECONDS = 10;
const PARQUET_END = Buffer.from("PAR1");

/** The folder of a workspace's loaded tables, held so that no process removes a file from it. */
export interface TableFiles {
  /** A real path. */
  readonly folder: string;
  /** Lets go. If nobody else holds the folder, it then removes every file that `inUse` does not name. */
  release(inUse: () => Promise<readonly string[] | null>): Promise<void>;
}

/**
 * Take it before reading which files are in use. The hold is a reader's lock on an empty SQLite database, which the
 * system lifts however the process ends.
 */
export function holdTableFiles(workspaceFolder: string, signal: AbortSignal): Promise<TableFiles> {
  return explainingFailure(`open the workspace in ${workspaceFolder}`, async () => {
    await mkdir(join(workspaceFolder, "tables"), { recursive: true });
    const folder = realpathSync.native(join(workspaceFolder, "tables"));
    // Loaded late, as its binding crashes an older Node, which the store has refused by now.
    const { default: Sqlite } = await import("better-sqlite3");
    const lock = new Sqlite(join(workspaceFolder, "tables.lock"), { timeout: 0 });
    try {
      while (!locks(lock, "begin; select count(*) from sqlite_schema")) {
        await setTimeout(PAUSE_MILLISECONDS);
        signal.throwIfAborted();
      }
    } catch (error) {
      lock.close();
      throw error;
    }
    return {
      folder,
      async release(inUse) {
        // A sweep that fails loses nothing, and is made again by the next Load or Test.
        const unused = await findUnused(lock, folder, inUse).catch(() => []);
        lock.close();
        await Promise.allSettled(unused.map((name) => rm(join(folder, name), { recursive: true })));
      },
    };
  });
}

/** No name is used twice, so a file that is unused while nobody else holds the folder stays so. */
async function findUnused(
  lock: Database,
  folder: string,
  inUse: () => Promise<readonly string[] | null>,
): Promise<string[]> {
  if (!locks(lock, "pragma journal_mode = memory; begin exclusive")) return [];
  const used = await inUse();
  const kept = new Set(used);
  return used ? (await readdir(folder)).filter((name) => !kept.has(name)) : [];
}

/** Gives up any lock that it has, and tries for the one that `sql` takes. */
function locks(lock: Database, sql: string): boolean {
  try {
    if (lock.inTransaction) lock.exec("rollback");
    lock.exec(sql);
    return true;
  } catch (error) {
    if (isBusy(error)) return false;
    throw error;
  }
}

/** Has `write` make a file or folder under a new name, and gives that name once it would survive a power cut. */
export async function writeTableFile(
  folder: string,
  extension: string,
  write: (path: string) => Promise<unknown>,
): Promise<string> {
  const name = randomBytes(12).toString("hex") + extension;
  await explainingFailure(`write to the workspace in ${folder}`, async () => {
    await write(join(folder, name));
    await flushAll(join(folder, name));
    await flushFolder(folder);
  });
  return name;
}

/** Whether what `writeTableFile` made is still there, and has not been cut short, as by a copy to a full disk. */
export function isWhole(folder: string, name: string): boolean {
  if (!name.endsWith(".parquet")) return existsSync(join(folder, name));
  let file: number | undefined;
  try {
    file = openSync(join(folder, name), "r");
    const end = Buffer.alloc(PARQUET_END.length);
    readSync(file, end, 0, end.length, Math.max(0, fstatSync(file).size - end.length));
    return end.equals(PARQUET_END);
  } catch {
    return false;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

async function flushAll(path: string): Promise<void> {
  if (!(await stat(path)).isDirectory()) return flush(path, "r+");
  for (const name of await readdir(path)) await flushAll(join(path, name));
  await flushFolder(path);
}

/** Windows and some network disks cannot flush a folder. */
function flushFolder(folder: string): Promise<void> {
  return flush(folder, "r").catch(() => {});
}

async function flush(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  await handle.sync().finally(() => handle.close());
}
