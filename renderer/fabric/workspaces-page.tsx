import { useQuery } from "@tanstack/react-query";
import { CircleCheck, CircleDashed, CircleX, Cloud, Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { ConnectionStep, FabricWorkspace } from "../../shared/api/fabric.ts";
import { showOverlay } from "../app/dialog-store.ts";
import { backend } from "../backend/connection.ts";
import { useJob } from "../backend/progress.ts";
import { ask, queryClient } from "../backend/queries.ts";
import { goToFile } from "../documents/file-actions.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState, Notice } from "../ui/feedback.tsx";
import { Mark, type Look } from "../ui/mark.tsx";
import { ProgressLine } from "../ui/progress.tsx";
import { attempt } from "../ui/toasts.tsx";
import { chooseWorkspace } from "../workspace/choose-workspace.ts";
import { workspaceChanged } from "../workspace/workspace-store.ts";
import { SignInForm } from "./sign-in-form.tsx";
import { nameOf } from "./workspace-menu.tsx";
import "./fabric.css";

const STEP_LOOKS: Readonly<Record<ConnectionStep["outcome"], Look>> = {
  ok: { icon: CircleCheck, tone: "good", text: "Works" },
  failed: { icon: CircleX, tone: "bad", text: "Fails" },
  "not tried": { icon: CircleDashed, tone: "neutral", text: "Not tried" },
};

/** The project's workspace configs, which of them may be built, and how the user signs in. */
export function WorkspacesPage(): ReactNode {
  const { data: workspaces, error } = useQuery(ask("listWorkspaces"));
  return (
    <div className="pane grow">
      <header className="file-heading row">
        <div className="grow">
          <h1>Fabric workspaces</h1>
          <p className="truncate muted">Any can be read. Only one that you mark as dev can be built.</p>
        </div>
        <Button icon={Plus} onPress={() => showOverlay({ kind: "new-workspace" })}>
          New workspace
        </Button>
      </header>
      <div className="workspace-cards stack grow scroll">
        {error && <Notice tone="bad">{error.message}</Notice>}
        {workspaces?.length === 0 && (
          <div className="card">
            <EmptyState icon={Cloud} title="This project has no workspace config">
              Choose New workspace to write the one that Weaver and Selvedge will both use.
            </EmptyState>
          </div>
        )}
        {workspaces?.map((workspace) => (
          <Card key={workspace.path} workspace={workspace} />
        ))}
        <SignInForm />
      </div>
    </div>
  );
}

async function markDev(path: string, isDev: boolean): Promise<void> {
  await backend().markDev(path, isDev);
  await queryClient.invalidateQueries({ queryKey: ["listWorkspaces"] });
  if (isDev) chooseWorkspace(path);
}

function Card({ workspace }: { readonly workspace: FabricWorkspace }): ReactNode {
  const { path, config, fault, isDev } = workspace;
  const test = useJob((channel) => backend().testConnection(channel, path), workspaceChanged);
  const targets = Object.entries(config?.targets ?? {}).map(([item, name]) => `${item} → ${name}`);
  return (
    <section className="card stack" aria-label={nameOf(workspace)}>
      <div className="row">
        <div className="grow">
          <h2 className="row">
            <span className="truncate">{nameOf(workspace)}</span>
            <span className="tag" data-tone={isDev ? "good" : undefined}>
              {isDev ? "dev" : "read only"}
            </span>
          </h2>
          <p className="list-row-note">{[path, ...targets].join(" · ")}</p>
        </div>
        <Button variant="quiet" onPress={() => attempt(goToFile(path))}>
          Edit
        </Button>
        {config && (
          <>
            <Button isDisabled={test.isPending} onPress={() => test.mutate()}>
              Test the connection
            </Button>
            <Button onPress={() => attempt(markDev(path, !isDev))}>{isDev ? "Make read only" : "Mark as dev"}</Button>
          </>
        )}
      </div>
      {(fault ?? test.error) && <Notice tone="bad">{fault ?? test.error?.message}</Notice>}
      {test.isPending && <ProgressLine progress={test.progress} label="Connecting…" onCancel={test.cancel} />}
      {test.data && (
        <ol className="connection-steps stack tight" aria-label="Connection">
          {test.data.map(({ name, outcome, message }) => (
            <li key={name} className="row">
              <Mark look={STEP_LOOKS[outcome]} />
              <span>
                {name}
                {message && <span className="list-row-note">{message}</span>}
              </span>
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
