import type { SignIn } from "../../../../shared/api/fabric.ts";
import { messageOf, Refusal } from "../../../../shared/refusal.ts";
import type { Variables } from "./endpoints.ts";
import { redact, secretsIn } from "./redact.ts";
import { SIGN_IN_NEEDED } from "./sign-in.ts";

const LONGEST_QUOTE = 400;

/** Entra's codes are stable. The Azure CLI's failures differ only in their words. */
const CAUSES: readonly (readonly [RegExp, string])[] = [
  [
    /Azure CLI could not be found/i,
    'The Azure CLI ("az") is not on the PATH that Selvedge started with. Install it, or sign in by browser.',
  ],
  [/AADSTS7000215\b/, "Entra does not accept AZURE_CLIENT_SECRET. Give the secret's value, not its ID."],
  [/AADSTS7000222\b/, "The service principal's secret has expired. Make a new one, and set AZURE_CLIENT_SECRET."],
  [/AADSTS700016\b/, "The tenant has no such application. Check AZURE_CLIENT_ID and the tenant."],
  [/AADSTS90002\b/, "Entra has no such tenant. Correct the tenant in the sign-in settings."],
  [
    /AADSTS50020\b/,
    "This account is not in the tenant. As a guest, name the workspace's tenant in the sign-in settings.",
  ],
  [/AADSTS5300\d\b/, "A Conditional Access policy blocks this sign-in. Try another method, or ask your administrator."],
  [
    /ENOTFOUND|EAI_AGAIN|ECONNRE|ETIMEDOUT|network_error|fetch failed/,
    "The sign-in service cannot be reached. Check the network, and any VPN or proxy.",
  ],
];

/** Says why a credential gave no token. The error itself is not kept, since it may hold the request. */
export function explainSignIn(error: unknown, signIn: SignIn, variables: Variables): Refusal {
  if (error instanceof Refusal) return error;
  const said = redact(messageOf(error), secretsIn(variables));
  const cause = CAUSES.find(([pattern]) => pattern.test(said))?.[1];
  return new Refusal(SIGN_IN_NEEDED, cause ?? otherCause(said.trim(), signIn));
}

function otherCause(said: string, { method, tenantId }: SignIn): string {
  const login = `Run "az login${tenantId === null ? "" : ` --tenant ${tenantId}`}" in a terminal, and try again.`;
  if (method === "azure-cli" && /az login/.test(said)) {
    return `The Azure CLI is signed out, or its sign-in has expired. ${login}`;
  }
  const wayOut = {
    "azure-cli": login,
    browser: "Try again, and finish signing in in the browser.",
    "service-principal": "Check the AZURE_ environment variables, and start Selvedge again.",
  }[method];
  return `Signing in failed (${said.slice(0, LONGEST_QUOTE)}). ${wayOut}`;
}
