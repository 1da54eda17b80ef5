import { readFile } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import type { SampleAnswer } from "../../../shared/preview/question.ts";
import {
  answersFor,
  parseSettings,
  SETTINGS_PATH,
  withAnswers,
  withoutAnswers,
} from "../../../shared/preview/settings.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { explainingFailure, unlessMissing } from "../files/file-errors.ts";
import { requireProjectPath, resolveInProject } from "../files/project-path.ts";
import { writeAtomically } from "../files/write-atomically.ts";

/** Two answers given at once must not both start from the same text. */
let lastTurn: Promise<unknown> = Promise.resolve();

/** Remembers answers about the sample at `samplePath`, which has no extension, in the project's settings. */
export function settleSample(root: string, samplePath: string, answers: readonly SampleAnswer[]): Promise<void> {
  return editSettings(root, samplePath, (text) => withAnswers(text, samplePath, answers));
}

/** As `settleSample`, for a new file: what was settled about the one before it is forgotten. */
export function replaceAnswers(root: string, samplePath: string, answers: readonly SampleAnswer[]): Promise<void> {
  return editSettings(root, samplePath, (text) => withAnswers(withoutAnswers(text, samplePath), samplePath, answers));
}

function editSettings(root: string, samplePath: string, edit: (text: string) => string): Promise<void> {
  const turn = lastTurn.then(() => rewrite(root, samplePath, edit));
  lastTurn = turn.catch(() => undefined);
  return turn;
}

async function rewrite(root: string, samplePath: string, edit: (text: string) => string): Promise<void> {
  requireProjectPath(samplePath);
  const file = await resolveInProject(root, SETTINGS_PATH);
  const read = async (): Promise<string> =>
    (await explainingFailure(`read ${SETTINGS_PATH}`, () => unlessMissing(readFile(file, "utf8")))) ?? "";
  const answersIn = (text: string): unknown => answersFor(parseSettings(text, undefined), samplePath);
  const before = await read();
  const old = answersIn(before);
  const after = edit(before);
  if (isDeepStrictEqual(old, answersIn(after))) return;
  await writeAtomically(file, after, async () => {
    if ((await read()) === before) return;
    throw new Refusal("conflict", `${SETTINGS_PATH} changed while the answer was being saved. Choose again.`);
  });
}
