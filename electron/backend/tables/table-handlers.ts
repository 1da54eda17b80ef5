import type { TableRequests } from "../../../shared/api/tables.ts";
import type { Session } from "../session/session.ts";

const notYet = (): Promise<never> => Promise.reject(new Error("Not written yet"));

export function tableHandlers(_session: Session): TableRequests {
  return { describeData: notYet, profileTable: notYet, listOutsideNames: notYet, generateSamples: notYet };
}
