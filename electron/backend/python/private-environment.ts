import { createHash } from "node:crypto";
import { mkdir, mkdtemp, readdir, rm, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { z } from "zod";
import { explainingFailure, unlessMissing } from "../files/file-errors.ts";
import { readRecord, writeRecord } from "../files/record-file.ts";
import { inTurn } from "../in-turn.ts";
import { isInProject } from "../outside-project.ts";
import { hasSpark, inspectPython, type Python } from "./find-python.ts";
import { WINDOWS, type Machine } from "./machine.ts";
import { PACKAGES } from "./versions.ts";

const CURRENT = z.object({ version: z.literal(1), folder: z.string().regex(/^env-\w+$/), packages: z.string() });
const PACKAGES_DIGEST = createHash("sha256").update(PACKAGES.join("\n")).digest("hex");
const ABANDONED_MILLISECONDS = 24 * 60 * 60 * 1000;

/** The Python of a virtual environment. */
export function pythonIn(folder: string): string {
  return WINDOWS ? join(folder, "Scripts", "python.exe") : join(folder, "bin", "python");
}

/** Null where no set-up has finished, or its result no longer works, as when the Python under it is removed. */
export async function findPrivatePython(machine: Machine): Promise<Python | null> {
  if (await isInProject(machine.root, machine.dataFolder)) return null;
  const current = await readRecord(recordOf(machine), CURRENT);
  if (current?.packages !== PACKAGES_DIGEST) return null;
  const python = await inspectPython(pythonIn(join(homeOf(machine), current.folder)), machine);
  return python && hasSpark(python) ? python : null;
}

/**
 * Has `fill` make an environment in a new folder, which counts only once a record names it. So no lock is needed: a
 * set-up that dies leaves nothing that counts, and of two at once the later drops its own.
 */
export async function makePrivateEnvironment(machine: Machine, fill: (folder: string) => Promise<void>): Promise<void> {
  const folder = await explainingFailure(`make a Python environment in ${homeOf(machine)}`, async () => {
    await mkdir(homeOf(machine), { recursive: true });
    await sweep(machine);
    return mkdtemp(join(homeOf(machine), "env-"));
  });
  let isKept = false;
  try {
    await fill(folder);
    isKept = await inTurn(recordOf(machine), () => adopt(machine, folder));
  } finally {
    await (isKept ? sweep(machine) : discard(folder));
  }
}

async function adopt(machine: Machine, folder: string): Promise<boolean> {
  if (await findPrivatePython(machine)) return false;
  await writeRecord(recordOf(machine), { version: 1, folder: basename(folder), packages: PACKAGES_DIGEST });
  return true;
}

/** Removes a folder if it can. Windows keeps a stopped program's files locked for a moment. */
export function discard(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => {});
}

/** A recent folder may be another process's set-up, still under way. */
async function sweep(machine: Machine): Promise<void> {
  const current = await readRecord(recordOf(machine), CURRENT);
  for (const name of await readdir(homeOf(machine))) {
    if (!name.startsWith("env-") || name === current?.folder) continue;
    const folder = join(homeOf(machine), name);
    const stats = await unlessMissing(stat(folder));
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_MILLISECONDS) await discard(folder);
  }
}

function homeOf({ dataFolder }: Machine): string {
  return join(dataFolder, "python");
}

function recordOf(machine: Machine): string {
  return join(homeOf(machine), "current.json");
}
