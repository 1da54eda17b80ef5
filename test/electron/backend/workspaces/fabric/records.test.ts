import { expect, onTestFinished, test, vi } from "vitest";
import { openWorkspace } from "../../../../../electron/backend/workspaces/workspaces.ts";
import { doubledFabric } from "../../../../support/fabric/doubled-fabric.ts";
import { catalogueTables } from "../../../../support/fabric/tds-catalogue.ts";
import { startTdsDouble } from "../../../../support/fabric/tds-double.ts";
import { contextOf } from "../../../../support/fabric/weaver-workspace.ts";
import { projectOnDisk, RULE, writeFiles } from "../../../../support/project-on-disk.ts";

const ID = "Warehouse/Ops/Parcel.HasTown";
const IDENTITY = { "Item type": "Warehouse", "Item name": "Ops", "Schema name": "Parcel", "Object name": "HasTown" };
const TIME = "2026-03-02 09:00:00.000000";

/** A production workspace, neither trusted nor marked. */
async function openProduction() {
  const { double, fabric } = await doubledFabric();
  const tables = catalogueTables({
    Registry: [{ ...IDENTITY, "Build datetime": TIME }],
    TestDictionary: [{ ...IDENTITY, "Test type": "Assumption", Signature: "old" }],
    TestStatus: [{ ...IDENTITY, Result: "Failed", "Failure count": 2, "Completed datetime": TIME }],
  });
  const sql = await startTdsDouble({ databases: { Catalogue: tables } });
  onTestFinished(() => sql.close());
  double.addItem("Prod", "Warehouse", "Catalogue", { sqlPort: sql.port });
  const root = projectOnDisk({ "prod.yml": "workspace: Prod\ncatalogue: Warehouse/Catalogue" });
  const context = contextOf(root);
  const remote = { ...context.remote, fabric: async () => fabric };
  const workspace = await openWorkspace("prod.yml", { ...context, remote });
  onTestFinished(() => workspace.close());
  return { root, workspace, sql, findItem: vi.spyOn(fabric, "findItem") };
}

test("reads any workspace once, in the background, until it is refreshed", async () => {
  const { workspace, sql, findItem } = await openProduction();
  const read = () => Promise.all([workspace.health(), workspace.history(ID)]);
  const [{ statuses }] = await read();
  expect(statuses).toMatchObject([{ id: ID, path: RULE, outcome: "Failed", failureCount: 2 }]);
  expect(findItem.mock.calls[0]?.[3].isBackground).toBe(true);
  const asked = sql.batches.length;
  await read();
  expect(sql.batches).toHaveLength(asked);
  workspace.refresh?.();
  await read();
  expect(sql.batches.length).toBeGreaterThan(asked);
  expect((await workspace.catalogue({ table: "TestStatus", filter: "", limit: 5 })).rows).toHaveLength(1);
});

test("remembers a failure, until the config changes", async () => {
  const { root, workspace, findItem } = await openProduction();
  writeFiles(root, { "prod.yml": "workspace: Absent\ncatalogue: Warehouse/Catalogue" });
  await expect(workspace.health()).rejects.toThrow("Absent");
  await expect(workspace.health()).rejects.toThrow("Absent");
  expect(findItem).toHaveBeenCalledTimes(1);
  writeFiles(root, { "prod.yml": "workspace: Prod\ncatalogue: Warehouse/Catalogue" });
  expect((await workspace.health()).statuses).toHaveLength(1);
});
