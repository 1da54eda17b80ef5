import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { EVERYTHING } from "../../../shared/workspace/model.ts";
import { editionCounted, projectInEditions, type State } from "../../support/editions.ts";
import { ASSUMPTIONS, assumptionText, writeFiles } from "../../support/project-on-disk.ts";
import { connectWindow, serveForTest } from "../../support/served-backend.ts";
import { startCommand } from "../../support/started-command.ts";
import { seeded } from "../../oracle/spark/random.ts";

const ROUNDS = Number(process.env["SELVEDGE_KILL_ROUNDS"] ?? 1);
const SEED = Number(process.env["SELVEDGE_KILL_SEED"] ?? 1);
/** Kills at a command's first write go on until one is seen to land before its last. */
const MOST_AIMED_KILLS = 20;
vi.setConfig({ testTimeout: ROUNDS * 180_000 });

type Step = "build" | "load" | "test";
type Project = Awaited<ReturnType<typeof projectInEditions>>;
type Started = ReturnType<typeof start>;

const STEPS = ["build", "load", "test"] as const;
/** Every Assumption of the project fails. */
const EXIT_CODES = { build: 0, load: 0, test: 1 };

function fractions(): () => number {
  const random = seeded(SEED);
  return () => random.below(1000) / 1000;
}

function start(project: Project, step: Step) {
  return startCommand(project, [step, "--json", ...(step === "test" ? ["--limit", "1"] : [])]);
}

/** Runs a step to its end, and gives its JSON. */
async function run(project: Project, step: Step) {
  const { stdout, stderr, status } = await start(project, step).ended;
  // A Test that starts ahead of a Build rightly warns of the new Assumption.
  const ending = { status, stderr: stderr.replace(/^warning: \S+Only\d+ has not been built.*\n/, "") };
  expect(ending, `${step}: ${stdout.slice(0, 2000)}`).toEqual({ status: EXIT_CODES[step], stderr: "" });
  return JSON.parse(stdout);
}

/** A project that has been built, loaded and tested, and how long each step took. */
async function settledProject() {
  const project = await projectInEditions();
  const milliseconds = { build: 0, load: 0, test: 0 };
  for (const step of STEPS) {
    const began = performance.now();
    await run(project, step);
    milliseconds[step] = performance.now() - began;
  }
  return { project, milliseconds };
}

/** Waits until the command holds the catalogue's write lock, or has committed something, or has ended. */
async function firstWrite({ catalogueFile }: Project, command: Started): Promise<void> {
  const database = new Sqlite(catalogueFile, { timeout: 0 });
  try {
    const version = () => database.pragma("data_version", { simple: true });
    for (const before = version(); command.isRunning() && version() === before; await setTimeout(1)) {
      database.exec("begin immediate; rollback");
    }
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError && error.code.startsWith("SQLITE_BUSY"))) throw error;
  } finally {
    database.close();
  }
}

/** Fails unless each part is as it was, or as the step would leave it. Gives the share of them that are new. */
function progressOf(step: Step, project: Project, before: State, after: State): number {
  const earlier = before.catalogue["_.Log"]!;
  expect(after.catalogue["_.Log"]!.slice(0, earlier.length)).toEqual(earlier);
  const progress = { build: shareBuilt, load: shareLoaded, test: shareTested }[step];
  return progress(project, before, after);
}

function shareBuilt({ latest }: Project, before: State, after: State): number {
  if (isDeepStrictEqual(after, before)) return 0;
  expect(after).toMatchObject({ built: latest.rules, loaded: before.loaded });
  expect(new Set(after.catalogue["_.TestStatus"]!.map((row) => row["Result"]))).toEqual(new Set(["Pending"]));
  return 1;
}

function shareLoaded({ latest, sizes }: Project, before: State, after: State): number {
  for (const table of ["_.Registry", "_.TestStatus"]) expect(after.catalogue[table]).toEqual(before.catalogue[table]);
  const switched = Object.keys(before.loaded).filter((id) => after.loaded[id] !== before.loaded[id]);
  expect(switched.map((id) => after.loaded[id])).toEqual(switched.map(() => latest.samples));
  const logged = loggedSince(before, after).map((row) => `${row["object_id"]} ${row["Result"]}`);
  expect(logged.toSorted()).toEqual(switched.map((id) => `${id} Succeeded`).toSorted());
  return switched.length / sizes.tables;
}

function shareTested({ sizes }: Project, before: State, after: State): number {
  for (const table of ["_.Registry", "loaded_table"]) expect(after.catalogue[table]).toEqual(before.catalogue[table]);
  const earlier = before.catalogue["_.TestStatus"]!;
  const recorded = after.catalogue["_.TestStatus"]!.filter((row, index) => !isDeepStrictEqual(row, earlier[index]));
  for (const row of recorded) expect(Object.values(after.loaded)).toContain(editionCounted(row["Failure count"]));
  expect(loggedSince(before, after)).toHaveLength(recorded.length);
  return recorded.length / sizes.rules;
}

function loggedSince(before: State, after: State) {
  return after.catalogue["_.Log"]!.slice(before.catalogue["_.Log"]!.length);
}

function giveWork(project: Project, step: Step): void {
  if (step === "build") project.editRules();
  if (step === "load") project.editSamples();
}

/** Whatever went before, the three steps bring everything up to date, and leave no table's old file behind. */
async function expectRecovery(project: Project): Promise<void> {
  for (const step of STEPS) await run(project, step);
  const { built, loaded, catalogue } = await project.state();
  const counted = catalogue["_.TestStatus"]!.map((row) => editionCounted(row["Failure count"]));
  expect(built).toBe(project.latest.rules);
  expect(new Set([...Object.values(loaded), ...counted])).toEqual(new Set([project.latest.samples]));
  expect(readdirSync(join(project.folder, "tables"))).toHaveLength(project.sizes.tables);
}

test("killed at any moment, a step leaves each part in its old state or its new one", async () => {
  const { project, milliseconds } = await settledProject();
  const random = fractions();

  /** Gives how far the step got. */
  async function kill(step: Step, moment: (command: Started) => Promise<unknown>): Promise<number> {
    giveWork(project, step);
    const before = await project.state();
    const command = start(project, step);
    await moment(command);
    command.signal("SIGKILL");
    const { status } = await command.ended;
    const progress = progressOf(step, project, before, await project.state());
    // One that ended by itself has done it all.
    expect(progress === 1 ? [null, EXIT_CODES[step]] : [null]).toContain(status);
    return progress;
  }

  for (const step of STEPS) {
    // Late rather than early, since a command spends most of its time starting.
    const atAnyTime = () => setTimeout(Math.sqrt(random()) * 1.1 * milliseconds[step]);
    const whileWriting = (most: number) => async (command: Started) => {
      await firstWrite(project, command);
      await setTimeout(random() ** 3 * most);
    };
    const anyTime: number[] = [];
    const writing: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      anyTime.push(await kill(step, atAnyTime));
      writing.push(await kill(step, whileWriting(milliseconds[step] / 8)));
    }
    const midWork = () => writing.filter((progress) => progress < 1).length;
    for (let tries = 0; midWork() === 0 && tries < MOST_AIMED_KILLS; tries++)
      writing.push(await kill(step, whileWriting(0)));
    expect(midWork(), `kills between the first write of ${step} and its last`).toBeGreaterThan(0);
    if (ROUNDS > 1)
      console.log(
        `${step}, share done. At any time: ${anyTime.map((share) => share.toFixed(1)).join(" ")}. While writing: ${writing.map((share) => share.toFixed(1)).join(" ")}`,
      );
  }
  await expectRecovery(project);
});

test("a first Build that is killed as its catalogue appears leaves nothing in the way of the next", async () => {
  const random = fractions();
  for (let round = 0; round < ROUNDS; round++) {
    const project = await projectInEditions();
    const command = start(project, "build");
    while (command.isRunning() && !existsSync(project.catalogueFile)) await setTimeout(1);
    await setTimeout(random() ** 2 * 100);
    command.signal("SIGKILL");
    await command.ended;
    await run(project, "build");
    expect(await project.state()).toMatchObject({ built: 1 });
  }
});

test("any two steps at once both end well, and a Test never reads half a table", async () => {
  const { project, milliseconds } = await settledProject();
  const random = fractions();
  const pairings = STEPS.flatMap((first, index) => STEPS.slice(index).map((second) => [first, second]));

  for (const steps of Array.from({ length: ROUNDS }, () => pairings).flat()) {
    for (const step of steps) giveWork(project, step);
    const before = await project.state();
    // The quicker one starts late, so that it works while the other does.
    const longest = Math.max(...steps.map((step) => milliseconds[step]));
    const outputs = await Promise.all(
      steps.map((step) => setTimeout(random() * (longest - milliseconds[step])).then(() => run(project, step))),
    );
    const after = await project.state();
    expect(after.built).toBe(project.latest.rules);
    expect(Object.values(after.loaded)).toEqual(Array(project.sizes.tables).fill(project.latest.samples));

    const results: { rowCount: number }[] = outputs.flatMap((output) => output.results ?? []);
    expect(results).toHaveLength(steps.filter((step) => step === "test").length * project.sizes.rules);
    for (const { rowCount } of results) {
      expect([...Object.values(before.loaded), project.latest.samples]).toContain(editionCounted(rowCount));
    }
    expect(loggedSince(before, after).filter((row) => row["Task type"] === "test")).toHaveLength(results.length);
  }
});

test("the window and the command line share the catalogue, which a Build that fails Check leaves alone", async () => {
  const project = await projectInEditions();
  const { server } = await serveForTest(project.home);
  const { backend } = await connectWindow(server.url);
  await backend.openProject(project.root);
  const outcomes = async () => new Set((await backend.describeHealth("local")).statuses.map(({ outcome }) => outcome));

  expect(existsSync(project.catalogueFile)).toBe(false);
  expect(await backend.build("window", "local", EVERYTHING, null)).toMatchObject({ ok: true });
  await run(project, "load");
  expect(await outcomes()).toEqual(new Set(["Pending"]));
  const [runs] = await Promise.all([backend.test("window", "local", EVERYTHING, 1), run(project, "test")]);
  expect(runs?.map(({ result }) => editionCounted(result.rowCount))).toEqual(Array(project.sizes.rules).fill(1));
  expect(await backend.listHistory("local", "Warehouse/Ops/Parcel.Rule0")).toHaveLength(2);

  const before = await project.state();
  project.editRules();
  writeFiles(project.root, { [`${ASSUMPTIONS}/Parcel.Misnamed.sql`]: assumptionText("Parcel.Another") });
  expect(await start(project, "build").ended).toMatchObject({ status: 1 });
  expect(await project.state()).toEqual(before);
});

test.skipIf(process.platform === "win32")("Ctrl+C ends a Load that is under way, and it changes nothing", async () => {
  const project = await projectInEditions();
  await run(project, "build");
  const before = await project.state();
  // While another writer holds the catalogue, the Load cannot end by itself.
  const writer = new Sqlite(project.catalogueFile).exec("begin immediate");
  onTestFinished(() => void writer.close());
  const command = start(project, "load");
  const tables = join(project.folder, "tables");
  await vi.waitUntil(() => existsSync(tables) && readdirSync(tables).length > 0, { timeout: 50_000 });
  command.signal("SIGINT");
  const { status, stdout, stderr } = await command.ended;
  expect([status, JSON.parse(stdout).error.code, stderr]).toEqual([2, "cancelled", ""]);
  expect(await project.state()).toEqual(before);
});
