import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { digest, publish } from "./cache.ts";
import { sizeIn, stampOf } from "./stamp.ts";

/** What is known of a file's bytes. */
interface Edition {
  /** The stamp under which these bytes were first seen. */
  readonly name: string;
  /** The stamp under which they were last seen. */
  readonly stamp: string;
  readonly hash: string;
}

/** By record, which spares reading it on each keystroke. */
const lastSeen = new Map<string, Edition>();

/**
 * Gives `task` a name for a file's bytes, which stays the same when the file is only touched or checked out again.
 * Bytes that are known to be new are hashed while `task` runs, so a first read does not wait for that.
 */
export async function withEdition<Result>(
  cacheFolder: string,
  { file, stamp }: { readonly file: string; readonly stamp: string },
  signal: AbortSignal,
  task: (name: string) => Promise<Result>,
): Promise<Result> {
  const record = join(cacheFolder, "tables", `${digest(file)}.edition`);
  const remembered = lastSeen.get(record);
  const known = remembered?.stamp === stamp ? remembered : await readEdition(record);
  if (known?.stamp === stamp) {
    lastSeen.set(record, known);
    return task(known.name);
  }

  const hashing = hashOf(file, signal).catch(() => null);
  const name = known && sizeIn(known.stamp) === sizeIn(stamp) && known.hash === (await hashing) ? known.name : stamp;
  try {
    return await task(name);
  } finally {
    const hash = await hashing;
    // Without the record, the file is only read once more.
    if (hash !== null && stampOf(file) === stamp)
      await keep(cacheFolder, record, { name, stamp, hash }).catch(() => {});
  }
}

async function hashOf(file: string, signal: AbortSignal): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(file, { highWaterMark: 1 << 18, signal })) hash.update(chunk as Buffer);
  return hash.digest("hex");
}

async function readEdition(record: string): Promise<Edition | null> {
  try {
    const edition = JSON.parse(await readFile(record, "utf8")) as Edition;
    return [edition.name, edition.stamp, edition.hash].every((part) => typeof part === "string") ? edition : null;
  } catch {
    return null;
  }
}

async function keep(cacheFolder: string, record: string, edition: Edition): Promise<void> {
  await mkdir(dirname(record), { recursive: true });
  await publish(cacheFolder, record, (output) => writeFile(output, JSON.stringify(edition)));
}
