import { randomBytes } from "node:crypto";
import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { errorCodeOf } from "../files/file-errors.ts";

/**
 * A path in the cache that is this process's alone. A killed engine cannot clear up after itself, so each name starts
 * with its process's id, and whatever an ended process left is removed here.
 */
export async function scratchPath(cacheFolder: string): Promise<string> {
  const folder = join(cacheFolder, "scratch");
  await mkdir(folder, { recursive: true });
  const abandoned = (await readdir(folder)).filter((name) => hasEnded(Number.parseInt(name, 10)));
  await Promise.allSettled(abandoned.map((name) => rm(join(folder, name), { recursive: true })));
  return join(folder, `${process.pid}-${randomBytes(6).toString("hex")}`);
}

function hasEnded(processId: number): boolean {
  try {
    // Signal 0 sends nothing, and only asks whether the process exists.
    process.kill(processId, 0);
    return false;
  } catch (error) {
    return errorCodeOf(error) === "ESRCH";
  }
}
