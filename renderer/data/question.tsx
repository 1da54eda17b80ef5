import type { ReactNode } from "react";
import type { SampleAnswer, SampleQuestion } from "../../shared/preview/question.ts";
import { SETTINGS_PATH } from "../../shared/preview/settings.ts";
import { Button } from "../ui/button.tsx";

interface Props {
  readonly question: SampleQuestion;
  readonly onAnswer: (answer: SampleAnswer) => void;
}

/** What a sample leaves open, with a button for each way to settle it. */
export function Question({ question, onAnswer }: Props): ReactNode {
  return (
    <div className="question stack tight" role="group" aria-label="Settle the sample">
      <p>{question.message}</p>
      <div className="row wrap">
        {question.choices.map(({ label, answer }) => (
          <Button key={label} onPress={() => onAnswer(answer)}>
            {label}
          </Button>
        ))}
      </div>
      <p className="field-hint">Your answer is kept in {SETTINGS_PATH}.</p>
    </div>
  );
}
