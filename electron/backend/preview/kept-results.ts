import { createHash, randomBytes } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, utimes, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Table } from "../../../shared/preview/table.ts";
import type { Column } from "../../../shared/sql/types.ts";
import { scratchPath } from "../engines/scratch.ts";
import { explainingFailure, unlessMissing } from "../files/file-errors.ts";
import { digest } from "../samples/cache.ts";
import { stampOf } from "../samples/stamp.ts";

/** Raise it when a record's fields or their meaning change. */
const RECORD_VERSION = 1;

/** What a Table, View or Folder gave on Spark, and all that it rests on. */
export interface KeptResult extends Pick<Table, "generated" | "partial" | "files" | "warnings" | "readsClock"> {
  /** Parquet, or a Folder's directory. Each run gives it a new name. */
  readonly file: string;
  readonly columns: readonly Column[];
  /** Its rows, or its files. */
  readonly count: number;
  /** Whether its Python read the time, which no "as of" fixes. */
  readonly readsRealClock?: boolean;
  /** A digest of its own text. */
  readonly code: string;
  /** The digest of each project file or folder that its code rests on, by path. */
  readonly helpers: Readonly<Record<string, string>>;
  /** The version of each input that it read, by id. */
  readonly inputs: Readonly<Record<string, string | null>>;
}

const contentDigests = new Map<string, { readonly stamp: string; readonly digest: string }>();

/** The last result of a document, which may be out of date. Null where it has none, or that is damaged. */
export async function readKept(cacheFolder: string, id: string): Promise<KeptResult | null> {
  const folder = join(cacheFolder, "runs");
  try {
    const recordFile = join(folder, `${digest(id)}.json`);
    const record = JSON.parse(await readFile(recordFile, "utf8")) as KeptResult & {
      version: number;
    };
    // The sweep goes by this time, which a read alone does not set on every disk.
    await utimes(recordFile, new Date(), new Date());
    const file = join(folder, record.file);
    return record.version === RECORD_VERSION && existsSync(file) ? { ...record, file } : null;
  } catch {
    return null;
  }
}

/** Moves `result.file` into the cache. One rename then makes it the document's result, in every process. */
export function keep(cacheFolder: string, id: string, result: KeptResult): Promise<KeptResult> {
  return explainingFailure(`write to the cache in ${cacheFolder}`, async () => {
    const folder = join(cacheFolder, "runs");
    const file = join(folder, `${digest(id)}-${randomBytes(6).toString("hex")}`);
    await mkdir(folder, { recursive: true });
    const earlier = (await readdir(folder)).filter((name) => name.startsWith(`${digest(id)}-`));
    await rename(result.file, file);
    const record = await scratchPath(cacheFolder);
    await writeFile(record, JSON.stringify({ ...result, file: basename(file), version: RECORD_VERSION }));
    await rename(record, join(folder, `${digest(id)}.json`));
    await Promise.allSettled(earlier.map((name) => rm(join(folder, name), { recursive: true })));
    return { ...result, file };
  });
}

/** A digest of a file's content, or of all the files in a folder. An unchanged file is read once. */
export async function digestOfContent(path: string): Promise<string> {
  const stamp = stampOf(path);
  if (stamp === null) return digestOfFolder(path);
  const known = contentDigests.get(path);
  if (known?.stamp === stamp) return known.digest;
  const hash = createHash("sha256");
  await explainingFailure(`read ${path}`, async () => {
    for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
  });
  const content = hash.digest("hex");
  contentDigests.set(path, { stamp, digest: content });
  return content;
}

async function digestOfFolder(folder: string): Promise<string> {
  const list = () => unlessMissing(readdir(folder, { recursive: true }));
  const names = (await explainingFailure(`list ${folder}`, list)) ?? [];
  const contents: string[][] = [];
  for (const name of names.toSorted()) {
    const file = join(folder, name);
    const isLitter = /__pycache__|\.DS_Store$|\.swp$/.test(name);
    if (!isLitter && stampOf(file) !== null) contents.push([name, await digestOfContent(file)]);
  }
  return digest(contents);
}
