import { useMutation, useQuery } from "@tanstack/react-query";
import { Plus, Workflow } from "lucide-react";
import { useState, type ReactNode } from "react";
import { closeOverlay, showOverlay } from "../app/dialog-store.ts";
import { backend } from "../backend/connection.ts";
import { ask } from "../backend/queries.ts";
import { useDocuments } from "../documents/documents-store.ts";
import { openFile } from "../documents/file-actions.ts";
import { UnsavedMark } from "../documents/unsaved-mark.tsx";
import { useProject } from "../project/project-store.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { TextField } from "../ui/fields.tsx";
import { Mark } from "../ui/mark.tsx";
import { Picker } from "../ui/picker.tsx";
import { attempt } from "../ui/toasts.tsx";
import { useWorkspace } from "../workspace/workspace-store.ts";
import { runLook } from "./looks.ts";
import "./pipeline.css";

/** The project's pipelines, each marked with its latest run. */
export function PipelineList(): ReactNode {
  const pipelines = useQuery(ask("listPipelines")).data ?? [];
  return (
    <section className="pipeline-list" aria-label="Pipelines">
      <div className="row">
        <h2 className="grow">Pipelines</h2>
        <IconButton icon={Plus} label="New pipeline" onPress={() => showOverlay({ kind: "new-pipeline" })} />
      </div>
      <ul className="scroll">
        {pipelines.map(({ name, path }) => (
          <Entry key={path} name={name} path={path} />
        ))}
      </ul>
    </section>
  );
}

function Entry({ name, path }: { readonly name: string; readonly path: string }): ReactNode {
  const isActive = useDocuments(({ active }) => active === path);
  const latest = useQuery(ask("listRuns", useWorkspace(), name)).data?.[0];
  return (
    <li>
      <button type="button" className="row" aria-current={isActive} onClick={() => attempt(openFile(path))}>
        {latest ? <Mark look={runLook(latest)} /> : <Workflow className="muted" />}
        <span className="grow truncate">{name}</span>
        <UnsavedMark path={path} />
      </button>
    </li>
  );
}

const NOTHING = "nothing";

export function NewPipelineDialog(): ReactNode {
  const items = useProject((project) => project.items).filter(({ type }) => type !== "SemanticModel");
  const [name, setName] = useState("");
  const [start, setStart] = useState(NOTHING);
  const creating = useMutation({
    mutationFn: async () => openFile(await backend().createPipeline(name.trim(), start === NOTHING ? null : start)),
    onSuccess: closeOverlay,
  });
  const starts = [
    { id: NOTHING, label: "Nothing" },
    ...items.map(({ id }) => ({ id, label: id, detail: "A step for each table, in dependency order" })),
  ];
  return (
    <Dialog
      title="New pipeline"
      onClose={closeOverlay}
      onSubmit={creating.mutate}
      actions={
        <>
          <Button onPress={closeOverlay}>Cancel</Button>
          <Button variant="primary" type="submit" isDisabled={creating.isPending || name.trim() === ""}>
            Create
          </Button>
        </>
      }
    >
      <TextField label="Name" takesFocus value={name} onChange={setName} error={creating.error?.message} />
      <Picker label="Start from" placeholder="Nothing" options={starts} value={start} onChange={setStart} />
    </Dialog>
  );
}
