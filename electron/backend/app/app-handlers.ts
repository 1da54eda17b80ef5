import type { Backend } from "../../../shared/api/backend.ts";
import { readVersion } from "../installation.ts";
import { findProjectsBelow } from "../project/load-project.ts";
import type { Host } from "../session/session.ts";
import { installExample } from "./example.ts";
import { listFolders } from "./list-folders.ts";
import { forgetRecent, listRecents } from "./recents.ts";
import { startProject } from "./start-project.ts";

type AppHandlers = Pick<
  Backend,
  "describeApp" | "listFolders" | "forgetRecent" | "findProjectsBelow" | "startProject" | "installExample"
>;

/** What a window asks before it has a project. */
export function appHandlers({ dataFolder, startRoot }: Host): AppHandlers {
  return {
    describeApp: async () => ({ version: readVersion(), startRoot, recents: await listRecents(dataFolder) }),
    listFolders,
    forgetRecent: (root) => forgetRecent(dataFolder, root),
    findProjectsBelow: async (folder) => findProjectsBelow(folder),
    startProject,
    installExample: () => installExample(dataFolder),
  };
}
