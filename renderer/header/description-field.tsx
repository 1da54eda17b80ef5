import { useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import type { Description } from "../../shared/document/header-fields.ts";
import { ask } from "../backend/queries.ts";
import { ChoiceField, TextField, type Choice } from "../ui/fields.tsx";
import { Picker } from "../ui/picker.tsx";
import type { Field } from "./use-header-field.ts";

const KINDS: readonly Choice<Description["kind"]>[] = [
  { value: "prose", label: "Prose" },
  { value: "reference", label: "Reference" },
];

interface Props extends Field<Description> {
  readonly itemId: string;
  /** A document cannot refer to its own Description. */
  readonly ownName?: string;
  /** What Check resolves the reference to, which covers spellings that the list does not offer. */
  readonly resolved?: string | null;
}

export function DescriptionField({ value, onChange, error, itemId, ownName, resolved }: Props): ReactNode {
  const targets = useQuery(ask("listReferenceTargets", itemId)).data ?? [];
  // Prose stays in the file until a reference is picked to replace it.
  const [isPicking, setIsPicking] = useState(false);
  const [lastProse, setLastProse] = useState<string | null>(null);
  const target = value.kind === "reference" ? value.target : null;
  const meaning = target === null ? null : (targets.find((other) => other.target === target)?.text ?? resolved);
  const kind = isPicking ? "reference" : value.kind;

  const switchTo = (next: Description["kind"]): void => {
    setIsPicking(next === "reference");
    if (value.kind === "prose") setLastProse(value.text);
    else if (next === "prose") onChange({ kind: "prose", text: lastProse ?? meaning ?? "" });
  };

  return (
    <div className="stack tight">
      <div className="row">
        <span className="field-label grow">Description</span>
        <ChoiceField
          label="Kind of description"
          hideLabel
          look="segments"
          choices={KINDS}
          value={kind}
          onChange={switchTo}
        />
      </div>
      {kind === "prose" && value.kind === "prose" ? (
        <TextField
          label="Description"
          hideLabel
          lines={3}
          placeholder="What is true when this holds?"
          value={value.text}
          onChange={(text) => onChange({ kind: "prose", text })}
          error={error}
        />
      ) : (
        <Picker
          label="Description reference"
          hideLabel
          placeholder="Pick a description or a column note"
          options={targets
            .filter((other) => other.target !== ownName)
            .map((other) => ({ id: other.target, label: `$${other.target}`, detail: other.text }))}
          value={target}
          onChange={(picked) => {
            setIsPicking(false);
            onChange({ kind: "reference", target: picked });
          }}
          hint={meaning ? `Reads: “${meaning}”` : "Reuses words that are written once, on a table or a column."}
          error={error}
        />
      )}
    </div>
  );
}
