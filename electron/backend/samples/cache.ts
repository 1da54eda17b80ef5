import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { scratchPath } from "../engines/scratch.ts";
import { explainingFailure, unlessMissing } from "../files/file-errors.ts";
import { faultOf, unlessFault, type ConvertedSample, type SampleFault } from "./conversion.ts";
import { stampOf } from "./stamp.ts";

/** Raise it when the same input would now be stored differently. */
const CACHE_VERSION = 3;

/** An entry that nothing has used for this long belongs to a table that has gone. */
const UNUSED_MILLISECONDS = 30 * 24 * 60 * 60 * 1000;

/** Typed rows in the cache. The file never changes, but goes when its slot gets another entry. */
export interface CachedTable extends ConvertedSample {
  readonly file: string;
}

/** Writes Parquet to `output`, and describes it. */
export type Fill = (output: string) => Promise<ConvertedSample>;

/** A fault is kept too, so that a file that was found wanting is not read again until it changes. */
type Outcome = { readonly table: ConvertedSample } | SampleFault;

/** Each slot's last entry, which spares reading its record while its file stands. */
const lastUsed = new Map<string, { readonly stamp: string; readonly table: CachedTable }>();

/**
 * The entry of `slot` that was made from `inputs`, which `fill` makes if there is none. A slot keeps one entry.
 * Processes share the cache without a lock: equal inputs give equal files, and each file appears by a rename.
 */
export async function cachedTable(
  cacheFolder: string,
  slot: string,
  inputs: unknown,
  fill: Fill,
): Promise<CachedTable> {
  const { folder, prefix, key, file, record } = entryOf(cacheFolder, slot, inputs);
  const last = lastUsed.get(prefix);
  if (last?.table.file === file && last.stamp === stampOf(file)) return last.table;

  let outcome = await readOutcome(record, file);
  if (!outcome) {
    outcome = await explainingFailure(`write to the cache in ${cacheFolder}`, async () => {
      await mkdir(folder, { recursive: true });
      const made = await publish(cacheFolder, file, fill).then((table): Outcome => ({ table }), faultOf);
      await publish(cacheFolder, record, (output) => writeFile(output, JSON.stringify(made)));
      const stale = (await readdir(folder)).filter((name) => name.startsWith(prefix) && !name.startsWith(key));
      await Promise.allSettled(stale.map((name) => rm(join(folder, name))));
      return made;
    });
  }
  const [table, stamp] = [{ ...unlessFault(outcome).table, file }, stampOf(file)];
  if (stamp !== null) lastUsed.set(prefix, { stamp, table });
  return table;
}

/** The entry of `slot` that was made from `inputs`, if it is there. */
export async function findCached(cacheFolder: string, slot: string, inputs: unknown): Promise<CachedTable | null> {
  const { file, record } = entryOf(cacheFolder, slot, inputs);
  const outcome = await readOutcome(record, file);
  return outcome && "table" in outcome ? { ...outcome.table, file } : null;
}

function entryOf(cacheFolder: string, slot: string, inputs: unknown) {
  const folder = join(cacheFolder, "tables");
  const prefix = digest(slot);
  const key = `${prefix}-${digest([CACHE_VERSION, inputs])}`;
  return { folder, prefix, key, file: join(folder, `${key}.parquet`), record: join(folder, `${key}.json`) };
}

/** Whether no table has been cached yet, so that the first preview will have samples to convert. */
export function isCacheEmpty(cacheFolder: string): boolean {
  return !existsSync(join(cacheFolder, "tables"));
}

/** Removes what was cached for samples and tables that have since been deleted or renamed. */
export async function sweepCache(cacheFolder: string): Promise<void> {
  await Promise.all([sweepTables(join(cacheFolder, "tables")), sweepRuns(join(cacheFolder, "runs"))]);
}

/** A result on Spark is a record and what is named after it. It stays for as long as any of those is read. */
async function sweepRuns(folder: string): Promise<void> {
  const names = (await unlessMissing(readdir(folder))) ?? [];
  const ownerOf = (name: string) => name.split(/[-.]/, 1)[0];
  const used = new Set<string | undefined>();
  for (const name of names) {
    const entry = await unlessMissing(stat(join(folder, name)));
    if (!entry || Date.now() - Math.max(entry.atimeMs, entry.mtimeMs) < UNUSED_MILLISECONDS) used.add(ownerOf(name));
  }
  for (const name of names) {
    if (!used.has(ownerOf(name))) await rm(join(folder, name), { recursive: true, force: true });
  }
}

async function sweepTables(folder: string): Promise<void> {
  const records = ((await unlessMissing(readdir(folder))) ?? []).filter((name) => !name.endsWith(".parquet"));
  for (const name of records) {
    const record = join(folder, name);
    const used = (await unlessMissing(stat(record)))?.mtimeMs;
    if (used === undefined || Date.now() - used < UNUSED_MILLISECONDS) continue;
    await rm(record.replace(/\.json$/, ".parquet"), { force: true });
    await rm(record, { force: true });
  }
}

/** A short name for a value, which no other value has. */
export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 20);
}

/** Null where the entry is absent or damaged, either of which is mended by making it again. */
async function readOutcome(record: string, file: string): Promise<Outcome | null> {
  try {
    const outcome = JSON.parse(await readFile(record, "utf8")) as Outcome;
    if ("table" in outcome && (await stat(file)).size === 0) return null;
    const now = new Date();
    await utimes(record, now, now);
    return outcome;
  } catch {
    return null;
  }
}

/** Makes a file of the cache appear whole, or not at all. */
export async function publish<Result>(
  cacheFolder: string,
  target: string,
  write: (output: string) => Promise<Result>,
): Promise<Result> {
  const output = await scratchPath(cacheFolder);
  try {
    const result = await write(output);
    await rename(output, target).catch(async (error: unknown) => {
      // Windows cannot replace the equal file that another process has made and is reading.
      if (!(await unlessMissing(stat(target)))) throw error;
    });
    return result;
  } finally {
    await rm(output, { force: true });
  }
}
