import { Cloud, CloudDownload, CloudOff, Play } from "lucide-react";
import type { ReactNode } from "react";
import type { FabricWorkspace } from "../../shared/api/fabric.ts";
import type { PreviewResult } from "../../shared/preview/result.ts";
import { showOverlay } from "../app/dialog-store.ts";
import { cancelQuietly, useProgress } from "../backend/progress.ts";
import { useDocuments } from "../documents/documents-store.ts";
import { Findings } from "../preview/findings.tsx";
import { TrustPrompt } from "../spark/trust.tsx";
import { Button } from "../ui/button.tsx";
import { EmptyState, Notice } from "../ui/feedback.tsx";
import { ProgressLine } from "../ui/progress.tsx";
import { attempt } from "../ui/toasts.tsx";
import { channelOf, runRemotely, useRemoteRuns, useRemoteWorkspace } from "./remote-runs.ts";
import { nameOf, showWorkspaces } from "./workspace-menu.tsx";

/** A check's result on Fabric, which is only ever fetched on request. */
export function RemotePane({ path }: { readonly path: string }): ReactNode {
  const workspace = useRemoteWorkspace();
  if (workspace) return <Remote path={path} workspace={workspace} />;
  return (
    <EmptyState
      icon={Cloud}
      title="No Fabric workspace is chosen"
      actions={<Button onPress={showWorkspaces}>Fabric workspaces</Button>}
    >
      Choose one beside the Build button, or mark one as dev, to run this on real data.
    </EmptyState>
  );
}

function Remote({ path, workspace }: { readonly path: string; readonly workspace: FabricWorkspace }): ReactNode {
  const latest = useRemoteRuns((runs) => runs.get(path));
  const run = latest?.workspace === workspace.path ? latest : undefined;
  const isEdited = useDocuments(({ buffers }) => buffers.get(path)?.text !== run?.text);
  const progress = useProgress(channelOf(path));
  const name = nameOf(workspace);
  const start = (allowWrites = false): void => attempt(runRemotely(path, workspace.path, allowWrites));
  const runButton = (
    <Button icon={Play} onPress={() => start()}>
      Run on {name}
    </Button>
  );

  if (!run) {
    const pull = (): void => showOverlay({ kind: "pull", of: { kind: "inputs", path } });
    return (
      <EmptyState
        icon={Cloud}
        title="Run it on real data"
        actions={
          <>
            {runButton}
            <Button icon={CloudDownload} onPress={pull}>
              Pull samples of its tables
            </Button>
          </>
        }
      >
        Fabric runs the text as it now stands, saved or not, and nothing is installed.
      </EmptyState>
    );
  }
  if (run.interruption !== null) {
    return (
      <EmptyState icon={CloudOff} tone="caution" title="No result" actions={runButton}>
        {run.interruption}
      </EmptyState>
    );
  }
  if (!run.result) {
    return (
      <div className="empty-state grow" aria-busy>
        <ProgressLine
          progress={progress}
          label={`Running on ${name}…`}
          onCancel={() => cancelQuietly(channelOf(path))}
        />
      </div>
    );
  }
  if (run.result.needs === "trust") {
    return <TrustPrompt onTrusted={() => start()}>This runs the project's own code on Fabric, as you.</TrustPrompt>;
  }
  if (run.result.writes && !isEdited) return <Writes result={run.result} name={name} onAllow={() => start(true)} />;
  return (
    <Findings result={run.result} about={name} actions={runButton}>
      {isEdited && (
        <Notice tone="caution" banner>
          The text has changed since this ran.
        </Notice>
      )}
    </Findings>
  );
}

function Writes(props: {
  readonly result: PreviewResult;
  readonly name: string;
  readonly onAllow: () => void;
}): ReactNode {
  return (
    <div className="result-reason stack grow scroll">
      <Notice tone="caution" actions={<Button onPress={props.onAllow}>Run it anyway</Button>}>
        This may change {props.name}, and nothing would undo that. It has not been run.
      </Notice>
      <ul className="stack tight" aria-label="Statements that may write">
        {props.result.writes?.map((statement, index) => (
          <li key={index} className="code">
            {statement}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Takes a failure that Fabric recorded to its rows. */
export function ShowRowsButton({ path, workspace }: { readonly path: string; readonly workspace: string }): ReactNode {
  return (
    <Button icon={Cloud} onPress={() => attempt(runRemotely(path, workspace))}>
      Show its rows
    </Button>
  );
}
