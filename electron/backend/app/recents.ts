import { stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { z } from "zod";
import type { RecentProject } from "../../../shared/api/backend.ts";
import { readRecord, writeRecord } from "../files/record-file.ts";
import { inTurn } from "../in-turn.ts";

const MAX_RECENTS = 12;
const RECENTS_RECORD = z.object({ version: z.literal(1), roots: z.array(z.string()) });

/** The latest first. */
export function listRecents(dataFolder: string): Promise<RecentProject[]> {
  return withRoots(dataFolder, (roots) => Promise.all(roots.map(describe)));
}

/** Moves a project to the top of the list. */
export function rememberRecent(dataFolder: string, root: string): Promise<void> {
  return changeRoots(dataFolder, (roots) => [...new Set([root, ...roots])].slice(0, MAX_RECENTS));
}

/** Takes a project off the list, and leaves its drafts where they are. */
export function forgetRecent(dataFolder: string, root: string): Promise<void> {
  return changeRoots(dataFolder, (roots) => roots.filter((other) => other !== root));
}

async function describe(root: string): Promise<RecentProject> {
  const entry = await stat(root).catch(() => null);
  return { root, name: basename(root), exists: entry?.isDirectory() ?? false };
}

function changeRoots(dataFolder: string, change: (roots: string[]) => string[]): Promise<void> {
  return withRoots(dataFolder, (roots, file) => writeRecord(file, { version: 1, roots: change(roots) }));
}

function withRoots<Result>(
  dataFolder: string,
  task: (roots: string[], file: string) => Promise<Result>,
): Promise<Result> {
  const file = join(dataFolder, "recents.json");
  return inTurn(file, async () => task((await readRecord(file, RECENTS_RECORD))?.roots ?? [], file));
}
