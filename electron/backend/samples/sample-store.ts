import { cp, lstat, mkdir, mkdtemp, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, extname, join } from "node:path";
import type { Remote } from "../../../shared/api/wire.ts";
import { Refusal } from "../../../shared/refusal.ts";
import type { Confines, EngineApi } from "../engines/engine-api.ts";
import type { SpawnEngine } from "../engines/engine-process.ts";
import { superviseEngine } from "../engines/engine.ts";
import { scratchPath } from "../engines/scratch.ts";
import { explainingFailure } from "../files/file-errors.ts";
import { resolveInProject } from "../files/project-path.ts";
import { writeAtomically } from "../files/write-atomically.ts";
import { cachedTable, type CachedTable } from "./cache.ts";
import type { Conversion, ConvertedSample, Reading } from "./conversion.ts";
import { formatOf, listSampleFiles } from "./sample-files.ts";
import { stampOf } from "./stamp.ts";

/** How long the converting engine outlives its last job. */
const IDLE_MILLISECONDS = 10_000;

/** Where a project's samples are, and where their typed copies go. Both folders are real paths. */
export interface SamplePlaces extends Confines {
  readonly root: string;
}

export interface NewSample {
  /** Less the file extension. */
  readonly samplePath: string;
  readonly fileName: string;
  readonly content: Uint8Array;
}

export interface SampleStore {
  /** Starts the converting engine ahead of its first job. */
  warmUp(places: SamplePlaces): Promise<void>;
  /** The typed rows of the sample at a project path. */
  load(places: SamplePlaces, path: string, reading: Reading): Promise<CachedTable>;
  /** Gives the new sample's project path. */
  add(places: SamplePlaces, sample: NewSample, reading: Reading): Promise<string>;
  close(): void;
}

/**
 * Converts in an engine of its own. So the engine that runs a user's SQL never has access to the project, and killing
 * it over a runaway query does not lose a long conversion.
 */
export function createSampleStore(spawnEngine: SpawnEngine): SampleStore {
  const engine = superviseEngine(spawnEngine);
  const loading = new Map<string, Promise<CachedTable>>();
  /** By file, the stamp that it had when it was last found to be inside the project. */
  const admitted = new Map<string, string>();
  let jobs = 0;
  let idle: NodeJS.Timeout | undefined;

  const convert = (confines: Confines, conversion: Conversion): Promise<ConvertedSample> =>
    job((remote) => remote.convertSample(confines, conversion));

  async function job<Result>(request: (remote: Remote<EngineApi>) => Promise<Result>): Promise<Result> {
    jobs++;
    clearTimeout(idle);
    try {
      return await engine.call(request);
    } finally {
      if (--jobs === 0) idle = setTimeout(() => engine.stop(), IDLE_MILLISECONDS).unref();
    }
  }

  async function admit(root: string, path: string): Promise<{ file: string; stamp: string }> {
    const file = join(root, path);
    const stamp = stampOf(file);
    if (stamp !== null && admitted.get(file) === stamp) return { file, stamp };
    await resolveInProject(root, path);
    if (stamp === null) {
      // Where the file cannot be reached, this tells why.
      await explainingFailure(`read ${path}`, () => stat(file));
      throw new Refusal("not-a-file", `${path} is not a file. Replace it with a single file.`);
    }
    admitted.set(file, stamp);
    return { file, stamp };
  }

  return {
    warmUp: (places) => job((remote) => remote.prepare(places)),

    async load(places, path, reading) {
      const format = formatOf(path);
      const { file, stamp } = await admit(places.root, path);
      const inputs = JSON.stringify([path, stamp, reading]);
      const slot = `${reading.dialect}:${path.slice(0, -extname(path).length)}`;
      const table =
        loading.get(inputs) ??
        cachedTable(places.cacheFolder, slot, inputs, (output) =>
          convert(places, { ...reading, file, label: path, format, output }),
        ).finally(() => loading.delete(inputs));
      loading.set(inputs, table);
      return table;
    },

    async add(places, { samplePath, fileName, content }, reading) {
      const format = formatOf(fileName);
      const path = samplePath + extname(fileName).toLowerCase();
      const target = await resolveInProject(places.root, path);
      const trial = await scratchPath(places.cacheFolder);
      try {
        const file = join(trial, "upload");
        await explainingFailure(`read ${fileName}`, () => mkdir(trial).then(() => writeFile(file, content)));
        await convert(places, { ...reading, file, label: fileName, format, output: join(trial, "typed") });
      } finally {
        await rm(trial, { recursive: true, force: true });
      }
      const replaced = (await listSampleFiles(places.root, samplePath)).map((old) => join(places.root, old));
      await explainingFailure(`write ${path}`, () => replace(replaced, target, content, places.cacheFolder));
      return path;
    },

    close() {
      clearTimeout(idle);
      engine.close();
    },
  };
}

/** Copies the old samples to safety first, and removes them last, so that a failure at any point loses nothing. */
async function replace(
  old: readonly string[],
  target: string,
  content: Uint8Array,
  cacheFolder: string,
): Promise<void> {
  if (old.length > 0) {
    const shelf = join(dirname(cacheFolder), "replaced-samples");
    await mkdir(shelf, { recursive: true });
    const folder = await mkdtemp(join(shelf, `${new Date().toISOString().slice(0, 19).replaceAll(":", "")}-`));
    for (const file of old) await cp(file, join(folder, basename(file)), { preserveTimestamps: true });
  }
  for (const file of old) {
    // Writing through a link would change another table's sample, and some disks take two cases for one name.
    const isInTheWay =
      file === target ? (await lstat(file)).isSymbolicLink() : file.toLowerCase() === target.toLowerCase();
    if (isInTheWay) await rm(file);
  }
  await writeAtomically(target, content);
  for (const file of old) if (file.toLowerCase() !== target.toLowerCase()) await rm(file);
}
