import {
  Ban,
  FileCode,
  Fingerprint,
  Link2,
  ListChecks,
  MoveHorizontal,
  ShieldCheck,
  SquareFunction,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { TEMPLATES } from "../../shared/authoring/templates.ts";
import { ChoiceField } from "../ui/fields.tsx";
import { suits, withTemplate } from "./answers.ts";
import type { StepProps } from "./step.ts";

const ICONS: Readonly<Record<string, LucideIcon>> = {
  "not-null": Ban,
  unique: Fingerprint,
  "accepted-values": ListChecks,
  range: MoveHorizontal,
  relationship: Link2,
  custom: SquareFunction,
  blank: FileCode,
};

export function TemplateStep({ answers, onAnswer, filling }: StepProps): ReactNode {
  return (
    <div className="wizard-page stack grow scroll">
      <ChoiceField
        label={answers.table ? `What should be true of ${answers.table}?` : "What do you want to start from?"}
        look="cards"
        takesFocus
        choices={TEMPLATES.filter((template) => suits(template, answers)).map(({ name, title, summary }) => {
          const Icon = ICONS[name] ?? ShieldCheck;
          return { value: name, label: title, detail: summary, icon: <Icon /> };
        })}
        value={filling.template?.name ?? null}
        onChange={(name) => onAnswer(withTemplate(answers, name))}
      />
    </div>
  );
}
