import type { ZodType } from "zod";
import { Refusal } from "../../../../shared/refusal.ts";
import type { Fabric, FabricWork, RestCall } from "../fabric.ts";
import { FabricError } from "../service/fabric-error.ts";
import type { Clock } from "../service/rest.ts";

/** The way to Fabric's Livy API. */
export interface Livy {
  readonly fabric: Fabric;
  readonly sleep: Clock["sleep"];
}

/** The session is over. */
export class SessionGone extends Refusal {
  constructor(reason: string) {
    super("spark-session-ended", `The Spark session on Fabric ended (${reason}). Try again, which starts another.`);
  }
}

const FIRST_WAIT = 200;
// Polls spend a quota of 200 calls a minute, which the user's other tools share.
const LONGEST_WAIT = 3000;
const ABSENCES_FORGIVEN = 4;
const TIDYING_MILLISECONDS = 30_000;

export function callLivy<Body>(livy: Livy, call: Omit<RestCall<Body>, "service">, work: FabricWork): Promise<Body> {
  return livy.fabric.call({ service: "fabric", ...call }, work);
}

/** Gets a session or a statement, either of which can be absent for a moment. Null where that lasts. */
export async function look<Body>(
  livy: Livy,
  path: string,
  shape: ZodType<Body>,
  work: FabricWork,
): Promise<Body | null> {
  for (let absences = 0; ; absences++) {
    try {
      return await callLivy(livy, { method: "GET", path, shape }, work);
    } catch (error) {
      if (!(error instanceof FabricError && error.code === "fabric-not-found")) throw error;
      if (absences === ABSENCES_FORGIVEN) return null;
      await livy.sleep(2 * FIRST_WAIT * 2 ** absences, work.signal);
    }
  }
}

/** Yields after each of a row of growing waits, which ends once they add up to `milliseconds`. */
export async function* polls(livy: Livy, { signal }: FabricWork, milliseconds = Infinity): AsyncGenerator<number> {
  for (let count = 1, waited = 0; waited < milliseconds; count++) {
    const wait = Math.min(FIRST_WAIT * 1.4 ** (count - 1), LONGEST_WAIT);
    await livy.sleep(wait, signal);
    waited += wait;
    yield count;
  }
}

/** Whether Fabric turned a call down, so that it surely had no effect. */
export function wasDeclined(error: unknown): error is FabricError {
  return error instanceof FabricError && error.status !== null && error.status >= 400 && error.status < 500;
}

/** For what must be done even after a cancel. */
export function tidying(): FabricWork {
  return { signal: AbortSignal.timeout(TIDYING_MILLISECONDS), report: () => {}, isBackground: true };
}

/** Work that outlasts its cancel for a while, so that the answer to a call in flight is not lost. */
export function lingering(work: FabricWork): FabricWork {
  const later = new AbortController();
  const stop = (): void => void setTimeout(() => later.abort(work.signal.reason), TIDYING_MILLISECONDS).unref();
  work.signal.throwIfAborted();
  work.signal.addEventListener("abort", stop, { once: true });
  return { ...work, signal: later.signal };
}
