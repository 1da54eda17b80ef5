import { messageOf } from "../../../../shared/refusal.ts";
import type { Fabric, FabricWork, RestCall } from "../fabric.ts";
import { explainDeclined, readDeclined, type Answer } from "./declined.ts";
import type { Endpoints } from "./endpoints.ts";
import { parseExactly } from "./exact-json.ts";
import { FabricError } from "./fabric-error.ts";
import { redact } from "./redact.ts";
import { secondsToWait, spellWait } from "./throttling.ts";

/** The time, and the way to let it pass. */
export interface Clock {
  readonly now: () => number;
  readonly sleep: (milliseconds: number, signal: AbortSignal) => Promise<void>;
}

/** What calls are made with. */
export interface Rest {
  readonly endpoints: Endpoints;
  readonly token: Fabric["token"];
  readonly clock: Clock;
}

const USUAL_TIMEOUT_SECONDS = 60;
const MOST_THROTTLED_SECONDS = 120;
const MOST_THROTTLINGS = 8;
const RETRY_SECONDS = [0.5, 1, 2];

/** Makes one call, and again for as long as that is safe and likely to help. */
export async function callRest<Body>(rest: Rest, call: RestCall<Body>, work: FabricWork): Promise<Body> {
  const retries = call.method !== "POST" || call.isRepeatable ? [...RETRY_SECONDS] : [];
  const waitOutThrottling = throttlingWaiter(rest.clock, work);
  let rejections = 0;
  let isRejected = false;
  for (;;) {
    const token = await rest.token(call.service, work, isRejected);
    const answer = await send(rest.endpoints, call, token, work.signal);
    if (!(answer instanceof FabricError) && answer.status < 300) return readBody(call, answer);

    const error = answer instanceof FabricError ? answer : explainDeclined(readDeclined(answer));
    isRejected = error.status === 401 && rejections++ === 0;
    if (isRejected) continue;
    if (!(answer instanceof FabricError) && error.code === "fabric-throttled") {
      await waitOutThrottling(answer.headers, error);
      continue;
    }
    const seconds = isPassing(error) ? retries.shift() : undefined;
    if (seconds === undefined) throw error;
    await wait(rest.clock, seconds, "Fabric did not answer. Trying again", work);
  }
}

function isPassing({ code, status }: FabricError): boolean {
  return code === "fabric-unreachable" || (code === "fabric-failed" && (status ?? 0) >= 500);
}

function throttlingWaiter(clock: Clock, work: FabricWork): (headers: Headers, error: FabricError) => Promise<void> {
  let waited = 0;
  let count = 0;
  return async (headers, error) => {
    const seconds = secondsToWait(headers, error.detail, clock.now());
    waited += seconds;
    count += 1;
    if (waited > MOST_THROTTLED_SECONDS || count > MOST_THROTTLINGS) {
      const advice = `Fabric is limiting this account's requests. Try again in ${spellWait(seconds)}.`;
      throw explainDeclined(error, ["fabric-throttled", advice]);
    }
    for (let left = seconds; left > 0; left -= 1) {
      await wait(clock, 1, `Fabric is limiting requests. Trying again in ${spellWait(left)}`, work);
    }
  };
}

async function wait(clock: Clock, seconds: number, label: string, { signal, report }: FabricWork): Promise<void> {
  report({ label, fraction: null });
  await clock.sleep(seconds * 1000, signal).finally(() => signal.throwIfAborted());
}

async function send(
  { roots }: Endpoints,
  { service, method, path, body, timeoutSeconds = USUAL_TIMEOUT_SECONDS }: RestCall<unknown>,
  token: string,
  signal: AbortSignal,
): Promise<Answer | FabricError> {
  const url = new URL(`${roots[service]}${path}`);
  if (!url.href.startsWith(`${roots[service]}/`)) throw new Error(`The path ${path} leaves the service's root.`);
  const deadline = AbortSignal.timeout(timeoutSeconds * 1000);
  try {
    const response = await fetch(url, {
      method,
      headers: { authorization: `Bearer ${token}`, accept: "application/json", "content-type": "application/json" },
      body: body === undefined ? null : JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.any([signal, deadline]),
    });
    const text = await response.text();
    return { status: response.status, headers: response.headers, text: response.ok ? text : redact(text, [token]) };
  } catch (error) {
    signal.throwIfAborted();
    if (deadline.aborted) {
      return new FabricError("fabric-timeout", `Fabric did not answer within ${spellWait(timeoutSeconds)}. Try again.`);
    }
    const cause = redact(messageOf(error instanceof Error ? (error.cause ?? error) : error), [token]);
    return new FabricError(
      "fabric-unreachable",
      `The connection to ${url.host} failed (${cause || "no answer"}). Check the network, and any VPN or proxy.`,
    );
  }
}

function readBody<Body>({ shape, hasExactNumbers }: RestCall<Body>, { status, headers, text }: Answer): Body {
  try {
    if (text.trim() === "") return shape.parse(null);
    return shape.parse(hasExactNumbers ? parseExactly(text) : JSON.parse(text));
  } catch (error) {
    const fault = error instanceof SyntaxError ? "is not whole JSON" : "is not in the form that Selvedge knows";
    throw explainDeclined({ status, errorCode: null, requestId: headers.get("requestid"), detail: null }, [
      "fabric-unreadable",
      `Fabric's answer ${fault}. Check for a proxy or a network sign-in page, and try again.`,
    ]);
  }
}
