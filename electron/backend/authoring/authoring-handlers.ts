import type { Backend } from "../../../shared/api/backend.ts";
import { planAssumption } from "../../../shared/authoring/plan.ts";
import type { Session } from "../session/session.ts";
import { createAssumption } from "./create-assumption.ts";
import { renameAssumption } from "./rename-assumption.ts";

type AuthoringHandlers = Pick<Backend, "planAssumption" | "createAssumption" | "renameAssumption">;

/** Making and renaming Assumptions. */
export function authoringHandlers(session: Session): AuthoringHandlers {
  return {
    planAssumption: async (assumption) => planAssumption((await session.project()).live.current(), assumption),

    createAssumption: (assumption) =>
      session.withFiles(async ({ root, live }) => {
        // A name may have been taken so lately that the watcher has not said so.
        const item = live.current().items.find(({ id }) => id === assumption.itemId);
        if (item) await live.refresh([item.assumptionsFolder]);
        const { path } = await createAssumption(root, planAssumption(live.current(), assumption));
        await live.refresh([path]);
        return path;
      }),

    renameAssumption: (path, name) => session.withFiles((open) => renameAssumption(open, path, name)),
  };
}
