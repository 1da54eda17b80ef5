import type { Item } from "../../../shared/project/model.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { CLOSING_MILLISECONDS } from "./closing-time.ts";
import type { Fabric } from "./fabric.ts";
import type { RemoteEngine } from "./remote-engine.ts";

/** One project's way to Fabric. Nothing is loaded, and nothing is contacted, before it is asked for. */
export interface FabricAccess {
  fabric(): Promise<Fabric>;
  /** The engine of one type of item, which is kept and so reuses its session. */
  engine(type: Item["type"]): Promise<RemoteEngine>;
  /** Frees what the engines hold in Fabric, so that the next request starts afresh. Never fails. */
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
    freed = Promise.allSettled([freed, ...closing]);
    let impatience: NodeJS.Timeout | undefined;
    await Promise.race([freed, new Promise((resolve) => (impatience = setTimeout(resolve, CLOSING_MILLISECONDS)))]);
    clearTimeout(impatience);
    // Whoever remembers what it has read knows by a new `Fabric` that it must read again.
    signedIn = undefined;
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

async function loadFabric(dataFolder: string): Promise<Fabric> {
  return (await import("./service/create-fabric.ts")).createFabric({ dataFolder });
}

async function loadEngine(type: Item["type"], fabric: Fabric): Promise<RemoteEngine> {
  switch (type) {
    case "Warehouse":
      return (await import("./warehouse/warehouse-engine.ts")).createWarehouseEngine(fabric);
    case "Lakehouse":
      return (await import("./lakehouse/engine.ts")).createLakehouseEngine(fabric);
    case "SemanticModel":
      return (await import("./dax/dax-engine.ts")).createDaxEngine(fabric);
  }
}
