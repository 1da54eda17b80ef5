import { Pencil, Plus, Shield, ShieldOff, Trash2, Undo2, Workflow } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { editPipeline } from "../../shared/pipeline/edit.ts";
import type { PipelineEdit } from "../../shared/pipeline/model.ts";
import { readPipeline } from "../../shared/pipeline/read.ts";
import { messageOf } from "../../shared/refusal.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/feedback.tsx";
import { showToast } from "../ui/toasts.tsx";
import { GatesDialog } from "./gates-dialog.tsx";
import { Graph, type DrawnStep } from "./graph.tsx";
import { UNRUN_GATE } from "./looks.ts";
import { useStaleness } from "./staleness.ts";
import { StepDialog } from "./step-dialog.tsx";

const STALE_GATE = { icon: ShieldOff, tone: "caution", text: "Stale gate" } as const;

interface Props {
  readonly text: string;
  readonly onChange: (text: string) => void;
}

/** Edits a pipeline's YAML through its graph. */
export function GraphEditor({ text, onChange }: Props): ReactNode {
  const { pipeline } = useMemo(() => readPipeline(text), [text]);
  const stalenessOf = useStaleness();
  const [selected, setSelected] = useState<string | null>(null);
  const [dialog, setDialog] = useState<"add" | "step" | "gates" | null>(null);
  const [history, setHistory] = useState<readonly { readonly before: string; readonly after: string }[]>([]);
  const steps = useMemo(
    () =>
      pipeline?.steps.map((step): DrawnStep => ({
        ...step,
        status: null,
        gates: step.gates.map((gate) => ({ ...gate, look: stalenessOf(gate.assumption) ? STALE_GATE : UNRUN_GATE })),
      })) ?? [],
    [pipeline, stalenessOf],
  );
  if (!pipeline) {
    return (
      <EmptyState icon={Workflow} tone="caution" title="The graph cannot be drawn">
        The file is not valid YAML. Problems says where, and YAML lets you mend it.
      </EmptyState>
    );
  }

  const step = pipeline.steps.find(({ name }) => name === selected) ?? null;
  const close = (): void => setDialog(null);
  const apply = (edit: PipelineEdit): void => {
    const after = editPipeline(text, edit);
    setHistory([...history, { before: text, after }]);
    onChange(after);
    if (edit.kind === "put-step") setSelected(edit.name);
    close();
  };
  const applyOrTell = (edit: PipelineEdit): void => {
    try {
      apply(edit);
    } catch (error) {
      showToast({ tone: "bad", message: messageOf(error) });
    }
  };
  // An edit made anywhere else since would be lost with it.
  const undoable = history.at(-1)?.after === text ? history.at(-1) : undefined;
  const undo = (): void => {
    setHistory(history.slice(0, -1));
    if (undoable) onChange(undoable.before);
  };
  const openGates = (name: string): void => {
    setSelected(name);
    setDialog("gates");
  };

  return (
    <>
      <div className="toolbar row">
        <Button variant="quiet" icon={Plus} onPress={() => setDialog("add")}>
          Add a step
        </Button>
        <Button variant="quiet" icon={Pencil} isDisabled={!step} onPress={() => setDialog("step")}>
          Edit step
        </Button>
        <Button variant="quiet" icon={Shield} isDisabled={!step} onPress={() => setDialog("gates")}>
          Edit gates
        </Button>
        <Button
          variant="quiet"
          icon={Trash2}
          isDisabled={!step}
          onPress={() => step && applyOrTell({ kind: "remove-step", name: step.name })}
        >
          Remove step
        </Button>
        <Button variant="quiet" icon={Undo2} isDisabled={!undoable} onPress={undo}>
          Undo
        </Button>
        <span className="grow truncate muted">Double-click a step, or an edge into it, for its gates</span>
      </div>
      {steps.length === 0 ? (
        <EmptyState icon={Workflow} title="No steps yet">
          Add a step that loads a table, then attach Assumptions to it as gates.
        </EmptyState>
      ) : (
        <Graph
          steps={steps}
          edges={pipeline.edges}
          selected={selected}
          onSelect={setSelected}
          onOpen={openGates}
          onConnect={(from, to) => applyOrTell({ kind: "add-edge", from, to })}
        />
      )}
      {(dialog === "add" || dialog === "step") && (
        <StepDialog
          pipeline={pipeline}
          step={dialog === "step" ? step : null}
          after={step?.name ?? null}
          onApply={apply}
          onClose={close}
        />
      )}
      {dialog === "gates" && step && (
        <GatesDialog
          step={step}
          onApply={(gates) => applyOrTell({ kind: "set-gates", step: step.name, gates })}
          onClose={close}
        />
      )}
    </>
  );
}
