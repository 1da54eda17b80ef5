import type { Backend } from "../../../shared/api/backend.ts";
import { requireProjectPath } from "../files/project-path.ts";
import type { Session } from "./session.ts";

type PreviewHandlers = Pick<Backend, "preview" | "cancelPreview" | "describeTable" | "addSample">;

/** All that needs an engine. */
export function previewHandlers(session: Session): PreviewHandlers {
  const running = new Map<string, AbortController>();

  async function readyToPreview() {
    const { previewer, live } = await session.project();
    return { previewer: await previewer, live };
  }

  return {
    async preview({ channel, subject, limit, sort }) {
      if (subject.kind === "document") requireProjectPath(subject.path);
      running.get(channel)?.abort();
      const controller = new AbortController();
      const { signal } = controller;
      running.set(channel, controller);
      try {
        const { previewer, live } = await readyToPreview();
        const result = signal.aborted
          ? null
          : await previewer.preview(live.current(), subject, { limit, sort, signal });
        return signal.aborted ? null : result;
      } finally {
        if (running.get(channel) === controller) running.delete(channel);
      }
    },

    cancelPreview: async (channel) => running.get(channel)?.abort(),

    async describeTable(relationId) {
      const { previewer, live } = await readyToPreview();
      return previewer.describeTable(live.current(), relationId);
    },

    async addSample(upload) {
      // Outside the queue of file tasks, where reading a large file would hold up saves and drafts.
      const { previewer, live } = await readyToPreview();
      const path = await previewer.addSample(live.current(), upload);
      await live.refresh([path]);
      return path;
    },
  };
}
