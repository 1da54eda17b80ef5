import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { standInWeaver } from "../../../support/fabric/weaver.ts";
import { DEV, workspaceDouble } from "../../../support/fabric/workspace-double.ts";
import { ASSUMPTIONS, assumptionText, RULE, scratchFolder, writeFiles } from "../../../support/project-on-disk.ts";
import { openForTest } from "../../../support/served-backend.ts";

const PIPELINE = `steps:
  parcels:
    load: Warehouse/Ops/Parcel.Parcel
    gates:
      - { assumption: Warehouse/Ops/Parcel.Writes, timing: before, policy: warn }
      - { assumption: Warehouse/Ops/Parcel.HasTown, timing: after, policy: pause }
  report:
    export: { from: Warehouse/Ops/Parcel.Parcel, to: out/parcels.csv }
edges:
  - { from: parcels, to: report, when: rows = 3 }
`;

test("a run on Fabric loads through Weaver, judges the pinned text there, and exports what it reads", async () => {
  const { root, rest } = await workspaceDouble({
    "selvedge/pipelines/daily.yml": PIPELINE,
    [`${ASSUMPTIONS}/Parcel.Writes.sql`]: assumptionText("Parcel.Writes", "delete from Parcel.Parcel;\nselect 1 as a;"),
  });
  const weaver = standInWeaver(scratchFolder());
  await weaver.install(root, DEV, ["Warehouse/Ops"]);
  vi.stubEnv("SELVEDGE_FABRIC_DOUBLE", rest.url);
  vi.stubEnv("SELVEDGE_WEAVER", weaver.program);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { backend } = await openForTest(root);

  await backend.deployPipeline(DEV, "daily");
  expect(await backend.describeDeployment("local", "daily")).toBeNull();
  writeFiles(root, { [RULE]: assumptionText("Parcel.HasTown", "select 1 as a where 1 = 0;") });
  await expect(backend.runPipeline("run", DEV, "daily")).rejects.toMatchObject({ code: "not-dev" });
  await backend.markDev(DEV, true);
  await expect(backend.runPipeline("run", DEV, "daily")).rejects.toThrow(/trust/i);
  await backend.setTrusted(true);

  const { run } = (await backend.runPipeline("run", DEV, "daily"))!;
  const paused = await backend.showRun(run);
  expect(paused.steps[0]).toMatchObject({ status: "paused", rowCount: 3 });
  expect(paused.steps[0]?.gates).toMatchObject([
    { outcome: "error", reason: expect.stringContaining("may change data") },
    { outcome: "failed", rowCount: 2 },
  ]);
  expect(await backend.resumeRun("run", run)).toMatchObject({ status: "succeeded", warningCount: 1 });
  expect(weaver.calls().map(({ step }) => step)).toEqual(["load"]);
  expect(readFileSync(join(root, "out/parcels.csv"), "utf8")).toBe("\uFEFFId,Town\r\n11,Hull\r\n12,\r\n13,\r\n");
}, 120_000);
