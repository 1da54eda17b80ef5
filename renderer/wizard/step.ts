import type { Answers } from "./answers.ts";
import type { Filling } from "./use-filling.ts";

/** What the wizard hands to each step. */
export interface StepProps {
  readonly answers: Answers;
  readonly onAnswer: (answers: Answers) => void;
  readonly filling: Filling;
}
