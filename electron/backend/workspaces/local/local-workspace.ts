import { createSettingsReader } from "../../preview/read-settings.ts";
import type { Workspace, WorkspaceContext } from "../workspace.ts";
import { browse } from "./browse.ts";
import { build } from "./build.ts";
import { healthOf, readHistory, readRecorded, type Recorded } from "./health.ts";
import { load } from "./load.ts";
import { openStore } from "./store.ts";
import { test } from "./test.ts";

const POLL_MILLISECONDS = 500;

/** The workspace on this machine. It creates nothing until its first Build. */
export async function openLocalWorkspace(context: WorkspaceContext): Promise<Workspace> {
  const store = await openStore(context.folders.workspace);
  const readSettings = createSettingsReader();
  const polls: NodeJS.Timeout[] = [];
  let recorded: Recorded | null = null;

  return {
    build: (selection, work) => build(store, context, selection, work),
    load: (selection, options, work) => load(store, context, selection, options, work),
    test: (selection, options, work) => test(store, context, selection, options, work),
    async health() {
      const latest = await store.read((database) => readRecorded(database, recorded));
      recorded = latest;
      if (!latest) return { builtAt: null, statuses: [], days: [] };
      return healthOf(latest, await context.project(), await readSettings(context.root).catch(() => null));
    },
    history: async (id) => (await store.read((database) => readHistory(database, id))) ?? [],
    catalogue: (query) => browse(store, query),
    watch(onChange) {
      let seen = store.othersVersion();
      const poll = setInterval(() => {
        const version = store.othersVersion() ?? seen;
        if (version === seen) return;
        seen = version;
        onChange();
      }, POLL_MILLISECONDS);
      polls.push(poll.unref());
    },
    close() {
      for (const poll of polls) clearInterval(poll);
      store.close();
    },
  };
}
