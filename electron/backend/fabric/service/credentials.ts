import type { AccessToken, TokenCredential } from "@azure/identity";
import { z } from "zod";
import type { SignIn } from "../../../../shared/api/fabric.ts";
import { assertNever } from "../../../../shared/assert-never.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import type { Variables } from "./endpoints.ts";
import { SIGN_IN_NEEDED } from "./sign-in.ts";

/** A source of tokens. `getToken` never prompts, and `authenticate` opens the browser. */
export interface Credential extends TokenCredential {
  authenticate?(scope: string, options: { abortSignal: AbortSignal }): Promise<unknown>;
}

/** The part of `@azure/identity` that is used. */
export interface Identity {
  readonly AzureCliCredential: new (options: { tenantId?: string; processTimeoutInMs: number }) => Credential;
  readonly InteractiveBrowserCredential: new (options: {
    tenantId?: string;
    disableAutomaticAuthentication: boolean;
  }) => Credential;
  readonly ClientSecretCredential: new (tenantId: string, clientId: string, secret: string) => Credential;
  readonly ClientCertificateCredential: new (
    tenantId: string,
    clientId: string,
    certificate: { certificatePath: string; certificatePassword?: string },
    options: { sendCertificateChain: boolean },
  ) => Credential;
}

const AZURE_CLI_MILLISECONDS = 60_000;

/** The credential that the user chose, and no other: a chain could settle on an identity that they did not mean. */
export function credentialFor(identity: Identity, { method, tenantId }: SignIn, variables: Variables): Credential {
  const tenant = tenantId === null ? {} : { tenantId };
  switch (method) {
    case "azure-cli":
      return new identity.AzureCliCredential({ ...tenant, processTimeoutInMs: AZURE_CLI_MILLISECONDS });
    case "browser":
      return new identity.InteractiveBrowserCredential({ ...tenant, disableAutomaticAuthentication: true });
    case "service-principal":
      return servicePrincipal(identity, tenantId ?? variables.AZURE_TENANT_ID, variables);
    default:
      return assertNever(method);
  }
}

function servicePrincipal(identity: Identity, tenantId: string | undefined, variables: Variables): Credential {
  const {
    AZURE_CLIENT_ID: clientId,
    AZURE_CLIENT_SECRET: secret,
    AZURE_CLIENT_CERTIFICATE_PATH: certificatePath,
    AZURE_CLIENT_CERTIFICATE_PASSWORD: certificatePassword,
    AZURE_CLIENT_SEND_CERTIFICATE_CHAIN: sendsChain = "",
  } = variables;
  if (tenantId && clientId && secret) return new identity.ClientSecretCredential(tenantId, clientId, secret);
  if (tenantId && clientId && certificatePath) {
    const certificate = { certificatePath, ...(certificatePassword ? { certificatePassword } : {}) };
    const sendCertificateChain = /^(?:1|true)$/i.test(sendsChain);
    return new identity.ClientCertificateCredential(tenantId, clientId, certificate, { sendCertificateChain });
  }
  const unset = [
    tenantId ? [] : "AZURE_TENANT_ID",
    clientId ? [] : "AZURE_CLIENT_ID",
    secret || certificatePath ? [] : "either AZURE_CLIENT_SECRET or AZURE_CLIENT_CERTIFICATE_PATH",
  ].flat();
  throw new Refusal(
    SIGN_IN_NEEDED,
    `A service principal comes from environment variables. Set ${unset.join(" and ")}, and start Selvedge again.`,
  );
}

const ISSUED = z.object({ token: z.string(), expiresOnTimestamp: z.number() });

/** Takes its tokens from a double, so that no real one can reach it. */
export function doubleCredential(origin: string): Credential {
  return {
    async getToken(scope): Promise<AccessToken> {
      const query = new URLSearchParams({ scope: String(scope) });
      const response = await fetch(`${origin}/token?${query.toString()}`, { redirect: "error" });
      if (!response.ok) throw new Error(await response.text());
      return ISSUED.parse(await response.json());
    },
  };
}
