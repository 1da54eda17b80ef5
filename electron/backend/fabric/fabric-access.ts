import { setTimeout as delay } from "node:timers/promises";
import type { Item } from "../../../shared/project/model.ts";
import { Refusal } from "../../../shared/refusal.ts";
import type { Fabric } from "./fabric.ts";
import type { RemoteEngine } from "./remote-engine.ts";

/** The longest that anything waits for Fabric to free what was held there. */
export const CLOSING_MILLISECONDS = 5000;

/** One project's way to Fabric. Nothing is loaded, and nothing is contacted, before it is asked for. */
export interface FabricAccess {
  fabric(): Promise<Fabric>;
  /** The engine of one type of item, which is kept and so reuses its session. */
  engine(type: Item["type"]): Promise<RemoteEngine>;
  /** Frees what the engines hold and forgets the tokens, so that the next request signs in afresh. Never fails. */
  reset(): Promise<void>;
  /** As `reset`, for good. */
  close(): Promise<void>;
}

export function createFabricAccess(dataFolder: string): FabricAccess {
  const engines = new Map<Item["type"], Promise<RemoteEngine>>();
  let signedIn: Promise<Fabric> | undefined;
  let freed: Promise<unknown> = Promise.resolve();
  let isClosed = false;

  function requireOpen(): void {
    if (isClosed) throw new Refusal("no-project", "The project has been closed. Open it again.");
  }

  async function fabric(): Promise<Fabric> {
    requireOpen();
    return (signedIn ??= loadFabric(dataFolder));
  }

  async function reset(): Promise<void> {
    const closing = [...engines.values()].map(async (engine) => (await engine).close());
    engines.clear();
    signedIn = undefined;
    freed = Promise.allSettled([freed, ...closing]);
    await Promise.race([freed, delay(CLOSING_MILLISECONDS, null, { ref: false })]);
  }

  return {
    fabric,
    async engine(type) {
      requireOpen();
      const engine = engines.get(type) ?? fabric().then((service) => loadEngine(type, service));
      engines.set(type, engine);
      return engine;
    },
    reset,
    close() {
      isClosed = true;
      return reset();
    },
  };
}

async function loadFabric(_dataFolder: string): Promise<Fabric> {
  throw new Error("Not written yet");
}

async function loadEngine(_type: Item["type"], _fabric: Fabric): Promise<RemoteEngine> {
  throw new Error("Not written yet");
}
