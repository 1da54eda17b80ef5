import type { WorkspaceConfig } from "../../../../shared/fabric/config.ts";
import type { HistoryEntry } from "../../../../shared/workspace/model.ts";
import type { Fabric, FabricWork } from "../../fabric/fabric.ts";
import { healthOf, type Recorded } from "../../fabric/warehouse/catalogue-health.ts";
import type { CatalogueReader } from "../../fabric/warehouse/catalogue-reader.ts";
import type { Workspace, WorkspaceContext } from "../workspace.ts";
import { readConfig } from "./configs.ts";

/** The part of a workspace that only reads, and so needs neither trust nor the dev mark. */
export type Records = Required<Pick<Workspace, "health" | "history" | "catalogue" | "refresh" | "close">>;

/** What has been asked of Fabric under one config and one sign-in, failures included. */
interface Memory {
  readonly config: WorkspaceConfig;
  readonly reader: CatalogueReader;
  readonly histories: Map<string, Promise<HistoryEntry[]>>;
  recorded?: Promise<Recorded | null>;
}

/** Health and history are asked for at every change of a file, so each is read once, and never opens a browser. */
export function openRecords(context: WorkspaceContext, path: string): Records {
  const closing = new AbortController();
  const asked: FabricWork = { signal: closing.signal, report: () => {} };
  const unasked: FabricWork = { ...asked, isBackground: true };
  let held: { readonly fabric: Fabric; readonly reader: CatalogueReader } | undefined;
  let memory: Memory | undefined;

  async function recall(): Promise<Memory> {
    // The driver is loaded late, since a Build has no need of it.
    const { createCatalogueReader } = await import("../../fabric/warehouse/catalogue-reader.ts");
    const { config } = await readConfig(context.root, path);
    const fabric = await context.remote.fabric();
    closing.signal.throwIfAborted();
    if (held?.fabric !== fabric) {
      release();
      held = { fabric, reader: createCatalogueReader(fabric) };
    }
    if (memory?.reader !== held.reader || JSON.stringify(memory.config) !== JSON.stringify(config)) {
      memory = { config, reader: held.reader, histories: new Map() };
    }
    return memory;
  }

  function release(): void {
    held?.reader.close().catch(() => {});
  }

  return {
    async health() {
      const known = await recall();
      known.recorded ??= known.reader.recorded(known.config, unasked);
      return healthOf(await known.recorded, await context.project());
    },
    async history(id) {
      const { config, reader, histories } = await recall();
      const history = histories.get(id) ?? reader.history(config, id, unasked);
      histories.set(id, history);
      return history;
    },
    async catalogue(query) {
      const { config, reader } = await recall();
      return reader.catalogue(config, query, asked);
    },
    refresh() {
      memory = undefined;
    },
    close() {
      closing.abort();
      release();
    },
  };
}
