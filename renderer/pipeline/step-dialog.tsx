import { X } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import type { Action, Edge, Pipeline, PipelineEdit, Step } from "../../shared/pipeline/model.ts";
import { messageOf } from "../../shared/refusal.ts";
import { useProject } from "../project/project-store.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/feedback.tsx";
import { ChoiceField, TextField } from "../ui/fields.tsx";
import { Picker, type Option } from "../ui/picker.tsx";
import { lastPart } from "../ui/words.ts";

const KINDS = [
  { value: "load", label: "Load" },
  { value: "export", label: "Export" },
] as const;

const CONDITIONS = [
  { value: "succeeded", label: "Succeeded" },
  { value: "failed", label: "Failed" },
  { value: "always", label: "Always" },
  { value: "rows", label: "Rows" },
] as const;

type Incoming = Omit<Edge, "to">;

interface Props {
  readonly pipeline: Pipeline;
  /** Null for a new one. */
  readonly step: Step | null;
  /** The step that a new one follows. */
  readonly after: string | null;
  /** Throws where the edit is refused. */
  readonly onApply: (edit: PipelineEdit) => void;
  readonly onClose: () => void;
}

function useSubjects(kind: Action["kind"]): Option[] {
  const { items, documents, shortcuts } = useProject((project) => project);
  return useMemo(() => {
    const readable = [...documents.values(), ...shortcuts].filter((each) =>
      kind === "load" ? each.kind === "Table" : ["Table", "View", "Shortcut"].includes(each.kind),
    );
    const whole = kind === "load" ? items.filter(({ type }) => type !== "SemanticModel") : [];
    return [
      ...whole.map(({ id }) => ({ id, label: id, detail: "Every table" })),
      ...readable.map(({ id, name, itemId }) => ({ id, label: name, detail: itemId })),
    ];
  }, [kind, items, documents, shortcuts]);
}

/** What a step does, and the steps and conditions that lead to it. */
export function StepDialog({ pipeline, step, after, onApply, onClose }: Props): ReactNode {
  const old = step?.action;
  const [kind, setKind] = useState(old?.kind ?? "load");
  const [chosen, setChosen] = useState(old ? (old.kind === "load" ? old.target : old.from) : null);
  const [typedName, setName] = useState(step?.name ?? null);
  const [typedPath, setPath] = useState(old?.kind === "export" ? old.to : null);
  const [incoming, setIncoming] = useState<readonly Incoming[]>(
    step ? pipeline.edges.filter(({ to }) => to === step.name) : after ? [{ from: after, when: "succeeded" }] : [],
  );
  const [fault, setFault] = useState<string | null>(null);
  const subjects = useSubjects(kind);
  const subject = subjects.some(({ id }) => id === chosen) ? chosen : null;
  const noun = lastPart(subject ?? "")
    .replace(/^.*\./, "")
    .toLowerCase();
  const name = typedName ?? (subject ? `${kind}-${noun}` : "");
  const path = typedPath ?? (subject ? `out/${noun}.csv` : "");
  const others = pipeline.steps.filter((other) => other !== step && !incoming.some(({ from }) => from === other.name));

  const apply = (): void => {
    if (subject === null) return setFault("Choose what the step works on.");
    const action: Action = kind === "load" ? { kind, target: subject } : { kind, from: subject, to: path.trim() };
    try {
      onApply({ kind: "put-step", oldName: step?.name ?? null, name: name.trim(), action, incoming });
    } catch (error) {
      setFault(messageOf(error));
    }
  };

  return (
    <Dialog
      title={step ? `Edit step ${step.name}` : "Add a step"}
      size="medium"
      onClose={onClose}
      onSubmit={apply}
      actions={
        <>
          <Button onPress={onClose}>Cancel</Button>
          <Button variant="primary" type="submit">
            {step ? "Apply" : "Add"}
          </Button>
        </>
      }
    >
      {fault && <Notice tone="bad">{fault}</Notice>}
      <div className="field-pairs">
        <ChoiceField label="Action" look="segments" takesFocus choices={KINDS} value={kind} onChange={setKind} />
        <Picker
          label={kind === "load" ? "Table or item" : "Table"}
          placeholder="Choose one"
          options={subjects}
          value={subject}
          onChange={setChosen}
        />
        <TextField label="Name" value={name} onChange={setName} />
        {kind === "export" && (
          <TextField label="To" hint="A .csv or .parquet file in the project." code value={path} onChange={setPath} />
        )}
      </div>
      {incoming.map((edge, index) => (
        <Condition
          key={edge.from}
          edge={edge}
          onChange={(when) => setIncoming(incoming.with(index, { from: edge.from, when }))}
          onRemove={() => setIncoming(incoming.toSpliced(index, 1))}
        />
      ))}
      {others.length > 0 && (
        <Picker
          label="Runs after"
          hint="A step runs when all its conditions hold. Otherwise it is skipped."
          placeholder="Add an earlier step"
          options={others.map((other) => ({ id: other.name, label: other.name }))}
          value={null}
          onChange={(from) => setIncoming([...incoming, { from, when: "succeeded" }])}
        />
      )}
    </Dialog>
  );
}

interface ConditionProps {
  readonly edge: Incoming;
  readonly onChange: (when: string) => void;
  readonly onRemove: () => void;
}

function Condition({ edge: { from, when }, onChange, onRemove }: ConditionProps): ReactNode {
  const choice = CONDITIONS.find(({ value }) => value === when)?.value ?? "rows";
  return (
    <div className="condition row">
      <ChoiceField
        label={`After ${from}`}
        look="segments"
        choices={CONDITIONS}
        value={choice}
        onChange={(value) => onChange(value === "rows" ? "rows > 0" : value)}
      />
      {choice === "rows" && <TextField label="Rows written" code value={when} onChange={onChange} />}
      <IconButton icon={X} label={`Remove the edge from ${from}`} onPress={onRemove} />
    </div>
  );
}
