import { foldersOf } from "../../electron/backend/data-folder.ts";
import { createFabricAccess } from "../../electron/backend/fabric/fabric-access.ts";
import { loadProject } from "../../electron/backend/project/load-project.ts";
import { UNWATCHED } from "../../electron/backend/work.ts";
import { readObjects } from "../../electron/backend/workspaces/local/installed.ts";
import { openLocalWorkspace } from "../../electron/backend/workspaces/local/local-workspace.ts";
import { newKey, recordTests, type TestRecord } from "../../electron/backend/workspaces/local/records.ts";
import { openStore } from "../../electron/backend/workspaces/local/store.ts";
import type { Workspace, WorkspaceContext } from "../../electron/backend/workspaces/workspace.ts";
import { EVERYTHING } from "../../shared/workspace/model.ts";
import { writeEstate } from "../support/estate.ts";
import { median, medianOf, scratchFolder, timed, type Figure } from "./measure.ts";

/** It has 1,000 Assumptions or so, and a run of them all is a thousand rows of the Log. */
const LOGGED_ESTATE = 1750;
const RUN = 1000;
const HOUR_MILLISECONDS = 3_600_000;

/** A workspace that reads and checks the project anew each time, as a command does. */
function contextOf(documents: number): WorkspaceContext {
  const root = scratchFolder();
  writeEstate(root, documents);
  const previewer = (): Promise<never> => Promise.reject(new Error("Nothing here needs an engine."));
  const dataFolder = scratchFolder();
  const remote = createFabricAccess(dataFolder);
  return {
    root,
    dataFolder,
    remote,
    folders: foldersOf(dataFolder, root),
    project: () => loadProject(root),
    previewer,
  };
}

/** Opens the workspace for one task, so that nothing is remembered from the last. */
async function timeOnce(context: WorkspaceContext, task: (workspace: Workspace) => Promise<unknown>): Promise<number> {
  const workspace = await openLocalWorkspace(context);
  const milliseconds = await timed(() => task(workspace));
  workspace.close();
  return milliseconds;
}

function timeBuild(context: WorkspaceContext, expected: string): Promise<number> {
  return timeOnce(context, async (workspace) => {
    const { ok, objects } = await workspace.build(EVERYTHING, UNWATCHED);
    if (!ok || objects.some(({ outcome }) => outcome !== expected)) throw new Error(`Not all was ${expected}.`);
  });
}

/** The medians of two tasks that take turns, so that a busy machine slows both alike. */
async function inTurns(runs: number, first: () => Promise<number>, second: () => Promise<number>) {
  const [values, baselines]: [number[], number[]] = [[], []];
  for (let run = 0; run < runs; run++) {
    values.push(await first());
    baselines.push(await second());
  }
  return { unit: "ms", value: median(values), baselineValue: median(baselines) } as const;
}

async function* buildFigures(): AsyncGenerator<Figure> {
  const context = contextOf(5000);
  const check = (): Promise<number> => timed(() => context.project());
  await check();
  const first = await timeBuild(context, "installed");
  const again = await inTurns(7, () => timeBuild(context, "unchanged"), check);
  yield { ...again, measure: "First Build, 5,000 documents", value: first, baseline: "Check" };
  yield { ...again, measure: "Build with nothing changed, 5,000 documents", baseline: "Check", target: 2 };
}

/** A built project whose Log has this many rows, from a run each hour. */
async function loggedContext(rows: number): Promise<WorkspaceContext> {
  const context = contextOf(LOGGED_ESTATE);
  await timeBuild(context, "installed");
  const store = await openStore(context.folders.workspace);
  const objects = [...((await store.read(readObjects))?.values() ?? [])];
  const checks = objects.filter(({ kind }) => kind === "Assumption").slice(0, RUN);
  function recordsOf(run: number): TestRecord[] {
    const time = new Date(Date.UTC(2026, 0, 1) + run * HOUR_MILLISECONDS).toISOString();
    const common = {
      workflowId: newKey(),
      startedAt: time,
      completedAt: time,
      message: null,
      isNotRunHere: false,
      basis: { reads: {}, settings: "" },
    };
    return checks.map(({ id, generation }, n) => {
      return { ...common, id, generation, outcome: n % 9 ? "Succeeded" : "Failed", failureCount: n % 9 ? 0 : n + 1 };
    });
  }
  await store.transaction((database) => {
    for (let run = 0; run < rows / RUN; run++) recordTests(database, recordsOf(run));
  });
  store.close();
  const project = await context.project();
  return { ...context, project: () => Promise.resolve(project) };
}

async function* overviewFigures(): AsyncGenerator<Figure> {
  const [small, large] = [await loggedContext(1000), await loggedContext(1_000_000)];
  const tasks: Record<string, (workspace: Workspace) => Promise<unknown>> = {
    "The overview": (workspace) => workspace.health(),
    "An Assumption's history": (workspace) => workspace.history("Lakehouse/Domain1/Sales.Rule1"),
    "The Log's first page": (workspace) => workspace.catalogue({ table: "Log", filter: "", limit: 200 }),
  };
  for (const [name, task] of Object.entries(tasks)) {
    const times = await inTurns(
      21,
      () => timeOnce(large, task),
      () => timeOnce(small, task),
    );
    yield { ...times, measure: `${name}, a million Log rows`, baseline: "A thousand", target: 2 };
  }
}

/** What the window asks after each change to a file. */
async function* editFigures(): AsyncGenerator<Figure> {
  const context = contextOf(50_000);
  let project = await context.project();
  const baselineValue = await timed(() => context.project());
  const workspace = await openLocalWorkspace({ ...context, project: () => Promise.resolve(project) });
  await workspace.build(EVERYTHING, UNWATCHED);
  await workspace.health();
  const path = "Warehouse/Domain0/assumptions/Sales.Rule1.sql";
  const value = await medianOf(9, () => {
    project = project.update([{ kind: "text", path, text: `${project.documentAt(path)?.text}\n` }], []);
    return timed(() => workspace.health());
  });
  workspace.close();
  yield {
    measure: "The overview after an edit, 50,000 documents",
    unit: "ms",
    value,
    baseline: "Check",
    baselineValue,
  };
}

/** The local workspace's Build, and what is read from its catalogue. */
export async function* workspaceBenchmark(): AsyncGenerator<Figure> {
  yield* buildFigures();
  yield* overviewFigures();
  yield* editFigures();
}
