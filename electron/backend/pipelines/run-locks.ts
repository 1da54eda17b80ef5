import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { explainingFailure } from "../files/file-errors.ts";
import { isBusy } from "../workspaces/local/database-failures.ts";
import { newKey } from "../workspaces/local/records.ts";

/**
 * What tells a run that is going from one whose process has died. Each is a writer's lock on an empty SQLite database,
 * which the system lifts however the process ends. No name is used twice, so nobody waits for one.
 */
export interface RunLocks {
  take(): Promise<{ readonly name: string; release(): void }>;
  isHeld(name: string): boolean;
  /** Whether there is any lock's file, held or not. It never throws. */
  hasAny(): boolean;
  /** Removes the file of a lock that nobody holds. */
  discard(name: string): void;
}

/** Creates nothing until one is taken. */
export async function openRunLocks(workspaceFolder: string): Promise<RunLocks> {
  // Loaded late, as its binding crashes an older Node, which the store has refused by now.
  const { default: Sqlite } = await import("better-sqlite3");
  const folder = join(workspaceFolder, "runs");

  function discard(name: string): void {
    try {
      rmSync(join(folder, name), { force: true });
    } catch {
      // Windows keeps a file that another process is looking at, and an empty one does no harm.
    }
  }

  return {
    take: () =>
      explainingFailure(`write to the workspace in ${folder}`, async () => {
        const name = `${newKey()}.lock`;
        mkdirSync(folder, { recursive: true });
        const lock = new Sqlite(join(folder, name), { timeout: 0 });
        lock.exec("pragma journal_mode = memory; begin exclusive");
        return {
          name,
          release() {
            lock.close();
            discard(name);
          },
        };
      }),
    isHeld(name) {
      const file = join(folder, name);
      let probe;
      try {
        probe = new Sqlite(file, { timeout: 0, readonly: true });
        probe.exec("select count(*) from sqlite_schema");
        return false;
      } catch (error) {
        if (isBusy(error)) return true;
        if (existsSync(file)) throw error;
        return false;
      } finally {
        probe?.close();
      }
    },
    hasAny() {
      try {
        return readdirSync(folder).length > 0;
      } catch {
        return false;
      }
    },
    discard,
  };
}
