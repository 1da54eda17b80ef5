import { rename, rm } from "node:fs/promises";
import { extname } from "node:path";
import type { SampleAddition, SampleUpload } from "../../../shared/api/samples.ts";
import { Halt } from "../../../shared/preview/halt.ts";
import { inputById, sampleSlotOf, type Input } from "../../../shared/preview/inputs.ts";
import type { SampleAnswer } from "../../../shared/preview/question.ts";
import { answersFor } from "../../../shared/preview/settings.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { scratchPath } from "../engines/scratch.ts";
import { createSettingsReader } from "../preview/read-settings.ts";
import type { Run } from "../preview/run.ts";
import { createShapes } from "../preview/shapes.ts";
import type { CachedTable } from "./cache.ts";
import { questionOf, type Reading } from "./conversion.ts";
import { placeSamples, type Placing } from "./place-sample.ts";
import { formatOf } from "./sample-files.ts";

/** A relation that is to have a sample, and how one is read for it. */
export interface SampleTarget {
  readonly input: Input;
  readonly samplePath: string;
  readonly reading: Reading;
}

/** A file that has been tried as a sample. */
export interface TriedSample {
  readonly file: string;
  readonly extension: string;
  readonly answers: readonly SampleAnswer[];
  /** What it was read as, which becomes the cache's entry. */
  readonly typed: CachedTable | null;
}

/** Makes a file anywhere on disk a relation's sample, if it reads as one. The file itself stays. */
export async function addSample(
  run: Run,
  { relationId, fileName, answers, file }: Omit<SampleUpload, "uploadId"> & { readonly file: string },
): Promise<SampleAddition> {
  const format = formatOf(fileName);
  const target = await sampleTargetOf(run, relationId);
  const output = await scratchPath(run.places.cacheFolder);
  try {
    // What was settled about the old file says nothing of this one.
    const conversion = { ...target.reading, answers, file, label: fileName, format, output };
    const typed = { ...(await run.samples.convert(run.places, conversion, run)), file: output };
    run.report({ label: `Copying ${fileName} into the project`, fraction: null });
    return {
      kind: "added",
      path: await keepSample(run, target, { file, extension: extname(fileName), answers, typed }),
    };
  } catch (error) {
    const question = questionOf(error, target.samplePath);
    if (question) return { kind: "question", question };
    throw error;
  } finally {
    await rm(output, { force: true });
  }
}

/** Refuses a relation that cannot have a sample. */
export async function sampleTargetOf(run: Run, relationId: string): Promise<SampleTarget> {
  const input = inputById(run.project, relationId);
  if (!input) {
    throw new Refusal("unknown-relation", `${relationId} cannot have a sample. Choose a table, view or shortcut.`);
  }
  try {
    return { input, samplePath: sampleSlotOf(input).samplePath, reading: await createShapes(run).readingOf(input) };
  } catch (error) {
    throw error instanceof Halt ? new Refusal("unknown-type", error.message) : error;
  }
}

/** Puts a tried file in place, with its answers in place of the old file's. `confirm` stops it by throwing. */
export async function keepSample(
  run: Run,
  { samplePath, reading }: SampleTarget,
  { file, extension, answers, typed }: TriedSample,
  confirm?: Placing["confirm"],
): Promise<string> {
  const { places, signal } = run;
  await placeSamples(places, [{ samplePath, extension, file, answers }], { signal, confirm });
  const path = samplePath + extension.toLowerCase();
  if (!typed) return path;
  const { file: output, ...converted } = typed;
  // The sample is in place by now. Failing to cache it only means that the next preview reads it.
  await Promise.allSettled([
    // The cache knows a reading by its answers as the settings give them, which may be in another order.
    createSettingsReader()(places.root).then((settings) =>
      run.samples.adopt(places, path, { ...reading, answers: answersFor(settings, samplePath) }, (entry) =>
        rename(output, entry).then(() => converted),
      ),
    ),
  ]);
  return path;
}
