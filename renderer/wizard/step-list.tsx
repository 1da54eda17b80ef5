import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { STEPS, type Step } from "./answers.ts";

interface Props {
  readonly current: Step;
  readonly isAnswered: Readonly<Record<Step, boolean>>;
  readonly onGoTo: (step: Step) => void;
}

/** A step can be reached once all those before it are answered. */
export function StepList({ current, isAnswered, onGoTo }: Props): ReactNode {
  return (
    <ol className="steps" aria-label="Steps">
      {STEPS.map((step, index) => (
        <li key={step} className="row">
          <button
            type="button"
            className="step row"
            aria-current={step === current ? "step" : undefined}
            disabled={!STEPS.slice(0, index).every((earlier) => isAnswered[earlier])}
            onClick={() => onGoTo(step)}
          >
            <span className="step-number" aria-hidden>
              {index < STEPS.indexOf(current) ? <Check /> : index + 1}
            </span>
            {step}
          </button>
        </li>
      ))}
    </ol>
  );
}
