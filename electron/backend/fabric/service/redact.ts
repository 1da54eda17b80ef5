import type { Variables } from "./endpoints.ts";

const WEB_TOKEN = /\beyJ[\w.-]+/g;
const HIDDEN = "[hidden]";

/** A service principal's secrets. */
export function secretsIn(variables: Variables): (string | undefined)[] {
  return [variables.AZURE_CLIENT_SECRET, variables.AZURE_CLIENT_CERTIFICATE_PASSWORD];
}

/** Another party's words, less the secrets given and anything that looks like a token. */
export function redact(text: string, secrets: readonly (string | undefined)[]): string {
  return secrets
    .reduce<string>((rest, secret) => (secret ? rest.replaceAll(secret, HIDDEN) : rest), text)
    .replace(WEB_TOKEN, HIDDEN);
}
