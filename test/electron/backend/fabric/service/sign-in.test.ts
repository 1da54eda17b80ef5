import { readdirSync } from "node:fs";
import { inspect } from "node:util";
import { expect, test, vi } from "vitest";
import { createFabric } from "../../../../../electron/backend/fabric/service/create-fabric.ts";
import type { Credential } from "../../../../../electron/backend/fabric/service/credentials.ts";
import type { Variables } from "../../../../../electron/backend/fabric/service/endpoints.ts";
import { readSignIn, SIGN_IN_NEEDED, writeSignIn } from "../../../../../electron/backend/fabric/service/sign-in.ts";
import { UNWATCHED } from "../../../../../electron/backend/work.ts";
import type { SignIn } from "../../../../../shared/api/fabric.ts";
import { doubledFabric } from "../../../../support/fabric/doubled-fabric.ts";
import { scratchFolder } from "../../../../support/project-on-disk.ts";

const MINUTE = 60_000;
const TENANT = "contoso.onmicrosoft.com";
const PRINCIPAL = { AZURE_TENANT_ID: "tenant", AZURE_CLIENT_ID: "client" };

/** Fake credentials, which record how they were made. Only `token` may be used, as no double stands in for REST. */
async function started(method: SignIn["method"], tenantId: string | null = null, variables: Variables = {}) {
  const dataFolder = scratchFolder();
  await writeSignIn(dataFolder, { method, tenantId });
  const made: unknown[][] = [];
  const time = { now: 0, lifetime: 60 * MINUTE };
  const getToken = vi.fn<Credential["getToken"]>(async () => ({
    token: `token ${getToken.mock.calls.length}`,
    expiresOnTimestamp: time.now + time.lifetime,
  }));
  const authenticate = vi.fn<NonNullable<Credential["authenticate"]>>();
  const fake = (name: string) =>
    class {
      getToken = getToken;
      authenticate = authenticate;
      constructor(...given: unknown[]) {
        made.push([name, ...given]);
      }
    };
  const fabric = createFabric({
    dataFolder,
    variables,
    clock: { now: () => time.now, sleep: async () => {} },
    loadIdentity: async () => ({
      AzureCliCredential: fake("cli"),
      InteractiveBrowserCredential: fake("browser"),
      ClientSecretCredential: fake("secret"),
      ClientCertificateCredential: fake("certificate"),
    }),
  });
  const token = (work = {}) => fabric.token("fabric", { ...UNWATCHED, ...work });
  return { dataFolder, fabric, token, made, time, getToken, authenticate };
}

test("the choice is kept, and a tenant must be an ID or a domain", async () => {
  const folder = scratchFolder();
  expect(await readSignIn(folder)).toEqual({ method: "azure-cli", tenantId: null });
  await writeSignIn(folder, { method: "browser", tenantId: ` ${TENANT} ` });
  for (const tenantId of ["--debug", "a b.com", "Contoso", "a.com/b"]) {
    await expect(writeSignIn(folder, { method: "azure-cli", tenantId })).rejects.toThrow("not a tenant");
  }
  expect(await readSignIn(folder)).toEqual({ method: "browser", tenantId: TENANT });
  await writeSignIn(folder, { method: "browser", tenantId: "" });
  expect((await readSignIn(folder)).tenantId).toBeNull();
});

test.each<[SignIn["method"], string | null, Variables, unknown[]]>([
  ["azure-cli", null, { ...PRINCIPAL, AZURE_CLIENT_SECRET: "s" }, ["cli", { processTimeoutInMs: MINUTE }]],
  ["browser", TENANT, {}, ["browser", { tenantId: TENANT, disableAutomaticAuthentication: true }]],
  ["service-principal", null, { ...PRINCIPAL, AZURE_CLIENT_SECRET: "s" }, ["secret", "tenant", "client", "s"]],
  [
    "service-principal",
    TENANT,
    { ...PRINCIPAL, AZURE_CLIENT_CERTIFICATE_PATH: "a.pem", AZURE_CLIENT_CERTIFICATE_PASSWORD: "p" },
    [
      "certificate",
      TENANT,
      "client",
      { certificatePath: "a.pem", certificatePassword: "p" },
      { sendCertificateChain: false },
    ],
  ],
])("%s makes its one credential, when first needed", async (method, tenantId, variables, expected) => {
  const { token, made } = await started(method, tenantId, variables);
  expect(made).toEqual([]);
  await Promise.all([token(), token()]);
  expect(made).toEqual([expected]);
});

test("a service principal names the variables that it lacks", async () => {
  const { token } = await started("service-principal", TENANT);
  await expect(token()).rejects.toThrow("Set AZURE_CLIENT_ID and either AZURE_CLIENT_SECRET or");
});

test("under a double, good or bad, no credential is loaded", async () => {
  const { double, dataFolder } = await doubledFabric();
  const loadIdentity = vi.fn<() => Promise<never>>();
  const token = (variables: Variables) => createFabric({ dataFolder, variables, loadIdentity }).token("sql", UNWATCHED);
  expect(double.accepts("sql", await token(double.variables))).toBe(true);
  await expect(token({ SELVEDGE_FABRIC_DOUBLE: "yes" })).rejects.toMatchObject({ code: "fabric-double" });
  expect(loadIdentity).not.toHaveBeenCalled();
});

test("a token is kept for its scope, in memory, until five minutes before it runs out", async () => {
  const { dataFolder, fabric, token, time, getToken } = await started("azure-cli");
  expect(await Promise.all([token(), token()])).toEqual(["token 1", "token 1"]);
  expect(await fabric.token("sql", UNWATCHED)).toBe("token 2");
  expect(getToken.mock.lastCall?.[0]).toBe("https://database.windows.net/.default");
  time.now = 55 * MINUTE - 1;
  expect(await token()).toBe("token 1");
  time.now += 1;
  expect(await token()).toBe("token 3");
  expect(await fabric.token("fabric", UNWATCHED, true)).toBe("token 4");
  expect(readdirSync(dataFolder)).toEqual(["sign-in.json"]);
});

test("a nearly spent token is used for a little while", async () => {
  const { token, time } = await started("azure-cli");
  time.lifetime = 2 * MINUTE;
  expect([await token(), await token()]).toEqual(["token 1", "token 1"]);
  time.now = MINUTE;
  expect(await token()).toBe("token 2");
});

test("the browser opens only for a user's action, and again after one that was given up", async () => {
  const { token, getToken, authenticate } = await started("browser");
  const required = Object.assign(new Error("Authenticate first."), { name: "AuthenticationRequiredError" });
  for (let count = 0; count < 3; count++) getToken.mockRejectedValueOnce(required);
  await expect(token({ isBackground: true })).rejects.toMatchObject({ code: SIGN_IN_NEEDED });
  expect(authenticate).not.toHaveBeenCalled();

  const controller = new AbortController();
  authenticate.mockReturnValueOnce(new Promise(() => {}));
  const abandoned = token({ signal: controller.signal });
  await vi.waitUntil(() => authenticate.mock.calls.length > 0);
  controller.abort(new Error("Cancelled"));
  await expect(abandoned).rejects.toThrow(/^Cancelled$/);
  expect(await token()).toBe("token 4");
  expect(authenticate).toHaveBeenCalledTimes(2);
});

test.each([
  ["Azure CLI could not be found. Please visit https://aka.ms/azure-cli and then run 'az login'.", "Install it"],
  [
    "Please run 'az login' from a command prompt.",
    `signed out, or its sign-in has expired. Run "az login --tenant ${TENANT}"`,
  ],
  ["AADSTS90002: Tenant not found. Run az login", "no such tenant"],
  ["AADSTS53003: Access has been blocked", "Conditional Access"],
  ["getaddrinfo ENOTFOUND", "Check the network"],
  ["Something new", "Signing in failed (Something new)"],
])("%j is explained, and is not remembered", async (said, words) => {
  const { token, getToken } = await started("azure-cli", TENANT);
  getToken.mockRejectedValueOnce(new Error(said));
  await expect(token()).rejects.toMatchObject({ code: SIGN_IN_NEEDED, message: expect.stringContaining(words) });
  expect(await token()).toBe("token 2");
});

test("a failure repeats no secret and no token", async () => {
  const { token, getToken } = await started("service-principal", null, { ...PRINCIPAL, AZURE_CLIENT_SECRET: "hush" });
  getToken.mockRejectedValueOnce(new Error("Sent hush and eyJhbGc.eyJzdWI.c2ln"));
  expect(inspect(await token().catch((error: unknown) => error))).toMatch(
    /^(?![^]*hush)[^]*Sent \[hidden\] and \[hidden\]\)/,
  );
});
