import { useMutation, useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { closeOverlay } from "../app/dialog-store.ts";
import { backend } from "../backend/connection.ts";
import { ask, queryClient } from "../backend/queries.ts";
import { useProject } from "../project/project-store.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Notice } from "../ui/feedback.tsx";
import { TextField } from "../ui/fields.tsx";
import { chooseWorkspace } from "../workspace/choose-workspace.ts";

/** The name that Weaver finds by itself. */
const USUAL_PATH = "workspace-config.yml";

/** Writes a Weaver workspace config, and marks it as the user's dev workspace. */
export function NewWorkspaceDialog(): ReactNode {
  const items = useProject((project) => project.items);
  const isUsualTaken = useQuery(ask("listWorkspaces")).data?.some(({ path }) => path === USUAL_PATH);
  const [typed, setTyped] = useState<Readonly<Record<string, string>>>({});
  const defaults: Readonly<Record<string, string>> = {
    path: isUsualTaken ? "workspace-config.dev.yml" : USUAL_PATH,
    catalogue: "Weaver",
    ...Object.fromEntries(items.map(({ id, name }) => [id, name])),
  };
  const valueOf = (key: string): string => typed[key] ?? defaults[key] ?? "";
  const field = (key: string) => ({
    value: valueOf(key),
    onChange: (value: string) => setTyped({ ...typed, [key]: value }),
  });
  const given = (key: string): string => valueOf(key).trim();

  const creating = useMutation({
    async mutationFn() {
      await backend().createWorkspace(given("path"), {
        workspace: given("workspace"),
        catalogue: given("catalogue") ? `Warehouse/${given("catalogue")}` : null,
        environment: given("environment") || null,
        targets: Object.fromEntries(items.filter(({ id }) => given(id)).map(({ id }) => [id, given(id)])),
      });
      await backend().markDev(given("path"), true);
      await queryClient.invalidateQueries({ queryKey: ["listWorkspaces"] });
      chooseWorkspace(given("path"));
    },
    onSuccess: closeOverlay,
  });

  return (
    <Dialog
      title="New dev workspace"
      size="medium"
      onClose={closeOverlay}
      onSubmit={creating.mutate}
      actions={
        <>
          <Button onPress={closeOverlay}>Cancel</Button>
          <Button variant="primary" type="submit" isDisabled={creating.isPending || !given("workspace")}>
            Create and mark as dev
          </Button>
        </>
      }
    >
      {creating.error && <Notice tone="bad">{creating.error.message}</Notice>}
      <div className="field-pairs">
        <TextField label="Workspace" hint="Its name in Fabric." takesFocus {...field("workspace")} />
        <TextField label="File" hint="Written in the project." code {...field("path")} />
        <TextField label="Catalogue" hint="The Warehouse that holds Weaver's records." {...field("catalogue")} />
        <TextField label="Environment" hint="One with Weaver in it. A Lakehouse needs it." {...field("environment")} />
      </div>
      <div>
        <h3>Each item's name in Fabric</h3>
        <p className="muted">Lakehouses and Warehouses must exist already. Clear a name to leave that item out.</p>
      </div>
      <div className="field-pairs">
        {items.map(({ id }) => (
          <TextField key={id} label={id} {...field(id)} />
        ))}
      </div>
    </Dialog>
  );
}
