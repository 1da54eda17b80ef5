import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { foldersOf } from "../../electron/backend/data-folder.ts";
import { createFabricAccess } from "../../electron/backend/fabric/fabric-access.ts";
import { openPipelines } from "../../electron/backend/pipelines/pipelines.ts";
import { GATE_ROWS } from "../../electron/backend/pipelines/sites/site.ts";
import { loadProject } from "../../electron/backend/project/load-project.ts";
import { UNWATCHED } from "../../electron/backend/work.ts";
import { openLocalWorkspace } from "../../electron/backend/workspaces/local/local-workspace.ts";
import { pipelinePath } from "../../shared/pipeline/model.ts";
import { EVERYTHING, LOCAL_WORKSPACE } from "../../shared/workspace/model.ts";
import { median, scratchFolder, timed, type Benchmark } from "./measure.ts";
import { addTable, ITEMS, plainDuckDb, previewerOf } from "./preview-project.ts";

const STEPS = 200;
const ROWS = 1000;
const RUNS = 3;
const NAME = "chain";

/** A run of a chain of steps with a gate each, beside one Load of the same Tables and one Test of the same Assumptions. */
export const pipelineBenchmark: Benchmark = async function* () {
  const root = join(scratchFolder(), "project");
  await writeProject(root);
  const [project, previewer, folders] = [await loadProject(root), previewerOf(root), foldersOf(dirname(root), root)];
  const context = {
    root,
    folders,
    dataFolder: folders.home,
    remote: createFabricAccess(folders.home),
    project: async () => project,
    previewer: async () => previewer,
  };
  const [workspace, pipelines] = [await openLocalWorkspace(context), await openPipelines(context)];

  async function runPipeline(): Promise<void> {
    const { status, warningCount } = await pipelines.run(LOCAL_WORKSPACE, NAME, UNWATCHED);
    if (status !== "succeeded" || warningCount > 0)
      throw new Error(`The run ${status}, with ${warningCount} warnings.`);
  }

  async function loadAndTest(): Promise<void> {
    const { ok } = await workspace.load(EVERYTHING, { onlyStale: false }, UNWATCHED);
    const runs = await workspace.test(EVERYTHING, { limit: GATE_ROWS }, UNWATCHED);
    const passed = runs.filter(({ result }) => result.verdict === "passed");
    if (!ok || passed.length !== STEPS) throw new Error("The baseline did not load and pass everything.");
  }

  const [runs, baselines]: [number[], number[]] = [[], []];
  try {
    await workspace.build(EVERYTHING, UNWATCHED);
    await pipelines.deploy(LOCAL_WORKSPACE, NAME);
    // Starts the engine and converts the samples, for both.
    await loadAndTest();
    for (let run = 0; run < RUNS; run++) {
      runs.push(await timed(runPipeline));
      baselines.push(await timed(loadAndTest));
    }
  } finally {
    for (const held of [pipelines, workspace, previewer]) held.close();
  }
  yield {
    measure: `A run of ${STEPS} steps with a gate each, on tables of ${ROWS.toLocaleString("en-GB")} rows`,
    unit: "ms",
    value: median(runs),
    baseline: "One Load of its Tables, and one Test of its Assumptions",
    baselineValue: median(baselines),
    target: 1.5,
  };
};

async function writeProject(root: string): Promise<void> {
  const duckDb = await plainDuckDb();
  const schema = { Id: "int", Weight: "decimal(9,2)" };
  const [steps, edges]: [string[], string[]] = [[], []];
  for (let n = 0; n < STEPS; n++) {
    const [table, rule] = [`Parcel.Table${n}`, `Parcel.Rule${n}`];
    const rows = `select (i + ${n})::int as Id, (i % 500 / 10)::decimal(9, 2) as Weight from range(${ROWS}) t(i)`;
    await addTable(root, duckDb, { dialect: "tsql", name: table, schema, rows });
    const text = `/*\nAssumption ID: ${rule}\nDescription: A rule.\n*/\nselect Id from ${table} where Weight < 0;\n`;
    write(join(root, ITEMS.tsql, "assumptions", `${rule}.sql`), text);
    const gate = `{ assumption: ${ITEMS.tsql}/${rule}, timing: after, policy: pause }`;
    steps.push(`  step${n}: { load: ${ITEMS.tsql}/${table}, gates: [${gate}] }`);
    if (n > 0) edges.push(`  - { from: step${n - 1}, to: step${n}, when: rows > 0 }`);
  }
  duckDb.closeSync();
  write(join(root, pipelinePath(NAME)), ["steps:", ...steps, "edges:", ...edges, ""].join("\n"));
}

function write(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}
