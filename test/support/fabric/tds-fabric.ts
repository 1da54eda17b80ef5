import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createFabric } from "../../../electron/backend/fabric/service/create-fabric.ts";
import { startRestDouble } from "./rest-double.ts";
import { startTdsDouble } from "./tds-double.ts";
import type { TdsTables } from "./tds-engine.ts";

/** A workspace of Warehouses on loopback, and the real `Fabric` that reaches it. */
export async function startWarehouses(workspace: string, databases: Readonly<Record<string, TdsTables>>) {
  const rest = await startRestDouble();
  const tds = await startTdsDouble({ databases, acceptsToken: (token) => rest.accepts("sql", token) });
  for (const name of Object.keys(databases)) rest.addItem(workspace, "Warehouse", name, { sqlPort: tds.port });
  const dataFolder = mkdtempSync(join(tmpdir(), "selvedge-warehouses-"));
  return {
    rest,
    tds,
    fabric: createFabric({ dataFolder, variables: rest.variables }),
    close: async (): Promise<void> => {
      await Promise.all([rest.close(), tds.close()]);
      rmSync(dataFolder, { recursive: true, force: true });
    },
  };
}
