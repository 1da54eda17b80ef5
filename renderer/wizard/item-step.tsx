import { Braces, Code } from "lucide-react";
import type { ReactNode } from "react";
import { ITEM_LANGUAGES, ITEM_TYPE_NAMES, LANGUAGE_NAMES, type Language } from "../../shared/document/kinds.ts";
import { useProject } from "../project/project-store.ts";
import { ChoiceField } from "../ui/fields.tsx";
import { ITEM_ICONS } from "../ui/icons.ts";
import { withItem } from "./answers.ts";
import type { StepProps } from "./step.ts";

const FORM_DETAILS: Readonly<Record<Language, string>> = {
  tsql: "A query that runs in the Warehouse. Previews offline as you type.",
  spark: "A query that runs on Spark. Previews offline as you type.",
  python: "A class that returns a DataFrame, for rules that need code.",
  dax: "A query against the model. It runs only on Fabric.",
};

export function ItemStep({ answers, onAnswer }: StepProps): ReactNode {
  const items = useProject((project) => project.items);
  return (
    <div className="wizard-page stack grow">
      <div className="wizard-items scroll">
        <ChoiceField
          label="Which item holds the data?"
          look="cards"
          takesFocus
          choices={items.map(({ id, name, type }) => {
            const Icon = ITEM_ICONS[type];
            return {
              value: id,
              label: name,
              detail: ITEM_TYPE_NAMES[type],
              icon: <Icon />,
            };
          })}
          value={answers.item.id}
          onChange={(id) => onAnswer(withItem(answers, items.find((item) => item.id === id) ?? answers.item))}
        />
      </div>
      <ChoiceField
        label="In which form?"
        look="cards"
        choices={ITEM_LANGUAGES[answers.item.type].map((language) => ({
          value: language,
          label: LANGUAGE_NAMES[language],
          detail: FORM_DETAILS[language],
          icon: language === "python" ? <Braces /> : <Code />,
        }))}
        value={answers.language}
        onChange={(language) => onAnswer({ ...answers, language })}
      />
    </div>
  );
}
