import { findDataFolder, foldersOf } from "../backend/data-folder.ts";
import { createFabricAccess } from "../backend/fabric/fabric-access.ts";
import type { Previewer } from "../backend/preview/previewer.ts";
import { readProject } from "../backend/project/load-project.ts";
import type { Work } from "../backend/work.ts";
import type { WorkspaceContext } from "../backend/workspaces/workspace.ts";
import { requireProject } from "./locate-project.ts";
import type { TrustOptions } from "./outcome.ts";
import { withWork } from "./with-work.ts";

/** What a command is lent. */
export interface InContext {
  readonly context: WorkspaceContext;
  readonly work: Work;
  /** The files as the context sees them. A command reads them once. */
  readonly read: () => ReturnType<typeof readProject>;
}

/** Lends the project, and afterwards stops each engine that was started for it, here or in Fabric. */
export async function withContext<Result>(
  { project, trust }: TrustOptions,
  task: (lent: InContext) => Promise<Result>,
): Promise<Result> {
  const root = await requireProject(project);
  const dataFolder = findDataFolder();
  return withWork(async (work) => {
    let reading: ReturnType<typeof readProject> | undefined;
    let opening: Promise<Previewer> | undefined;
    const read = () => (reading ??= readProject(root));
    const context: WorkspaceContext = {
      root,
      dataFolder,
      trust,
      folders: foldersOf(dataFolder, root),
      remote: createFabricAccess(dataFolder),
      project: async () => (await read()).project,
      previewer: () =>
        (opening ??= import("./with-previewer.ts").then(({ openPreviewer }) => openPreviewer({ root, trust }, work))),
    };
    try {
      return await task({ context, work, read });
    } finally {
      (await opening?.catch(() => null))?.close();
      await context.remote.close();
    }
  });
}
