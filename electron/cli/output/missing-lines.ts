import type { SampleQuestion } from "../../../shared/preview/question.ts";
import type { MissingSample } from "../../../shared/preview/result.ts";
import { answerText } from "../answers.ts";
import { commandText } from "./command-text.ts";
import { printable, styled } from "./terminal-text.ts";

/** The commands that would settle each open question. */
export function settlingLines(missing: readonly MissingSample[]): string[] {
  return missing.flatMap(({ relationId, question }) =>
    question ? choiceLines(question, ["sample", "settle", relationId]) : [],
  );
}

/** The commands that would give the check at `path` the samples that it lacks. */
export function lackingLines(path: string, lacking: readonly MissingSample[]): string[] {
  const runnable = lacking.filter(({ canRunLocally }) => canRunLocally).map(({ relationId }) => relationId);
  const tables = tablesAmong(lacking);
  return [
    ...(runnable.length > 0 ? [way("Run its Python", ["sample", "run", ...runnable, "--trust"])] : []),
    ...tables.map((relationId) => way("Add a file", ["sample", "add", relationId, "FILE"])),
    ...(tables.length > 0 ? [way("Pull from Fabric", ["sample", "pull", "--for", path])] : []),
    ...(tables.length > 0 ? [way("Generate rows", ["sample", "generate", "--for", path])] : []),
  ];
}

/** The ids of those that can have a sample, as a Folder cannot. */
export function tablesAmong(lacking: readonly MissingSample[]): string[] {
  return lacking.filter(({ samplePath }) => samplePath !== "").map(({ relationId }) => relationId);
}

/** For each answer, the command that gives it: `words`, and then the answer. */
export function choiceLines({ choices }: SampleQuestion, words: readonly string[]): string[] {
  return choices.map(({ label, answer }) => way(label, [...words, answerText(answer)]));
}

function way(label: string, words: readonly string[]): string {
  return `${styled("green", `${printable(label)}:`)} ${commandText(words)}`;
}
