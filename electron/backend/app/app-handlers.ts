import type { Backend } from "../../../shared/api/backend.ts";
import { readVersion } from "../installation.ts";
import type { Host } from "../session/session.ts";
import { installExample } from "./example.ts";
import { listFolders } from "./list-folders.ts";
import { forgetRecent, listRecents } from "./recents.ts";

type AppHandlers = Pick<Backend, "describeApp" | "listFolders" | "forgetRecent" | "installExample">;

/** What a window asks before it has a project. */
export function appHandlers({ dataFolder, startRoot }: Host): AppHandlers {
  return {
    describeApp: async () => ({ version: readVersion(), startRoot, recents: await listRecents(dataFolder) }),
    listFolders,
    forgetRecent: (root) => forgetRecent(dataFolder, root),
    installExample: () => installExample(dataFolder),
  };
}
