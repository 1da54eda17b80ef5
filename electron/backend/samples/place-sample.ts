import { cp, mkdir, mkdtemp, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { SampleAnswer } from "../../../shared/preview/question.ts";
import { answersFor } from "../../../shared/preview/settings.ts";
import { explainingFailure } from "../files/file-errors.ts";
import { resolveInProject } from "../files/project-path.ts";
import { partsOf, withStagedFiles, type StagedFile } from "../files/write-atomically.ts";
import { inTurn } from "../in-turn.ts";
import { createSettingsReader } from "../preview/read-settings.ts";
import { listSampleFiles } from "./sample-files.ts";
import type { SamplePlaces } from "./sample-store.ts";
import { replaceAnswers } from "./settle.ts";

/** A file that is ready to be a sample. It is copied, and stays where it is. */
export interface FinishedSample {
  /** Less the file extension. */
  readonly samplePath: string;
  /** With its dot. */
  readonly extension: string;
  readonly file: string;
  /** What is settled about it. Whatever was settled about the file that it replaces is dropped. */
  readonly answers?: readonly SampleAnswer[];
}

export interface Placing {
  readonly signal?: AbortSignal;
  /** Runs at the last moment, and stops it all by throwing. */
  readonly confirm?: (() => Promise<unknown>) | undefined;
}

interface Replacement extends Pick<Required<FinishedSample>, "samplePath" | "answers"> {
  readonly target: string;
  /** Each file that claims the sample's place, and its copy on the shelf. */
  readonly old: readonly { readonly file: string; readonly shelved: string }[];
}

/**
 * Puts all of the files in place as samples, or none, and gives their project paths. What they replace is first copied
 * to `replaced-samples` in the data folder.
 */
export function placeSamples(
  places: Pick<SamplePlaces, "root" | "cacheFolder">,
  samples: readonly FinishedSample[],
  { signal, confirm }: Placing = {},
): Promise<string[]> {
  const { root, cacheFolder } = places;
  // A queue of its own, so that copying a large file holds up no save.
  return inTurn(`samples:${root}`, async () => {
    const writes = await Promise.all(
      samples.map(async ({ samplePath, extension, file, answers = [] }) => {
        const path = samplePath + extension.toLowerCase();
        const content = () => partsOf(file, signal);
        return { samplePath, answers, path, file: await resolveInProject(root, path), content };
      }),
    );
    await withStagedFiles(writes, async (staged) => {
      await confirm?.();
      const replacements: Replacement[] = [];
      for (const { samplePath, answers, file } of writes) {
        const old = (await listSampleFiles(root, samplePath)).map((path) => join(root, path));
        replacements.push({ samplePath, answers, target: file, old: await shelve(old, cacheFolder) });
      }
      signal?.throwIfAborted();
      await replaceAll(root, replacements, staged);
    });
    return writes.map(({ path }) => path);
  });
}

async function shelve(files: readonly string[], cacheFolder: string): Promise<Replacement["old"]> {
  if (files.length === 0) return [];
  const shelf = join(dirname(cacheFolder), "replaced-samples");
  return explainingFailure(`keep a copy of the old sample in ${shelf}`, async () => {
    await mkdir(shelf, { recursive: true });
    const folder = await mkdtemp(join(shelf, `${new Date().toISOString().slice(0, 19).replaceAll(":", "")}-`));
    const old = files.map((file) => ({ file, shelved: join(folder, basename(file)) }));
    for (const { file, shelved } of old) await copyAsItIs(file, shelved);
    return old;
  });
}

async function replaceAll(
  root: string,
  replacements: readonly Replacement[],
  staged: readonly StagedFile[],
): Promise<void> {
  const settings = await createSettingsReader()(root);
  const undo: (() => Promise<void>)[] = [];
  const remove = async (old: Replacement["old"]): Promise<void> => {
    for (const { file, shelved } of old) {
      await explainingFailure(`replace ${basename(file)}`, () => rm(file));
      undo.push(() => copyAsItIs(shelved, file));
    }
  };
  try {
    for (const [index, { samplePath, answers, target, old }] of replacements.entries()) {
      await replaceAnswers(root, samplePath, answers);
      undo.push(() => replaceAnswers(root, samplePath, answersFor(settings, samplePath)));
      const overwritten = old.find(({ file }) => file === target);
      const others = old.filter(({ file }) => file !== target);
      // Some disks take two spellings for one name, where removing the old file last would remove the new one.
      await remove(others.filter(({ file }) => isSameName(file, target)));
      await staged[index]?.publish();
      undo.push(() => rm(target).then(() => overwritten && copyAsItIs(overwritten.shelved, target)));
      await remove(others.filter(({ file }) => !isSameName(file, target)));
    }
  } catch (error) {
    // What cannot be put back is still on the shelf.
    for (const step of undo.toReversed()) await step().catch(() => {});
    throw error;
  }
}

function isSameName(one: string, other: string): boolean {
  return one.normalize().toLowerCase() === other.normalize().toLowerCase();
}

function copyAsItIs(from: string, to: string): Promise<void> {
  return cp(from, to, { preserveTimestamps: true });
}
