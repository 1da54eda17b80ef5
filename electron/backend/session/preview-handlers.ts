import type { Backend } from "../../../shared/api/backend.ts";
import { requireProjectPath } from "../files/project-path.ts";
import type { Session } from "./session.ts";

type PreviewHandlers = Pick<Backend, "preview" | "runLocally" | "cancel" | "describeTable">;

/** Running what a project holds, on its samples. */
export function previewHandlers(session: Session): PreviewHandlers {
  return {
    async preview({ channel, subject, ...options }) {
      if (subject.kind === "document") requireProjectPath(subject.path);
      return session.work(channel, async (work) => {
        const { previewer, live } = await session.project();
        return (await previewer).preview(live.current(), subject, { ...options, ...work });
      });
    },

    runLocally: (channel, ids) =>
      session.work(channel, async (work) => {
        const { previewer, live } = await session.project();
        return (await previewer).runLocally(live.current(), ids, work);
      }),

    cancel: async (channel) => session.cancel(channel),

    async describeTable(relationId) {
      const { previewer, live } = await session.project();
      return (await previewer).describeTable(live.current(), relationId);
    },
  };
}
