import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  createConfig,
  listWorkspaces,
  markDev,
  readConfig,
} from "../../../../../electron/backend/workspaces/fabric/configs.ts";
import { physicalName } from "../../../../../shared/fabric/config.ts";
import { contentsOf, projectOnDisk, scratchFolder, writeFiles } from "../../../../support/project-on-disk.ts";

const CONFIG = {
  workspace: "Dev",
  catalogue: "Warehouse/Cat",
  environment: null,
  targets: { "Warehouse/Ops": "OpsDev" },
};

test("lists the configs, broken ones too, and no other tool's YAML", async () => {
  const root = projectOnDisk({
    "workspace-config.yml": "workspace: [",
    "deploy/prod.yaml": "workspace: Prod",
    "deploy/test.yml": "workspace: Test\ntargets:\n  Ops: OpsTest",
    "databricks.yml": "workspace:\n  host: a\ntargets:\n  dev: {}",
    "workflow.yml": "workflows: {}",
    "latin.yml": new Uint8Array([0xff]),
    "Lakehouse/Landing/lib/dev.yml": "workspace: Inside",
    "node_modules/a/dev.yml": "workspace: Inside",
  });
  expect(await listWorkspaces({ root, dataFolder: scratchFolder() })).toMatchObject([
    { path: "deploy/prod.yaml", config: { workspace: "Prod" }, fault: null, isDev: false },
    { path: "deploy/test.yml", config: null, fault: expect.stringContaining('"Ops" is not an item') },
    { path: "workspace-config.yml", config: null, fault: expect.stringContaining("Line 1") },
  ]);
});

test("creates a config, and never replaces one", async () => {
  const root = projectOnDisk();
  await createConfig(root, "configs/dev.yml", CONFIG);
  await expect(createConfig(root, "configs/dev.yml", { ...CONFIG, workspace: "Other" })).rejects.toMatchObject({
    code: "already-exists",
  });
  const { config } = await readConfig(root, "configs/dev.yml");
  expect(config).toEqual(CONFIG);
  expect(["Warehouse/Ops", "Lakehouse/Landing"].map((id) => physicalName(config, id))).toEqual(["OpsDev", "Landing"]);
});

test.for([
  ["../dev.yml", "Dev", "outside-project"],
  ["dev.txt", "Dev", "bad-workspace-config"],
  ["Warehouse/Ops/dev.yml", "Dev", "bad-workspace-config"],
  ["dev.yml", "a/b", "bad-workspace-config"],
] as const)("does not create %s for %s", async ([path, workspace, code]) => {
  const root = projectOnDisk();
  const before = contentsOf(root);
  await expect(createConfig(root, path, { ...CONFIG, workspace })).rejects.toMatchObject({ code });
  expect(contentsOf(root)).toEqual(before);
});

test("reads no config that is missing, ambiguous or outside the project", async () => {
  const [root, outside] = [projectOnDisk({ "twice.yml": "workspace: Dev\nworkspace: Prod" }), scratchFolder()];
  writeFiles(outside, { "dev.yml": "workspace: Dev" });
  symlinkSync(outside, join(root, "linked"), "junction");
  await expect(readConfig(root, "dev.yml")).rejects.toMatchObject({ code: "unknown-workspace" });
  await expect(readConfig(root, "twice.yml")).rejects.toThrow("appears twice");
  await expect(readConfig(root, "linked/dev.yml")).rejects.toMatchObject({ code: "outside-project" });
});

test("keeps the dev mark outside the project, for the workspace that was named", async () => {
  const root = projectOnDisk({ "a.yml": "workspace: A", "b.yml": "workspace: B" });
  const scope = { root, dataFolder: scratchFolder() };
  const marks = async () => (await listWorkspaces(scope)).map(({ isDev }) => isDev);
  const before = contentsOf(root);
  await Promise.all([markDev(scope, "a.yml", true), markDev(scope, "b.yml", true)]);
  expect(await marks()).toEqual([true, true]);
  expect(contentsOf(root)).toEqual(before);
  writeFiles(root, { "a.yml": "workspace: Prod" });
  expect(await marks()).toEqual([false, true]);
  await markDev(scope, "b.yml", false);
  expect(await marks()).toEqual([false, false]);
  await expect(markDev({ root, dataFolder: join(root, "data") }, "a.yml", true)).rejects.toMatchObject({
    code: "data-in-project",
  });
});
