import { readFile } from "node:fs/promises";
import type { SampleAnswer } from "../../../shared/preview/question.ts";
import { SETTINGS_PATH, withAnswers } from "../../../shared/preview/settings.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { explainingFailure, unlessMissing } from "../files/file-errors.ts";
import { requireProjectPath, resolveInProject } from "../files/project-path.ts";
import { writeAtomically } from "../files/write-atomically.ts";

/** Two answers given at once must not both start from the same text. */
let lastTurn: Promise<unknown> = Promise.resolve();

/** Remembers answers about the sample at `samplePath`, which has no extension, in the project's settings. */
export function settleSample(root: string, samplePath: string, answers: readonly SampleAnswer[]): Promise<void> {
  const turn = lastTurn.then(() => writeAnswers(root, samplePath, answers));
  lastTurn = turn.catch(() => undefined);
  return turn;
}

async function writeAnswers(root: string, samplePath: string, answers: readonly SampleAnswer[]): Promise<void> {
  if (answers.length === 0) return;
  requireProjectPath(samplePath);
  const file = await resolveInProject(root, SETTINGS_PATH);
  const read = async (): Promise<string> =>
    (await explainingFailure(`read ${SETTINGS_PATH}`, () => unlessMissing(readFile(file, "utf8")))) ?? "";
  const before = await read();
  await writeAtomically(file, withAnswers(before, samplePath, answers), async () => {
    if ((await read()) === before) return;
    throw new Refusal("conflict", `${SETTINGS_PATH} changed while the answer was being saved. Choose again.`);
  });
}
