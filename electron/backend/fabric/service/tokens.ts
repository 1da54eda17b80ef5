import { Refusal } from "../../../../shared/refusal.ts";
import type { Fabric, FabricWork, Service } from "../fabric.ts";
import type { Credential } from "./credentials.ts";
import { shareTask } from "./shared-task.ts";
import { SIGN_IN_NEEDED } from "./sign-in.ts";

type ScopeToken = (work: FabricWork, isRejected: boolean) => Promise<string>;

const RENEW_EARLY_MILLISECONDS = 5 * 60_000;
const KEEP_SPENT_MILLISECONDS = 30_000;

/** One credential's tokens, which are kept in memory only. */
export function cacheTokens(credential: Credential, now: () => number): Fabric["token"] {
  const scopes: Record<Service, ScopeToken> = {
    fabric: cacheScope(credential, "https://api.fabric.microsoft.com/.default", now),
    powerbi: cacheScope(credential, "https://analysis.windows.net/powerbi/api/.default", now),
    sql: cacheScope(credential, "https://database.windows.net/.default", now),
  };
  return (service, work, isRejected = false) => scopes[service](work, isRejected);
}

/** The Azure CLI may hand over a token that is nearly spent, and is too slow to ask again at every poll. */
function renewalTime(expiry: number, now: number): number {
  return Math.max(expiry - RENEW_EARLY_MILLISECONDS, now + Math.min(KEEP_SPENT_MILLISECONDS, (expiry - now) / 2));
}

function cacheScope(credential: Credential, scope: string, now: () => number): ScopeToken {
  let cached: { readonly token: string; readonly renewAt: number } | null = null;
  const prompt = shareTask(async (abortSignal) => credential.authenticate?.(scope, { abortSignal }));
  const renew = shareTask(async (abortSignal) => {
    const issued = await credential.getToken(scope, { abortSignal });
    if (issued === null) throw new Error("no token was given");
    cached = { token: issued.token, renewAt: renewalTime(issued.expiresOnTimestamp, now()) };
    return cached.token;
  });

  return async (work, isRejected) => {
    if (isRejected) cached = null;
    if (cached !== null && now() < cached.renewAt) return cached.token;
    try {
      return await renew(work.signal);
    } catch (error) {
      if (!(error instanceof Error && error.name === "AuthenticationRequiredError")) throw error;
    }
    if (work.isBackground) {
      throw new Refusal(SIGN_IN_NEEDED, "You are not signed in to Fabric. Test the connection to sign in.");
    }
    work.report({ label: "Waiting for you to sign in, in the browser", fraction: null });
    await prompt(work.signal);
    return renew(work.signal);
  };
}
