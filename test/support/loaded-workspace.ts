import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach } from "vitest";
import { foldersOf } from "../../electron/backend/data-folder.ts";
import { createFabricAccess } from "../../electron/backend/fabric/fabric-access.ts";
import type { SparkAccess } from "../../electron/backend/python/spark-access.ts";
import { UNWATCHED } from "../../electron/backend/work.ts";
import { openLocalWorkspace } from "../../electron/backend/workspaces/local/local-workspace.ts";
import type { Workspace } from "../../electron/backend/workspaces/workspace.ts";
import { EVERYTHING, type Report, type Selection } from "../../shared/workspace/model.ts";
import { previewProject } from "./preview-project.ts";

/** A `previewProject` with a local workspace that is empty at the start of each test. */
export function loadedWorkspace(sparkAccess?: SparkAccess) {
  const project = previewProject(sparkAccess);
  const { root, home, previewer, cacheFolder } = project;
  const folders = { ...foldersOf(home, root), cache: cacheFolder };
  const remote = createFabricAccess(home);
  const context = { root, folders, dataFolder: home, remote, project: project.load, previewer: async () => previewer };
  let workspace: Workspace;
  beforeEach(async () => {
    workspace = await openLocalWorkspace(context);
  });
  afterEach(() => {
    workspace.close();
    rmSync(folders.workspace, { recursive: true, force: true });
  });

  async function build(selection: Partial<Selection> = {}) {
    const report = await workspace.build({ ...EVERYTHING, ...selection }, UNWATCHED);
    if (report.problems?.length) throw new Error(JSON.stringify(report.problems));
  }

  return {
    ...project,
    folders,
    build,
    workspace: () => workspace,
    /** Writes files, and builds. */
    install: async (files: Record<string, string>) => {
      project.write(files);
      await build();
    },
    remove: (path: string) => rmSync(join(root, path), { recursive: true }),
    load: (selection: Partial<Selection> = {}, onlyStale = false, work = UNWATCHED) =>
      workspace.load({ ...EVERYTHING, ...selection }, { onlyStale }, work),
    /** The results, by `Schema.Object`. */
    async test(selection: Partial<Selection> = {}, work = UNWATCHED) {
      const runs = await workspace.test({ ...EVERYTHING, ...selection }, { limit: 100 }, work);
      return Object.fromEntries(runs.map(({ id, result }) => [nameOf(id), result]));
    },
    /** The recorded statuses, by `Schema.Object`. */
    statuses: async () =>
      Object.fromEntries((await workspace.health()).statuses.map((status) => [nameOf(status.id), status])),
    tableFiles: () => readdirSync(join(folders.workspace, "tables")),
    /** The files below a folder that hold some text. */
    filesHolding: (folder: string, text: string) =>
      readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => {
        const file = join(folder, name);
        return statSync(file).isFile() && readFileSync(file).includes(text);
      }),
  };
}

/** Each object's `Schema.Object` and outcome, in order. */
export function outcomesOf({ objects }: Report) {
  return objects.map(({ id, outcome }) => `${nameOf(id)} ${outcome}`);
}

/** A SQL Assumption's file. */
export function assumption(itemId: string, name: string, sql: string, header = "") {
  return {
    [`${itemId}/assumptions/${name}.sql`]: `/*\nAssumption ID: ${name}\nDescription: A rule.\n${header}*/\n${sql}\n`,
  };
}

function nameOf(id: string) {
  return id.slice(id.lastIndexOf("/") + 1);
}
