import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { foldersOf } from "../../../electron/backend/data-folder.ts";
import { openPipelines } from "../../../electron/backend/pipelines/pipelines.ts";
import { openWorkspace } from "../../../electron/backend/workspaces/workspaces.ts";
import type { PipelineRun } from "../../../shared/pipeline/run.ts";
import { seeded } from "../../oracle/spark/random.ts";
import { contextOf } from "../../support/fabric/weaver-workspace.ts";
import { ASSUMPTIONS, assumptionText, projectOnDisk, scratchFolder, tableText } from "../../support/project-on-disk.ts";
import { startCommand } from "../../support/started-command.ts";

const ROUNDS = Number(process.env["SELVEDGE_KILL_ROUNDS"] ?? 1);
const SEED = Number(process.env["SELVEDGE_KILL_SEED"] ?? 1);
vi.setConfig({ testTimeout: ROUNDS * 180_000 });

const OPS = "Warehouse/Ops";
const LEGS = Array.from({ length: 8 }, (_, index) => `Leg${index}`);
const PAUSING_LEG = 3;
const EXPORT = "out/all.csv";
const EXPORTED_ROWS = 200_000;
/** Kills go on until one is seen to land where it was aimed. */
const MOST_AIMED_KILLS = 20;

const gate = (name: string, timing: string, policy: string) => ({
  assumption: `${OPS}/Parcel.${name}`,
  timing,
  policy,
});
const rows = (count: number) => `Id,Town\n${Array.from({ length: count }, (_, id) => `${id},Leeds\n`).join("")}`;

/** JSON is YAML too. */
function chain(steps: readonly (readonly [name: string, step: object])[]): string {
  const edges = steps.slice(1).map(([to], index) => ({ from: steps[index]![0], to }));
  return JSON.stringify({ steps: Object.fromEntries(steps), edges });
}

const PIPELINES = {
  long: chain(
    LEGS.map((leg, index) => {
      const gates = [
        gate("Holds", "before", "error"),
        gate("Fails", "after", index === PAUSING_LEG ? "pause" : "warn"),
      ];
      return [leg, { load: `${OPS}/Parcel.${leg}`, gates }];
    }),
  ),
  report: chain([
    ["fill", { load: `${OPS}/Parcel.Parcel` }],
    ["write", { export: { from: `${OPS}/Parcel.Parcel`, to: EXPORT } }],
  ]),
  endless: chain([
    ["fill", { load: `${OPS}/Parcel.Parcel`, gates: [gate("Endless", "after", "warn")] }],
    ["later", { load: `${OPS}/Parcel.Leg0` }],
  ]),
  rival: chain([["first", { load: `${OPS}/Parcel.Leg0` }]]),
};

const QUERIES = {
  Holds: "select 1 as [One] where 1 = 0;",
  Fails: "select 1 as [One];",
  Endless: `select a.[Id] from [Parcel].[Parcel] a cross join [Parcel].[Parcel] b cross join [Parcel].[Parcel] c
    where a.[Id] + b.[Id] + c.[Id] = -1;`,
};

/** A built project with its pipelines deployed. The test reads its records in its own process, as a window would. */
async function deployedProject() {
  const root = projectOnDisk(
    Object.fromEntries([
      ["selvedge/samples/Warehouse/Ops/Parcel.Parcel.csv", rows(EXPORTED_ROWS)],
      ...LEGS.map((leg) => [`${OPS}/Parcel.${leg}.sql`, tableText(`Parcel.${leg}`)]),
      ...Object.entries(PIPELINES).map(([name, text]) => [`selvedge/pipelines/${name}.yml`, text]),
      ...Object.entries(QUERIES).map(([name, query]) => [
        `${ASSUMPTIONS}/Parcel.${name}.sql`,
        assumptionText(`Parcel.${name}`, query),
      ]),
    ]),
  );
  const home = scratchFolder();
  expect(await startCommand({ root, home }, ["build"]).ended).toMatchObject({ status: 0 });
  const context = contextOf(root, { dataFolder: home, folders: foldersOf(home, root) });
  const [pipelines, workspace] = [await openPipelines(context), await openWorkspace("local", context)];
  onTestFinished(() => [pipelines, workspace].forEach((open) => open.close()));
  for (const name of Object.keys(PIPELINES)) await pipelines.deploy("local", name);

  return {
    root,
    start: (...words: string[]) => startCommand({ root, home }, ["pipeline", ...words, "--json"]),
    /** Oldest first. */
    async runs(name: string): Promise<PipelineRun[]> {
      const listed = await pipelines.listRuns("local", name);
      return Promise.all(listed.toReversed().map(async ({ run }) => pipelines.show(run)));
    },
    /** The Table of each load in the Log. */
    async loads(): Promise<string[]> {
      const log = await workspace.catalogue({ table: "Log", filter: "", limit: null });
      const at = (column: string) => log.columns.findIndex(({ name }) => name === column);
      const loads = log.rows.filter((row) => row[at("Task type")] === "load");
      return loads.map((row) => String(row[at("Object name")])).toSorted();
    },
  };
}

type Started = ReturnType<typeof startCommand>;

async function until(command: Started, isTime: () => Promise<boolean> | boolean): Promise<void> {
  while (command.isRunning() && !(await isTime())) await setTimeout(1);
}

async function kill(command: Started): Promise<void> {
  command.signal("SIGKILL");
  await command.ended;
}

async function endOf(command: Started) {
  const { status, stdout } = await command.ended;
  return { status, json: JSON.parse(stdout) };
}

/** How many loads and gates have been recorded. */
function movesOf(run: PipelineRun | undefined): number {
  return (run?.steps ?? []).reduce((sum, step) => sum + step.gates.length + (step.rowCount === null ? 0 : 1), 0);
}

function loadedIn(runs: readonly PipelineRun[]): string[] {
  return runs.flatMap(({ steps }) => steps.flatMap(({ name, rowCount }) => (rowCount === null ? [] : name))).toSorted();
}

test("killed at any moment, a run opens interrupted or paused, and its resumes repeat no step", async () => {
  const project = await deployedProject();
  const random = seeded(SEED);
  const landings: string[] = [];

  for (let round = 0; round < ROUNDS || (landings.length < 2 && round < MOST_AIMED_KILLS); round++) {
    const current = async () => (await project.runs("long"))[round];
    for (let run = await current(); run?.status !== "succeeded";) {
      const command = run ? project.start("resume", run.run) : project.start("run", "long");
      const aim = movesOf(run) + 1 + random.below(10);
      await until(command, async () => movesOf(await current()) >= aim);
      await setTimeout(random.below(15));
      await kill(command);

      const runs = await project.runs("long");
      expect(movesOf(runs[round]), `after ${(await command.ended).stdout}`).toBeGreaterThan(movesOf(run));
      run = runs[round]!;
      expect(["interrupted", "paused", "succeeded"]).toContain(run.status);
      expect(await project.loads()).toEqual(loadedIn(runs));
      if (run.status === "interrupted") landings.push(`${round}:${movesOf(run)}`);
    }
    const { steps } = (await current())!;
    expect(steps.map(({ status, gates }) => [status, ...gates.map(({ outcome }) => outcome)])).toEqual(
      LEGS.map(() => ["succeeded", "passed", "failed"]),
    );
  }
  expect(landings.length, "kills in the middle of a run").toBeGreaterThanOrEqual(2);
  if (ROUNDS > 1) console.log(`Interrupted at round:move ${landings.join(" ")}`);
});

test("of two resumes of a paused run at once, one goes ahead", async () => {
  const project = await deployedProject();
  const { status, json } = await endOf(project.start("run", "long"));
  expect(status).toBe(3);
  const ends = await Promise.all([1, 2].map(() => endOf(project.start("resume", json.run))));
  expect(new Set(ends.map((end) => end.status))).toEqual(new Set([0, 2]));
  expect(await project.loads()).toEqual(LEGS.toSorted());
  expect((await project.runs("long"))[0]?.resumes).toHaveLength(1);
});

test.skipIf(process.platform === "win32")(
  "a run keeps others from its tables, until Ctrl+C interrupts it",
  async () => {
    const project = await deployedProject();
    const endless = project.start("run", "endless");
    await until(endless, async () => movesOf((await project.runs("endless"))[0]) > 0);
    expect(await endOf(project.start("run", "rival"))).toMatchObject({
      status: 2,
      json: { error: { code: "table-claimed" } },
    });

    endless.signal("SIGINT");
    const steps = [{ rowCount: EXPORTED_ROWS, gates: [] }, { status: "pending" }];
    expect(await endOf(endless)).toMatchObject({ status: 2, json: { status: "interrupted", steps } });
    expect(await project.loads()).toEqual(["Parcel"]);
  },
);

test("killed as it is written, an export is whole or absent, and the resume leaves nothing beside it", async () => {
  const project = await deployedProject();
  const [folder, file] = [join(project.root, "out"), join(project.root, EXPORT)];
  const rowsExported = () => (existsSync(file) ? readFileSync(file, "utf8").trim().split("\n").length - 1 : null);
  let run: PipelineRun | undefined;
  for (let tries = 0; run?.status !== "interrupted" && tries < MOST_AIMED_KILLS; tries++) {
    rmSync(folder, { recursive: true, force: true });
    const command = project.start("run", "report");
    await until(command, () => existsSync(folder) && readdirSync(folder).length > 0);
    await kill(command);
    expect([null, EXPORTED_ROWS]).toContain(rowsExported());
    run = (await project.runs("report")).at(-1);
  }
  const loads = await project.loads();
  expect(await endOf(project.start("resume", run!.run))).toMatchObject({ status: 0 });
  expect([rowsExported(), await project.loads()]).toEqual([EXPORTED_ROWS, loads]);
  expect(readdirSync(folder)).toEqual(["all.csv"]);
});
