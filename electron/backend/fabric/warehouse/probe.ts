import type { Fabric, FabricItem, FabricWork } from "../fabric.ts";
import { createSessions } from "./sessions.ts";

/** Logs in to a Warehouse and has it answer, or refuses with the cause. */
export async function probeWarehouse(fabric: Fabric, item: FabricItem, work: FabricWork): Promise<void> {
  const place = { workspace: item.workspaceName, warehouse: item.name };
  await createSessions(fabric).use(place, work, (session) => session.run("select 1 as answer;"));
}
