import type { ExportRequests } from "../../../shared/api/export.ts";
import type { Session } from "../session/session.ts";

/** Writing a result to a file in the project. */
export function exportHandlers(session: Session): ExportRequests {
  return {
    exportResult: (channel, request) =>
      session.work(channel, async (work) => {
        // Loaded late, like the previewer, so that the tree need not wait for the SQL compiler.
        const { exportResult } = await import("./export-result.ts");
        const { path, rowCount } = await exportResult(await session.startRun(work), request);
        return { path, rowCount };
      }),
  };
}
