import type { Selection } from "../../shared/workspace/model.ts";
import { findDataFolder, foldersOf } from "../backend/data-folder.ts";
import type { Previewer } from "../backend/preview/previewer.ts";
import { readProject } from "../backend/project/load-project.ts";
import type { Work } from "../backend/work.ts";
import type { Workspace } from "../backend/workspaces/workspace.ts";
import { openWorkspace } from "../backend/workspaces/workspaces.ts";
import { requireProject } from "./locate-project.ts";
import type { TrustOptions } from "./outcome.ts";
import { withWork } from "./with-work.ts";

/** The options of each command that uses a workspace. */
export interface WorkspaceOptions extends TrustOptions {
  readonly workspace: string;
}

/** The options of a command that works on part of a workspace. */
export interface SelectingOptions extends WorkspaceOptions {
  readonly item?: readonly string[];
  readonly name?: readonly string[];
}

/** What a command is lent. */
export interface InWorkspace {
  readonly workspace: Workspace;
  readonly work: Work;
  /** The files as the workspace sees them. A command reads them once. */
  readonly read: () => ReturnType<typeof readProject>;
}

/** What `--item` and `--name` ask for. */
export function selectionOf({ item = [], name = [] }: SelectingOptions): Selection {
  return { items: item, names: name };
}

/** Lends the named workspace, of whatever kind, and closes it afterwards with any engine that it started. */
export async function withWorkspace<Result>(
  { project, workspace: name, trust }: WorkspaceOptions,
  task: (lent: InWorkspace) => Promise<Result>,
): Promise<Result> {
  const root = await requireProject(project);
  return withWork(async (work) => {
    let reading: ReturnType<typeof readProject> | undefined;
    let opening: Promise<Previewer> | undefined;
    const read = () => (reading ??= readProject(root));
    const workspace = await openWorkspace(name, {
      root,
      folders: foldersOf(findDataFolder(), root),
      project: async () => (await read()).project,
      previewer: () =>
        (opening ??= import("./with-previewer.ts").then(({ openPreviewer }) => openPreviewer({ root, trust }, work))),
    });
    try {
      return await task({ workspace, work, read });
    } finally {
      workspace.close();
      (await opening?.catch(() => null))?.close();
    }
  });
}
