import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Dependencies } from "../../shared/document/header-fields.ts";
import { ask } from "../backend/queries.ts";
import { ChoiceField, type Choice } from "../ui/fields.tsx";
import { MultiPicker } from "../ui/picker.tsx";
import type { Field } from "./use-header-field.ts";

const KINDS: readonly Choice<Dependencies["kind"]>[] = [
  { value: "inferred", label: "Inferred" },
  { value: "listed", label: "Listed" },
  { value: "none", label: "None" },
];

interface Props extends Field<Dependencies> {
  readonly itemId: string;
  readonly inferred: readonly string[];
}

export function DependenciesField({ value, onChange, error, itemId, inferred }: Props): ReactNode {
  const relations = useQuery(ask("listRelations", itemId)).data ?? [];
  const hints: Record<Dependencies["kind"], string> = {
    inferred: `Weaver reads them from the body, and finds ${inferred.join(", ") || "none"}.`,
    listed: "The list replaces whatever Weaver would infer.",
    none: "Written as Dependencies: [], which turns inference off.",
  };
  const known = inferred.filter((name) => relations.some((relation) => relation.name === name));
  return (
    <div className="stack tight">
      <ChoiceField
        label="Dependencies"
        look="segments"
        choices={KINDS}
        value={value.kind}
        onChange={(kind) => onChange(kind === "listed" ? { kind, names: known } : { kind })}
        hint={hints[value.kind]}
        error={error}
      />
      {value.kind === "listed" && (
        <MultiPicker
          label="Add a dependency"
          hideLabel
          placeholder="Add a table or a view"
          options={relations.map(({ name, kind }) => ({ id: name, label: name, detail: kind }))}
          value={value.names}
          onChange={(names) => onChange({ kind: "listed", names })}
        />
      )}
    </div>
  );
}
