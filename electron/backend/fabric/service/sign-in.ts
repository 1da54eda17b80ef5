import { join } from "node:path";
import { z } from "zod";
import type { SignIn } from "../../../../shared/api/fabric.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { readRecord, writeRecord } from "../../files/record-file.ts";

/** The code of each refusal that a sign-in would cure. */
export const SIGN_IN_NEEDED = "fabric-sign-in";

const TENANT = /^(?:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[a-z\d][a-z\d-]*(?:\.[a-z\d][a-z\d-]*)+)$/i;

const RECORD = z.object({
  version: z.literal(1),
  method: z.enum(["azure-cli", "browser", "service-principal"]),
  tenantId: z.string().regex(TENANT).nullable(),
});

/** How the user signs in, for every project. It is the Azure CLI until they choose. */
export async function readSignIn(dataFolder: string): Promise<SignIn> {
  const record = await readRecord(fileIn(dataFolder), RECORD);
  return { method: record?.method ?? "azure-cli", tenantId: record?.tenantId ?? null };
}

/** The next call to Fabric follows it, in every window. A blank tenant is the account's own. */
export async function writeSignIn(dataFolder: string, signIn: SignIn): Promise<void> {
  const tenantId = signIn.tenantId?.trim() || null;
  if (tenantId !== null && !TENANT.test(tenantId)) {
    throw new Refusal(
      "invalid-tenant",
      "That is not a tenant. Give its ID (a GUID) or its domain, such as contoso.onmicrosoft.com, or leave it empty.",
    );
  }
  await writeRecord(fileIn(dataFolder), { version: 1, method: signIn.method, tenantId });
}

function fileIn(dataFolder: string): string {
  return join(dataFolder, "sign-in.json");
}
