import type { ExportRequests } from "../../../shared/api/export.ts";
import type { Session } from "../session/session.ts";

const notYet = (): Promise<never> => Promise.reject(new Error("Not written yet"));

export function exportHandlers(_session: Session): ExportRequests {
  return { exportResult: notYet };
}
