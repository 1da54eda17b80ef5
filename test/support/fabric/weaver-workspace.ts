import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, onTestFinished, vi } from "vitest";
import { foldersOf } from "../../../electron/backend/data-folder.ts";
import type { FabricAccess } from "../../../electron/backend/fabric/fabric-access.ts";
import { loadProject } from "../../../electron/backend/project/load-project.ts";
import { markDev } from "../../../electron/backend/workspaces/fabric/configs.ts";
import type { WorkspaceContext } from "../../../electron/backend/workspaces/workspace.ts";
import { openWorkspace } from "../../../electron/backend/workspaces/workspaces.ts";
import { scratchFolder, writeFiles } from "../project-on-disk.ts";
import { EXAMPLE_CONFIG, standInWeaver, type Scenario, type StandInWeaver } from "./weaver.ts";

export const CONFIG_PATH = "dev.yml";

const EXAMPLE = join(import.meta.dirname, "../../../resources/example");

function unused(): never {
  throw new Error("Build, Load and Test reach Fabric only through weaver.");
}

const NO_FABRIC: FabricAccess = { fabric: unused, engine: unused, reset: unused, close: unused };

/** The context of a project on disk, with an empty data folder. */
export function contextOf(root: string, overrides: Partial<WorkspaceContext> = {}): WorkspaceContext {
  const dataFolder = scratchFolder();
  const project = () => loadProject(root);
  return {
    root,
    dataFolder,
    folders: foldersOf(dataFolder, root),
    remote: NO_FABRIC,
    project,
    previewer: unused,
    ...overrides,
  };
}

/** Gives each test a trusted copy of the example, whose dev workspace is a stand-in's that has had its sources built. */
export function builtExample() {
  let folder: string;
  let built: StandInWeaver;
  beforeAll(async () => {
    folder = realpathSync(mkdtempSync(join(tmpdir(), "selvedge-test-")));
    built = standInWeaver(join(folder, "weaver"));
    await built.install(copyExample(folder), CONFIG_PATH, ["Lakehouse/Landing", "Warehouse/Ops"]);
  });
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  return async (scenario: Scenario = {}, { isEmpty = false, trust = true } = {}) => {
    const root = copyExample(scratchFolder());
    const weaver = standInWeaver(scratchFolder(), scenario);
    if (!isEmpty) weaver.copyFrom(built);
    vi.stubEnv("SELVEDGE_WEAVER", weaver.program);
    const context = contextOf(root, { trust });
    await markDev(context, CONFIG_PATH, true);
    const workspace = await openWorkspace(CONFIG_PATH, context);
    onTestFinished(() => workspace.close());
    return { root, weaver, context, workspace, steps: () => weaver.calls().map(({ step }) => step) };
  };
}

function copyExample(folder: string): string {
  const root = join(folder, "Parcels");
  cpSync(EXAMPLE, root, { recursive: true });
  writeFiles(root, { [CONFIG_PATH]: EXAMPLE_CONFIG });
  return root;
}
