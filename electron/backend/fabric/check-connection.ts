import type { ConnectionStep } from "../../../shared/api/fabric.ts";
import type { WorkspaceConfig } from "../../../shared/fabric/config.ts";
import type { Work } from "../work.ts";
import { findWeaver } from "../workspaces/fabric/find-weaver.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { testConnection, type Probes } from "./test-connection.ts";
import { probeWarehouse } from "./warehouse/probe.ts";

/** The connection test of one of a project's workspaces, with the real driver and the user's own `weaver`. */
export async function checkConnection(
  context: WorkspaceContext,
  config: WorkspaceConfig,
  work: Work,
): Promise<ConnectionStep[]> {
  const [fabric, { items }] = await Promise.all([context.remote.fabric(), context.project()]);
  const probes: Probes = {
    logIn: (warehouse, step) => probeWarehouse(fabric, warehouse, step),
    findWeaver: (signal) => findWeaver(context, signal),
  };
  return testConnection(fabric, probes, { config, itemIds: items.map(({ id }) => id) }, work);
}
