import { existsSync, readdirSync, readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { createFabricAccess } from "../../../../electron/backend/fabric/fabric-access.ts";
import { setActive } from "../../../../electron/backend/pipelines/files/deactivated.ts";
import { openPipelines, type Pipelines } from "../../../../electron/backend/pipelines/pipelines.ts";
import { loadProject } from "../../../../electron/backend/project/load-project.ts";
import { UNWATCHED, type Work } from "../../../../electron/backend/work.ts";
import { openStore } from "../../../../electron/backend/workspaces/local/store.ts";
import { compileEditorText } from "../../../../shared/expectation/compile.ts";
import { parseExpectation } from "../../../../shared/expectation/expectation.ts";
import { withExpectation } from "../../../../shared/expectation/read.ts";
import { assumption, loadedWorkspace } from "../../../support/loaded-workspace.ts";
import { LANDING, OPS, sqlTable } from "../../../support/preview-project.ts";

const project = loadedWorkspace();
const { root, home, folders, write, install, remove } = project;
const remote = createFabricAccess(home);
const context = {
  root,
  folders,
  dataFolder: home,
  remote,
  project: () => loadProject(root),
  previewer: async () => project.previewer,
};

const [SOURCE, COPY, RULE, OTHER] = [`${OPS}/P.Source`, `${OPS}/P.Copy`, `${OPS}/P.Rule`, `${OPS}/P.Other`];
const RULE_PATH = `${OPS}/assumptions/P.Rule.sql`;
const SAMPLE = `selvedge/samples/${SOURCE}.csv`;
const [FINDS_TWO, FINDS_NONE] = ["select Id from P.Source where Id > 1 order by Id;", "select 1 as Id where 1 = 0;"];
const FILES = {
  [`${SOURCE}.sql`]: sqlTable("P.Source", { schema: { Id: "int" } }),
  [`${COPY}.sql`]: sqlTable("P.Copy", { sql: "select Id from P.Source where Id < 3;" }),
  [SAMPLE]: "Id\n1\n2\n3\n",
  ...assumption(OPS, "P.Rule", FINDS_TWO),
  ...assumption(OPS, "P.Other", FINDS_NONE),
};

let pipelines: Pipelines;
/** Stands for another process. */
let other: Pipelines;
beforeEach(async () => {
  [pipelines, other] = [await openPipelines(context), await openPipelines(context)];
  write(FILES);
});
afterEach(() => [pipelines, other].forEach((held) => held.close()));

const gate = (policy: string, id = RULE, timing = "after") => ({ assumption: id, timing, policy });

/** Loads the source, with these gates, and then exports it. */
const gated = (...gates: object[]) => ({
  steps: { first: { load: SOURCE, gates }, report: { export: { from: SOURCE, to: "out/rows.csv" } } },
  edges: [{ from: "first", to: "report", when: "rows > 2" }],
});

const save = (pipeline: object, name = "main") =>
  write({ [`selvedge/pipelines/${name}.yml`]: JSON.stringify(pipeline) });

function deploy(pipeline: object, name = "main") {
  save(pipeline, name);
  return pipelines.deploy("local", name);
}

async function ready(pipeline: object) {
  await project.build();
  return deploy(pipeline);
}

const run = async (name = "main") => other.show((await pipelines.run("local", name, UNWATCHED)).run);
const resume = async (id: string) => pipelines.show((await other.resume(id, UNWATCHED)).run);
const described = async () => (await pipelines.describe("local", "main"))!;
const gatesOf = async () => (await run()).steps[0]!.gates;
const activate = async (isActive: boolean) => setActive(root, await loadProject(root), RULE, isActive);

async function loadsLogged() {
  const store = await openStore(folders.workspace);
  const query = `select object_id from "_.Log" where "Result" = 'Succeeded' order by sequence`;
  return store.read((database) => database.prepare(query).pluck().all()).finally(() => store.close());
}

/** Work that is cancelled as it comes to a move. */
function cancelledAt(label: string): Work {
  const controller = new AbortController();
  return { signal: controller.signal, report: (progress) => progress.label.includes(label) && controller.abort() };
}

describe("deploying", () => {
  it("creates nothing by reading, and builds nothing by deploying", async () => {
    save(gated());
    expect([await pipelines.describe("local", "main"), await pipelines.listRuns("local", null)]).toEqual([null, []]);
    await pipelines.followRename(RULE, OTHER);
    await expect(pipelines.show("none")).rejects.toMatchObject({ code: "unknown-run" });
    await expect(run()).rejects.toMatchObject({ code: "not-deployed" });
    await expect(run("absent")).rejects.toMatchObject({ code: "unknown-pipeline" });
    expect(existsSync(folders.workspace)).toBe(false);

    await deploy(gated());
    expect((await project.workspace().health()).builtAt).toBeNull();
    await expect(run()).rejects.toMatchObject({ code: "not-built" });
    expect(await pipelines.listRuns("local", null)).toEqual([]);
  });

  it("refuses an unknown table and a broken Assumption, but not a stale attachment", async () => {
    await expect(deploy({ steps: { a: { load: `${OPS}/P.Absent` } } })).rejects.toThrow("P.Absent");
    write({ [RULE_PATH]: "no header" });
    await expect(deploy(gated(gate("warn")))).rejects.toThrow(`${RULE_PATH}:1:1`);
    remove(RULE_PATH);
    expect(await deploy(gated(gate("warn")))).toMatchObject({ version: 1, pins: [{ state: "deleted" }] });
  });

  it("keeps versions for each workspace", async () => {
    write({ "dev.yml": "workspace: Dev\n" });
    await deploy(gated());
    expect((await deploy(gated())).version).toBe(2);
    expect((await pipelines.deploy("dev.yml", "main")).version).toBe(1);
    await expect(pipelines.deploy("absent.yml", "main")).rejects.toMatchObject({ code: "unknown-workspace" });
  });

  it("runs the pin until the next deploy, whatever is saved or built", async () => {
    await ready(gated(gate("warn")));
    const edited = assumption(OPS, "P.Rule", FINDS_NONE);
    await install(edited);
    const differences = [{ path: RULE_PATH, pinned: FILES[RULE_PATH], current: edited[RULE_PATH] }];
    expect(await described()).toMatchObject({ isFileChanged: false, pins: [{ state: "behind", differences }] });
    expect(await gatesOf()).toMatchObject([{ outcome: "failed", rowCount: 2 }]);
    write({ [RULE_PATH]: "no header" });
    expect(await gatesOf()).toMatchObject([{ outcome: "failed", rowCount: 2 }]);
    write(edited);
    expect(await pipelines.deploy("local", "main")).toMatchObject({ version: 2, pins: [{ state: "current" }] });
    expect(await gatesOf()).toMatchObject([{ outcome: "passed" }]);
  });

  it("runs a pin that has never been built", async () => {
    await project.build();
    write(assumption(OPS, "P.New", FINDS_TWO));
    await deploy(gated(gate("warn", `${OPS}/P.New`)));
    expect(await gatesOf()).toMatchObject([{ outcome: "failed", rowCount: 2 }]);
  });

  it("pins the helpers that Python imports, and no others", async () => {
    const [limits, base] = [`${LANDING}/lib/limits.py`, `${LANDING}/lib/base.py`];
    write({
      [`${LANDING}/assumptions/P__Light.py`]: `"""\nAssumption ID: P.Light\nDescription: A rule.\n"""
from weaver import Assumption
from lib.limits import MOST

class P__Light(Assumption):
    def read(self):
        return self.spark.range(MOST)
`,
      [limits]: "from lib.base import MOST\n",
      [base]: "MOST = 0\n",
    });
    await deploy(gated(gate("warn", `${LANDING}/P.Light`)));
    write({ [base]: "MOST = 1\n", [limits]: "from lib.base import MOST\r\n", [`${LANDING}/lib/unused.py`]: "A = 1\n" });
    expect((await described()).pins[0]?.differences).toEqual([
      { path: base, pinned: "MOST = 0\n", current: "MOST = 1\n" },
    ]);
  });

  it("follows a rename into the deployed version and a paused run", async () => {
    await ready(gated(gate("pause", RULE, "before"), gate("warn")));
    const paused = await run();
    const renamed = `${OPS}/P.Renamed`;
    remove(RULE_PATH);
    write(assumption(OPS, "P.Renamed", FINDS_TWO));
    await pipelines.followRename(RULE, renamed);
    save(gated(gate("pause", renamed, "before"), gate("warn", renamed)));
    expect(await described()).toMatchObject({
      version: 1,
      isFileChanged: false,
      pins: [{ assumption: renamed, state: "current" }],
    });
    expect((await resume(paused.run)).steps[0]?.gates).toMatchObject([
      { assumption: renamed, outcome: "error", reason: expect.stringContaining("P.Source has not loaded") },
      { assumption: renamed, outcome: "failed", rowCount: 2 },
    ]);
  });
});

describe("a stale attachment", () => {
  it.each([
    ["this assertion no longer exists", async () => remove(RULE_PATH), async () => write(FILES)],
    ["deactivated", () => activate(false), () => activate(true)],
  ])("warns %j until it is cleared, and moves no other pin", async (reason, retire, restore) => {
    await ready(gated(gate("error"), gate("warn", OTHER)));
    await retire();
    write(assumption(OPS, "P.Other", FINDS_TWO));
    const warned = await run();
    expect(warned).toMatchObject({ status: "succeeded", version: 1, warningCount: 1 });
    expect(warned.steps[0]?.gates).toMatchObject([{ outcome: "not checked", reason }, { outcome: "passed" }]);

    write({ "selvedge/pipelines/main.yml": "steps: [" });
    expect(await gatesOf()).toHaveLength(2);
    save(gated(gate("warn", OTHER)));
    expect(await described()).toMatchObject({ version: 1, isFileChanged: false, pins: [{ state: "behind" }] });
    expect(await gatesOf()).toMatchObject([{ assumption: OTHER, outcome: "passed" }]);
    await restore();
    expect(await gatesOf()).toHaveLength(1);
  });

  it("is not the same as a live one, which stays until the next deploy", async () => {
    await ready(gated(gate("error")));
    save(gated());
    expect((await described()).isFileChanged).toBe(true);
    expect(await run()).toMatchObject({ status: "failed", steps: [{ status: "failed" }, { rowCount: null }] });
  });
});

describe("a run", () => {
  it("pauses with the rows found, and resumes once without loading again", async () => {
    await ready(gated(gate("pause")));
    const paused = await run();
    expect(paused).toMatchObject({ status: "paused", endedAt: null });
    expect(paused.steps[0]).toMatchObject({ status: "paused", rowCount: 3, gates: [{ rows: [["2"], ["3"]] }] });

    const attempts = await Promise.allSettled([pipelines, other].map((each) => each.resume(paused.run, UNWATCHED)));
    expect(attempts.flatMap((one) => (one.status === "rejected" ? [one.reason] : []))).toMatchObject([
      { code: "run-not-paused" },
    ]);
    expect(await other.show(paused.run)).toMatchObject({
      status: "succeeded",
      endedAt: expect.any(String),
      resumes: [{ by: userInfo().username }],
      steps: [{ status: "succeeded" }, { status: "succeeded", rowCount: 3 }],
    });
    expect(readFileSync(join(root, "out/rows.csv"), "utf8")).toMatch(/^\uFEFFId.*\r\n1.*\r\n2.*\r\n3.*\r\n$/);
    expect(await loadsLogged()).toEqual([SOURCE]);
    expect((await project.statuses())["P.Rule"]).toMatchObject({ outcome: "Pending" });
    expect(readdirSync(join(folders.workspace, "runs"))).toEqual([]);
  });

  it("can be abandoned only while it is held", async () => {
    await ready(gated(gate("pause")));
    const [first, second] = [await run(), await run()];
    await other.abandon(first.run);
    expect(await pipelines.listRuns("local", "main")).toMatchObject([
      { run: second.run, status: "paused" },
      { run: first.run, status: "abandoned" },
    ]);
    await expect(resume(first.run)).rejects.toMatchObject({ code: "run-not-paused" });
    await expect(other.abandon(first.run)).rejects.toMatchObject({ code: "run-not-paused" });
  });

  it("loads afresh each time, and keeps 1,000 of a gate's rows", async () => {
    await ready(gated(gate("warn")));
    await run();
    write({ [SAMPLE]: `Id\n${Array.from({ length: 1200 }, (_, at) => at + 2).join("\n")}\n` });
    const [found] = await gatesOf();
    expect([found?.rowCount, found?.rows.length]).toEqual([1200, 1000]);
  });

  it("judges by the expectation, and lets one that is not set stop nothing", async () => {
    const expecting = (name: string, sql: string, expectation: string) =>
      Object.entries(assumption(OPS, name, sql)).map(([path, text]) => [
        path,
        compileEditorText(withExpectation(text, parseExpectation(expectation)), "tsql", null),
      ]);
    write(Object.fromEntries(expecting("P.Rule", FINDS_TWO, "rows:2..")));
    write(Object.fromEntries(expecting("P.Other", "select Id from P.Copy;", "unset")));
    await ready(gated(gate("error"), gate("error", OTHER)));
    const ended = await run();
    expect(ended).toMatchObject({ status: "succeeded", warningCount: 1 });
    expect(ended.steps[0]?.gates).toMatchObject([
      { outcome: "passed", rowCount: 2, reason: expect.stringContaining("at least 2") },
      { outcome: "error" },
    ]);
  });

  it("fails a step whose table is not installed or not loaded, and leaves an earlier export whole", async () => {
    await project.build();
    write({ [`${OPS}/P.New.sql`]: sqlTable("P.New", { sql: "select 1 as Id;" }), "out/rows.csv": "old" });
    const steps = { a: { load: `${OPS}/P.New` }, b: { export: { from: COPY, to: "out/rows.csv" } }, c: { load: COPY } };
    await deploy({ steps, edges: [{ from: "a", to: "b", when: "failed" }] });
    expect((await run()).steps).toMatchObject([
      { status: "failed", message: expect.stringContaining("selvedge build") },
      { status: "failed", message: expect.stringContaining("P.Copy has not loaded") },
      { status: "failed", message: expect.stringContaining("P.Source has not loaded") },
    ]);
    expect([readdirSync(join(root, "out")), readFileSync(join(root, "out/rows.csv"), "utf8")]).toEqual([
      ["rows.csv"],
      "old",
    ]);
  });

  it("is left interrupted by a cancel, with its load done", async () => {
    await ready(gated(gate("warn")));
    await expect(pipelines.run("local", "main", cancelledAt("checking"))).rejects.toThrow("aborted");
    const [stopped] = await other.listRuns("local", "main");
    expect(stopped?.status).toBe("interrupted");
    expect(await resume(stopped!.run)).toMatchObject({ status: "succeeded", warningCount: 1 });
    expect(await loadsLogged()).toEqual([SOURCE]);
  });

  it("removes the half of an export that an interruption left", async () => {
    await ready(gated());
    await expect(pipelines.run("local", "main", cancelledAt("exporting"))).rejects.toThrow("aborted");
    expect(existsSync(join(root, "out"))).toBe(false);
    write({ "out/.selvedge-0123456789ab.swp": "Id\n1", "out/notes.swp": "Theirs" });
    const [stopped] = await other.listRuns("local", "main");
    await resume(stopped!.run);
    expect(readdirSync(join(root, "out")).toSorted()).toEqual(["notes.swp", "rows.csv"]);
  });

  it("does not load an interrupted item's finished tables again", async () => {
    await ready({ steps: { all: { load: OPS } } });
    await expect(pipelines.run("local", "main", cancelledAt("Loading P.Copy"))).rejects.toThrow("aborted");
    expect(await loadsLogged()).toEqual([SOURCE]);
    const [stopped] = await other.listRuns("local", "main");
    expect((await resume(stopped!.run)).steps).toMatchObject([{ status: "succeeded", rowCount: 5 }]);
    expect(await loadsLogged()).toEqual([SOURCE, COPY]);
  });

  it("keeps others from its tables while it runs, and from no more than those", async () => {
    await ready(gated());
    await deploy({ steps: { all: { load: OPS } } }, "item");
    await deploy({ steps: { copy: { load: COPY } } }, "apart");
    const [reached, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const previewer = {
      ...project.previewer,
      async startRun(...given: Parameters<typeof project.previewer.startRun>) {
        const started = await project.previewer.startRun(...given);
        const query: typeof started.engine.query = async (...asked) => {
          reached.resolve();
          await released.promise;
          return started.engine.query(...asked);
        };
        return { ...started, engine: { ...started.engine, query } };
      },
    };
    const slow = await openPipelines({ ...context, previewer: async () => previewer });
    const going = slow.run("local", "main", UNWATCHED).finally(() => slow.close());
    await reached.promise;

    const [held] = await other.listRuns("local", null);
    expect(held?.status).toBe("running");
    const claimed = { code: "table-claimed", message: expect.stringContaining(`loads ${SOURCE} too`) };
    for (const name of ["main", "item"]) await expect(run(name)).rejects.toMatchObject(claimed);
    await expect(resume(held!.run)).rejects.toThrow("still running");
    await expect(run("apart")).resolves.toMatchObject({ pipeline: "apart" });
    released.resolve();
    expect((await going).status).toBe("succeeded");
    expect((await run("item")).status).toBe("succeeded");
    expect(await other.listRuns("local", null)).toHaveLength(3);
  });
});
