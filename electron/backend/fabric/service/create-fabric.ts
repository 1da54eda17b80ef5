import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { SignIn } from "../../../../shared/api/fabric.ts";
import type { Fabric } from "../fabric.ts";
import { credentialFor, doubleCredential, type Identity } from "./credentials.ts";
import { openDirectory } from "./directory.ts";
import { endpointsOf, type Variables } from "./endpoints.ts";
import { explainSignIn } from "./explain-sign-in.ts";
import type { Clock } from "./rest.ts";
import { readSignIn } from "./sign-in.ts";
import { cacheTokens } from "./tokens.ts";

export interface FabricOptions {
  readonly dataFolder: string;
  /** The process's own, unless given. */
  readonly variables?: Variables;
  readonly loadIdentity?: () => Promise<Identity>;
  readonly clock?: Clock;
}

const CLOCK: Clock = {
  now: Date.now,
  sleep: (milliseconds, signal) => setTimeout(milliseconds, undefined, { signal }),
};

/** Loads and contacts nothing until it is used. When the user's sign-in changes, it forgets every token and name. */
export function createFabric(options: FabricOptions): Fabric {
  let current: { readonly signIn: SignIn; readonly fabric: Promise<Fabric> } | null = null;

  async function signedIn(): Promise<Fabric> {
    const signIn = await readSignIn(options.dataFolder);
    if (current === null || !isDeepStrictEqual(current.signIn, signIn))
      current = { signIn, fabric: open(options, signIn) };
    return current.fabric;
  }

  return {
    token: async (...given) => (await signedIn()).token(...given),
    call: async (call, work) => (await signedIn()).call(call, work),
    findWorkspace: async (...given) => (await signedIn()).findWorkspace(...given),
    findItem: async (...given) => (await signedIn()).findItem(...given),
    sqlAddressOf: async (...given) => (await signedIn()).sqlAddressOf(...given),
  };
}

async function open(options: FabricOptions, signIn: SignIn): Promise<Fabric> {
  const { variables = process.env, loadIdentity = () => import("@azure/identity"), clock = CLOCK } = options;
  const endpoints = endpointsOf(variables);
  const refuse = (error: unknown): never => {
    throw explainSignIn(error, signIn, variables);
  };
  const credential =
    endpoints.double === null
      ? await loadIdentity()
          .then((identity) => credentialFor(identity, signIn, variables))
          .catch(refuse)
      : doubleCredential(endpoints.double);
  const cached = cacheTokens(credential, clock.now);
  const token: Fabric["token"] = (service, work, isRejected) =>
    cached(service, work, isRejected).catch((error: unknown) => {
      work.signal.throwIfAborted();
      return refuse(error);
    });
  return { token, ...openDirectory({ endpoints, token, clock }) };
}
