import type { WorkspaceRequests } from "../../../shared/api/workspaces.ts";
import type { Session } from "../session/session.ts";
import type { Workspace } from "./workspace.ts";

/** Build, Load and Test, and what they have recorded. */
export function workspaceHandlers(session: Session): WorkspaceRequests {
  const named = async (name: string): Promise<Workspace> => (await session.project()).workspaces.get(name);
  return {
    build: (channel, name, selection, consent) =>
      // A save that was asked for first has to be in the Build.
      session.work(channel, async (work) =>
        (await session.withFiles(({ workspaces }) => workspaces.get(name))).build(selection, work, consent),
      ),
    load: (channel, name, selection, onlyStale) =>
      session.work(channel, async (work) => (await named(name)).load(selection, { onlyStale }, work)),
    test: (channel, name, selection, limit) =>
      session.work(channel, async (work) => (await named(name)).test(selection, { limit }, work)),
    describeHealth: async (name) => (await named(name)).health(),
    refreshWorkspace: async (name) => (await named(name)).refresh?.(),
    listHistory: async (name, id) => (await named(name)).history(id),
    readCatalogue: async (name, query) => (await named(name)).catalogue(query),
  };
}
