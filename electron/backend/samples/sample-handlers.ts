import type { SampleRequests } from "../../../shared/api/samples.ts";
import type { Session } from "../session/session.ts";

const notYet = (): Promise<never> => Promise.reject(new Error("Not written yet"));

export function sampleHandlers(_session: Session): SampleRequests {
  return { sendUpload: notYet, addSample: notYet, settleSample: notYet, readRows: notYet, saveRows: notYet };
}
