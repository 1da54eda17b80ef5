import { useMutation, useQuery } from "@tanstack/react-query";
import { FolderCheck } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { NewItem } from "../../shared/api/backend.ts";
import { closeDialog } from "../app/dialog-store.ts";
import { backend } from "../backend/connection.ts";
import { ask } from "../backend/queries.ts";
import { openProject } from "../project/project-actions.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice, Spinner } from "../ui/feedback.tsx";
import { ChoiceField, TextField, type Choice } from "../ui/fields.tsx";

const TYPES: readonly Choice<NewItem["type"]>[] = [
  { value: "Warehouse", label: "Warehouse" },
  { value: "Lakehouse", label: "Lakehouse" },
];

/** The ways on from a folder that is no Weaver project: open one that lies below it, or start one in it. */
export function NoProjectDialog({ folder }: { readonly folder: string }): ReactNode {
  const below = useQuery(ask("findProjectsBelow", folder));
  const [item, setItem] = useState<NewItem>({ type: "Warehouse", name: "" });
  const opening = useMutation({ mutationFn: openProject });
  const starting = useMutation({ mutationFn: async () => openProject(await backend().startProject(folder, item)) });
  const failure = opening.error ?? below.error;

  return (
    <Dialog
      title="This folder is not a Weaver project"
      onClose={closeDialog}
      onSubmit={() => starting.mutate()}
      actions={
        <>
          <Button onPress={closeDialog}>Cancel</Button>
          <Button type="submit" isDisabled={item.name === "" || starting.isPending}>
            Start a project
          </Button>
        </>
      }
    >
      <p className="no-project-folder muted">
        <code>{folder}</code> has no item under Lakehouse, Warehouse or PowerBI.
      </p>
      {below.isPending && <Spinner>Looking below it…</Spinner>}
      {failure && <Notice tone="bad">{failure.message}</Notice>}
      {below.data && below.data.length > 0 && (
        <section className="stack tight">
          <h3>Open a project below it</h3>
          {below.data.map((root) => (
            <button key={root} type="button" className="found-project row" onClick={() => opening.mutate(root)}>
              <FolderCheck />
              <span className="grow truncate" title={root}>
                {root.startsWith(folder) ? root.slice(folder.length).replace(/^[\\/]/, "") : root}
              </span>
            </button>
          ))}
        </section>
      )}
      <section className="stack tight">
        <h3>Start one here</h3>
        <ChoiceField
          label="Type of the first item"
          hideLabel
          look="segments"
          choices={TYPES}
          value={item.type}
          onChange={(type) => setItem({ ...item, type })}
        />
        <TextField
          label="Name of the first item"
          hideLabel
          placeholder="The first item's name"
          hint={`Creates ${item.type}/${item.name || "<name>"}/assumptions, and nothing else.`}
          value={item.name}
          onChange={(name) => {
            setItem({ ...item, name });
            starting.reset();
          }}
          error={starting.error?.message}
        />
      </section>
    </Dialog>
  );
}
