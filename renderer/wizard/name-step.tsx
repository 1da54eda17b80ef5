import type { ReactNode } from "react";
import type { AssumptionPlan, NewAssumption, Objection } from "../../shared/api/backend.ts";
import { DescriptionField } from "../header/description-field.tsx";
import { Notice } from "../ui/feedback.tsx";
import { TextField } from "../ui/fields.tsx";
import type { StepProps } from "./step.ts";

interface Props extends StepProps {
  readonly assumption: NewAssumption;
  readonly plan: AssumptionPlan | undefined;
}

export function NameStep({ answers, onAnswer, assumption, plan }: Props): ReactNode {
  const objections = plan?.kind === "refused" ? plan.objections : [];
  const objectionTo = (field: Objection["field"]): string | null =>
    objections.find((objection) => objection.field === field)?.message ?? null;
  return (
    <div className="wizard-page grow scroll">
      <div className="wizard-form stack">
        <h3>What should it be called?</h3>
        <TextField
          label="Name"
          hint="Schema.Object. Say what is true: it is what people will see when this fails."
          code
          takesFocus
          value={assumption.name}
          onChange={(name) => onAnswer({ ...answers, name })}
          error={objectionTo("name")}
        />
        <DescriptionField
          itemId={answers.item.id}
          value={assumption.fields.description}
          onChange={(description) => onAnswer({ ...answers, description })}
          error={objectionTo("description")}
        />
        {objections
          .filter(({ field }) => field !== "name" && field !== "description")
          .map(({ message }) => (
            <Notice key={message} tone="bad">
              {message}
            </Notice>
          ))}
        {plan?.kind === "ready" && (
          <p className="muted">
            It will be saved as <code>{plan.path}</code>
          </p>
        )}
      </div>
    </div>
  );
}
