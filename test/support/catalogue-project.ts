import { rmSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { foldersOf } from "../../electron/backend/data-folder.ts";
import { createFabricAccess } from "../../electron/backend/fabric/fabric-access.ts";
import { loadProject } from "../../electron/backend/project/load-project.ts";
import { UNWATCHED, type Work } from "../../electron/backend/work.ts";
import { readObjects } from "../../electron/backend/workspaces/local/installed.ts";
import { openLocalWorkspace } from "../../electron/backend/workspaces/local/local-workspace.ts";
import {
  newKey,
  readLoaded,
  readLoadMarks,
  recordTests,
  switchTable,
  type Attempt,
  type TestRecord,
} from "../../electron/backend/workspaces/local/records.ts";
import { basisOf, versionsOf } from "../../electron/backend/workspaces/local/run-basis.ts";
import { openStore } from "../../electron/backend/workspaces/local/store.ts";
import { parseSettings } from "../../shared/preview/settings.ts";
import { EVERYTHING, type CatalogueTable, type Selection } from "../../shared/workspace/model.ts";
import { scratchFolder, writeFiles } from "./project-on-disk.ts";

/** A Python Assumption that begins with these imports. */
export function pythonAssumption(name: string, imports: string) {
  return `"""\nAssumption ID: ${name}\nDescription: A rule.\n"""\nfrom weaver import Assumption\n${imports}

class ${name.replace(".", "__")}(Assumption):
    def read(self):
        return None
`;
}

/**
 * A project's local workspace for one test. It has no engine, so a Build that evaluated anything would fail. Loads and
 * runs are recorded through a second connection, as another process would record them.
 */
export async function catalogueOf(root: string) {
  const dataFolder = scratchFolder();
  const folders = foldersOf(dataFolder, root);
  const workspace = await openLocalWorkspace({
    root,
    folders,
    dataFolder,
    remote: createFabricAccess(dataFolder),
    project: () => loadProject(root),
    previewer: () => Promise.reject(new Error("This test has no engine.")),
  });
  const store = await openStore(folders.workspace);
  onTestFinished(() => {
    workspace.close();
    store.close();
  });

  const build = (selection: Partial<Selection> = {}, work: Work = UNWATCHED) =>
    workspace.build({ ...EVERYTHING, ...selection }, work);

  async function attempt(id: string): Promise<Attempt> {
    const generation = (await store.read(readObjects))?.get(id)?.generation ?? null;
    const [startedAt, completedAt] = ["2026-03-01T10:00:00.000Z", "2026-03-01T10:00:00.250Z"];
    return { id, generation, workflowId: newKey(), startedAt, completedAt, message: null };
  }

  return {
    workspace,
    store,
    file: join(folders.workspace, "catalogue.sqlite"),
    build,
    attempt,
    write: (files: Record<string, string | Uint8Array>) => writeFiles(root, files),
    remove: (path: string) => rmSync(join(root, path), { recursive: true }),
    /** Builds, and gives the outcome of each object that is not unchanged. */
    async changes(selection: Partial<Selection> = {}) {
      const { objects, problems } = await build(selection);
      if (problems) throw new Error(JSON.stringify(problems));
      return Object.fromEntries(objects.flatMap(({ id, outcome }) => (outcome === "unchanged" ? [] : [[id, outcome]])));
    },
    async rows(table: CatalogueTable) {
      const { columns, rows } = await workspace.catalogue({ table, filter: "", limit: null });
      return rows.map((row) => Object.fromEntries(columns.map(({ name }, index) => [name, row[index] ?? null])));
    },
    statusOf: async (id: string) => (await workspace.health()).statuses.find((status) => status.id === id),
    loadedIds: async () => [...((await store.read(readLoaded))?.keys() ?? [])].toSorted(),
    async recordLoad(...ids: string[]) {
      for (const id of ids) {
        const begun = await attempt(id);
        await store.transaction((database) =>
          switchTable(database, begun, { file: "f", description: {}, fingerprint: "" }),
        );
      }
    },
    async recordRuns(id: string, ...runs: Partial<TestRecord>[]) {
      const usual = { ...(await attempt(id)), outcome: "Succeeded", failureCount: 0, isNotRunHere: false } as const;
      await store.transaction((database) => {
        const objects = readObjects(database);
        const versionOf = versionsOf(objects, readLoadMarks(database));
        const basis = basisOf(objects.get(id)?.reads ?? [], versionOf, parseSettings("", process.env.SELVEDGE_NOW));
        recordTests(
          database,
          runs.map((run) => ({ ...usual, basis, ...run })),
        );
      });
    },
  };
}
