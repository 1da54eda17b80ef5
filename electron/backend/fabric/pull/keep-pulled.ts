import { rm } from "node:fs/promises";
import { join } from "node:path";
import { sampleSlotOf, type Input } from "../../../../shared/preview/inputs.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { explainingFailure } from "../../files/file-errors.ts";
import { inTurn } from "../../in-turn.ts";
import type { Run } from "../../preview/run.ts";
import { placeSamples } from "../../samples/place-sample.ts";
import { findPulledFile } from "../../samples/pulled-files.ts";
import { requireInput } from "../../tables/declarations.ts";

/** Moves a pulled sample, marks and all, into the project, and gives its path there. What it replaces is shelved. */
export function keepPulledSample(run: Run, relationId: string): Promise<string> {
  return withPulledFile(run, relationId, async (file, input) => {
    const { samplePath } = sampleSlotOf(input);
    await placeSamples(run.places, [{ samplePath, extension: ".parquet", file }], { signal: run.signal });
    await remove(file, input);
    return `${samplePath}.parquet`;
  });
}

/** Removes a pulled sample. A table that the local Load filled from it keeps its rows until the next Load. */
export function discardPulledSample(run: Run, relationId: string): Promise<void> {
  return withPulledFile(run, relationId, remove);
}

function withPulledFile<Result>(
  { project, home }: Run,
  relationId: string,
  task: (file: string, input: Input) => Promise<Result>,
): Promise<Result> {
  return inTurn(`pulled:${home}`, async () => {
    const input = requireInput(project, relationId);
    const path = await findPulledFile(home, input);
    if (path === null) throw new Refusal("not-pulled", `${input.name} has no pulled sample. Pull one first.`);
    return task(join(home, path), input);
  });
}

function remove(file: string, { name }: Input): Promise<void> {
  return explainingFailure(`remove the pulled sample of ${name}`, () => rm(file, { force: true }));
}
