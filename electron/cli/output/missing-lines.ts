import type { SampleQuestion } from "../../../shared/preview/question.ts";
import type { MissingSample } from "../../../shared/preview/result.ts";
import { answerText } from "../answers.ts";
import { commandText } from "./command-text.ts";
import { printable, styled } from "./terminal-text.ts";

/** The commands that would give a blocked check its data. */
export function missingLines({ path }: { readonly path: string }, missing: readonly MissingSample[]): string[] {
  const settling = missing.flatMap(({ relationId, question }) =>
    question ? choiceLines(question, ["sample", "settle", relationId]) : [],
  );
  const lacking = missing.filter(({ question }) => !question);
  const runnable = lacking.filter(({ canRunLocally }) => canRunLocally).map(({ relationId }) => relationId);
  return [
    ...settling,
    ...(runnable.length > 0 ? [way("Run its Python", ["sample", "run", ...runnable, "--trust"])] : []),
    ...lacking.map(({ relationId }) => way("Add a file", ["sample", "add", relationId, "FILE"])),
    ...(lacking.length > 0 ? [way("Generate rows", ["sample", "generate", "--for", path])] : []),
  ];
}

/** For each answer, the command that gives it: `words`, and then the answer. */
export function choiceLines({ choices }: SampleQuestion, words: readonly string[]): string[] {
  return choices.map(({ label, answer }) => way(label, [...words, answerText(answer)]));
}

function way(label: string, words: readonly string[]): string {
  return `${styled("green", `${printable(label)}:`)} ${commandText(words)}`;
}
