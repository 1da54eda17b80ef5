import type { FabricRequests } from "../../../shared/api/fabric.ts";
import type { Session } from "../session/session.ts";

const notYet = (): Promise<never> => Promise.reject(new Error("Not written yet"));

export function fabricHandlers(_session: Session): FabricRequests {
  return {
    listWorkspaces: notYet,
    createWorkspace: notYet,
    markDev: notYet,
    describeSignIn: notYet,
    setSignIn: notYet,
    testConnection: notYet,
    previewRemotely: notYet,
    pullSamples: notYet,
    keepPulledSample: notYet,
    discardPulledSample: notYet,
  };
}
