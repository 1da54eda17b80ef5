import { CircleAlert, FilePlus } from "lucide-react";
import type { ReactNode } from "react";
import type { AssumptionPlan } from "../../shared/api/backend.ts";
import type { Language } from "../../shared/document/kinds.ts";
import { CodeView } from "../editor/code-view.tsx";
import { EmptyState, Loading } from "../ui/feedback.tsx";

interface Props {
  readonly language: Language;
  readonly plan: AssumptionPlan | undefined;
}

/** The exact path and text that Save will write. */
export function ReviewStep({ language, plan }: Props): ReactNode {
  if (!plan) return <Loading>Checking…</Loading>;
  if (plan.kind === "refused") {
    return (
      <EmptyState icon={CircleAlert} tone="bad" title="Go back to correct this">
        {plan.objections.map(({ message }) => message).join("\n")}
      </EmptyState>
    );
  }
  return (
    <div className="wizard-file pane grow">
      <div className="wizard-path row">
        <FilePlus />
        <code className="grow">{plan.path}</code>
        <span className="muted">New file</span>
      </div>
      <CodeView label="The file's text" text={plan.text} language={language} />
    </div>
  );
}
