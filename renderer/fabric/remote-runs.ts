import { useQuery } from "@tanstack/react-query";
import { create } from "zustand";
import type { FabricWorkspace } from "../../shared/api/fabric.ts";
import type { PreviewResult } from "../../shared/preview/result.ts";
import { messageOf } from "../../shared/refusal.ts";
import { backend } from "../backend/connection.ts";
import { forgetProgress } from "../backend/progress.ts";
import { ask } from "../backend/queries.ts";
import { bufferAt, showPane } from "../documents/documents-store.ts";
import { openFile } from "../documents/file-actions.ts";
import { useWorkspace } from "../workspace/workspace-store.ts";

const ROWS_SHOWN = 1000;

/** One request to Fabric. It is still running while it has neither a result nor an interruption. */
export interface RemoteRun {
  readonly workspace: string;
  readonly text: string;
  readonly result: PreviewResult | null;
  readonly interruption: string | null;
}

/** The latest of each file, by path. A run outlives a switch of tabs, since Spark can take minutes to start. */
export const useRemoteRuns = create<ReadonlyMap<string, RemoteRun>>(() => new Map());

export function channelOf(path: string): string {
  return `fabric:${path}`;
}

/** The chosen workspace if that is on Fabric, or else a dev one. Production is used only when it is chosen. */
export function useRemoteWorkspace(): FabricWorkspace | undefined {
  const chosen = useWorkspace();
  const all = useQuery(ask("listWorkspaces")).data ?? [];
  return all.find(({ path }) => path === chosen) ?? all.find(({ isDev }) => isDev);
}

/** Opens a file, and runs its text as it now stands on Fabric. */
export async function runRemotely(path: string, workspace: string, allowWrites = false): Promise<void> {
  await openFile(path);
  showPane(path, "fabric");
  const started: RemoteRun = { workspace, text: bufferAt(path)?.text ?? "", result: null, interruption: null };
  const put = (run: RemoteRun): void => useRemoteRuns.setState((runs) => new Map(runs).set(path, run), true);
  put(started);
  forgetProgress(channelOf(path));
  const subject = { kind: "document", path, text: started.text } as const;
  const end = await backend()
    .previewRemotely(channelOf(path), { workspace, subject, limit: ROWS_SHOWN, allowWrites })
    .then(
      (result) => ({ result, interruption: result ? null : "You stopped it." }),
      (error: unknown) => ({ interruption: messageOf(error) }),
    );
  if (useRemoteRuns.getState().get(path) === started) put({ ...started, ...end });
}
