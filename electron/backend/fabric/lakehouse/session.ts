import { randomUUID } from "node:crypto";
import { z } from "zod";
import { physicalName, type WorkspaceConfig } from "../../../../shared/fabric/config.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import type { FabricWork } from "../fabric.ts";
import { FabricError } from "../service/fabric-error.ts";
import { callLivy, lingering, look, polls, tidying, wasDeclined, type Livy } from "./livy.ts";

const SESSION = z.object({
  state: z.string().nullish(),
  livyInfo: z.object({ currentState: z.string().nullish() }).nullish(),
  fabricSessionStateInfo: z.object({ state: z.string().nullish(), errorMessage: z.string().nullish() }).nullish(),
  errorInfo: z.array(z.object({ message: z.string().nullish() })).nullish(),
});
const CREATED = z.object({ id: z.string() });
const LISTED = z.object({ items: z.array(z.object({ id: z.string(), name: z.string().nullish() })) });

const READY = new Set(["idle", "busy", "running"]);
const OVER = new Set(["shutting_down", "error", "dead", "killed", "success", "cancelling", "cancelled"]);
const START_LIMIT_MINUTES = 10;
const LIVY_NEEDS = "Spark needs the Contributor role, and the tenant's Livy API setting.";
const STARTING = "Starting a Spark session on Fabric";
const STAGES = new Map([
  ["queued", `${STARTING}: waiting for capacity`],
  ["librarypackaging", `${STARTING}: installing the Environment's libraries`],
]);

interface Standing {
  readonly isReady: boolean;
  /** Why it is over, if it is. */
  readonly end: string | null;
  readonly stage: string;
}

/** Asks for a session, and gives its path. It is not ready yet. */
export async function createSession(
  livy: Livy,
  config: WorkspaceConfig,
  itemId: string,
  work: FabricWork,
): Promise<string> {
  work.report({ label: STARTING, fraction: null });
  const attached = attachedBy(config) ?? physicalName(config, itemId);
  const { workspaceId, id } = await livy.fabric.findItem(config.workspace, "Lakehouse", attached, work);
  const path = `/workspaces/${workspaceId}/lakehouses/${id}/livyapi/versions/2023-12-01/sessions`;
  const body = { name: `selvedge-${randomUUID().slice(0, 8)}`, ...(await environmentOf(livy, config, work)) };
  try {
    const created = await callLivy(livy, { method: "POST", path, body, shape: CREATED }, lingering(work));
    return `${path}/${encodeURIComponent(created.id)}`;
  } catch (error) {
    if (wasDeclined(error) && error.code === "fabric-forbidden") {
      throw new FabricError(error.code, `${error.message} ${LIVY_NEEDS}`, error);
    }
    const found = wasDeclined(error) ? undefined : await findByName(livy, path, body.name);
    if (found === undefined) throw error;
    return `${path}/${encodeURIComponent(found)}`;
  }
}

/** Waits for a new session to start, or refuses with Fabric's reason. */
export async function untilReady(livy: Livy, session: string, work: FabricWork): Promise<void> {
  for await (const _ of polls(livy, work, START_LIMIT_MINUTES * 60_000)) {
    const { isReady, end, stage } = await standingOf(livy, session, work);
    if (end !== null) {
      const advice = "Check the Environment and the capacity in Fabric's Monitoring hub, and try again.";
      throw new Refusal("spark-not-started", `Fabric did not start a Spark session (${end}). ${advice}`);
    }
    if (isReady) return;
    work.report({ label: STAGES.get(stage) ?? STARTING, fraction: null });
  }
  const advice = "Stop a job in Fabric's Monitoring hub, or try again later.";
  throw new Refusal("spark-not-started", `No Spark session started within ${START_LIMIT_MINUTES} minutes. ${advice}`);
}

/** Why a session is over. Null while it lives. */
export async function endOf(livy: Livy, session: string, work: FabricWork): Promise<string | null> {
  return (await standingOf(livy, session, work)).end;
}

/** Never fails, and gives whether the session is now gone. */
export function deleteSession(livy: Livy, session: string): Promise<boolean> {
  return callLivy(livy, { method: "DELETE", path: session, shape: z.unknown() }, tidying()).then(
    () => true,
    (error: unknown) => error instanceof FabricError && error.code === "fabric-not-found",
  );
}

async function standingOf(livy: Livy, session: string, work: FabricWork): Promise<Standing> {
  const seen = await look(livy, session, SESSION, work);
  if (seen === null) return { isReady: false, end: "Fabric no longer has it", stage: "" };
  const state = (seen.state ?? seen.livyInfo?.currentState ?? "").toLowerCase();
  const stage = (seen.fabricSessionStateInfo?.state ?? "").toLowerCase();
  const over = [state, stage].find((word) => OVER.has(word));
  const reasons = [seen.fabricSessionStateInfo?.errorMessage, ...(seen.errorInfo ?? []).map(({ message }) => message)];
  const end = over === undefined ? null : [...new Set(reasons)].filter(Boolean).join(" ") || `its state is ${over}`;
  return { isReady: READY.has(state), end, stage };
}

/** Weaver attaches the first Lakehouse by name, which is then where Spark looks for a name that is not full. */
export function attachedBy({ targets }: WorkspaceConfig): string | undefined {
  const names = Object.entries(targets).flatMap(([id, name]) => (id.startsWith("Lakehouse/") ? name : []));
  return names.toSorted()[0];
}

async function environmentOf(livy: Livy, { workspace, environment }: WorkspaceConfig, work: FabricWork) {
  if (environment === null) return {};
  const slash = environment.lastIndexOf("/");
  const home = slash < 0 ? workspace : environment.slice(0, slash);
  const { id } = await livy.fabric.findItem(home, "Environment", environment.slice(slash + 1), work);
  return { conf: { "spark.fabric.environmentDetails": JSON.stringify({ id }) } };
}

/** A request whose answer was lost may have started a session, which would hold capacity unseen. */
function findByName(livy: Livy, path: string, name: string): Promise<string | undefined> {
  return callLivy(livy, { method: "GET", path, shape: LISTED }, tidying()).then(
    ({ items }) => items.find((item) => item.name === name)?.id,
    () => undefined,
  );
}
