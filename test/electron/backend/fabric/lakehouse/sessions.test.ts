import { randomBytes } from "node:crypto";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import type { Answer, Job } from "../../../../../electron/backend/fabric/lakehouse/protocol.ts";
import { answering, type Output } from "../../../../support/fabric/livy-double.ts";
import {
  CONFIG,
  openLivyWorkspace,
  pythonCheck,
  sqlCheck,
  type LivyWorkspace,
} from "../../../../support/fabric/livy-workspace.ts";
import { fabricError } from "../../../../support/fabric/rest-double.ts";

const CHECK = sqlCheck("select * from Parcel.Parcel;");
const [SESSIONS, SESSION, STATEMENTS, STATEMENT] = [/sessions$/, /sessions\/[^/]+$/, /statements$/, /statements\/\d+$/];
const PASSED = { verdict: "passed" };

let fabric: LivyWorkspace;
let jobs: Job[];

function rowsOf(rows: string[][]): Answer {
  return {
    kind: "rows",
    columns: [{ name: "a", type: "string" }],
    rows,
    rowCount: rows.length,
    output: "",
    isAnsi: false,
  };
}

const passing = () => answering((job) => (jobs.push(job), rowsOf([])));
const never = (): Promise<Output> => new Promise(() => {});
const calls = (method: string, path: RegExp) =>
  fabric.rest.requests.filter((request) => request.method === method && path.test(request.path)).length;
const gone = () => fabric.livy.sessions.map(({ isGone }) => isGone);
const until = (condition: () => boolean) => vi.waitUntil(condition, { timeout: 30_000, interval: 5 });

/** Starts a check that stays running, and waits until it is being polled. */
async function startEndless() {
  fabric.livy.interpret = never;
  const stop = new AbortController();
  const ending = fabric.judge(CHECK, {}, { signal: stop.signal }).catch((error: unknown) => error);
  await until(() => calls("GET", STATEMENT) > 0);
  fabric.livy.interpret = passing();
  const session = fabric.livy.sessions[0]!;
  return { stop, ending, session, statement: session.statements[0]! };
}

beforeEach(async () => {
  jobs = [];
  fabric = await openLivyWorkspace(passing());
});
afterEach(() => fabric.close());

describe("a session", () => {
  test("starts once, in the Environment, with progress, and is deleted on closing", async () => {
    const labels: string[] = [];
    await Promise.all([fabric.judge(CHECK, {}, { report: ({ label }) => labels.push(label) }), fabric.read("S.T")]);
    await fabric.judge(CHECK);
    const conf = { "spark.fabric.environmentDetails": `{"id":"${fabric.environment.id}"}` };
    expect(fabric.livy.sessions).toMatchObject([{ conf, lakehouseId: fabric.lakehouse.id, isGone: false }]);
    expect(labels).toContain("Running on Fabric");
    await fabric.engine.close();
    expect([gone(), jobs.length]).toEqual([[true], 3]);
    await expect(fabric.judge(CHECK)).rejects.toThrow("was closed");
  });

  test("serves every Lakehouse of its workspace, and one Environment", async () => {
    const first = fabric.rest.addItem(CONFIG.workspace, "Lakehouse", "Archive");
    const shared = fabric.rest.addItem("Platform", "Environment", "Weaver");
    const targets = { ...CONFIG.targets, "Lakehouse/Old": "Archive" };
    for (const environment of ["Platform/Weaver", null, null]) {
      await fabric.judge(CHECK, {}, { config: { ...CONFIG, targets, environment } });
    }
    expect(fabric.livy.sessions.map(({ lakehouseId, conf }) => [lakehouseId, Object.values(conf)])).toEqual([
      [first.id, [`{"id":"${shared.id}"}`]],
      [first.id, []],
    ]);
    expect(jobs[0]?.statements[0]?.sql).toBe("select * from `Parcels Dev`.`Landing_Dev`.`Parcel`.`Parcel`");
  });

  test("is not shared by configs that attach different Lakehouses, where a bare name is looked for", async () => {
    const live = fabric.rest.addItem(CONFIG.workspace, "Lakehouse", "Landing_Live");
    await fabric.judge(CHECK);
    await fabric.judge(CHECK, {}, { config: { ...CONFIG, targets: { "Lakehouse/Landing": "Landing_Live" } } });
    expect(fabric.livy.sessions.map(({ lakehouseId }) => lakehouseId)).toEqual([fabric.lakehouse.id, live.id]);
    await fabric.engine.close();
    expect(gone()).toEqual([true, true]);
  });

  test("waits through every state of a start", async () => {
    const labels: string[] = [];
    fabric.livy.startStates = [
      {},
      ...["queued", "libraryPackaging", "acquiringSession", "unknown"].map((state) => ({
        fabricSessionStateInfo: { state },
      })),
      ...["not_submitted", "submitting", "not_started", "recovering"].map((state) => ({ state })),
      { state: null, livyInfo: { currentState: "starting" } },
      { state: "idle" },
    ];
    expect(await fabric.judge(CHECK, {}, { report: ({ label }) => labels.push(label) })).toMatchObject(PASSED);
    expect(labels).toContain("Starting a Spark session on Fabric: waiting for capacity");
  });

  test.each([
    [{ fabricSessionStateInfo: { state: "error", errorMessage: "No pool." } }, "No pool."],
    [{ state: "starting", fabricSessionStateInfo: { state: "cancelled" } }, "its state is cancelled"],
    [{ state: "Dead", errorInfo: [{ message: "A library failed." }] }, "A library failed."],
    [{ livyInfo: { currentState: "killed" } }, "its state is killed"],
    [{ state: "starting" }, "within 10 minutes"],
  ])("that stays at %j is explained and deleted", async (state, reason) => {
    fabric.livy.startStates = [state];
    await expect(fabric.judge(CHECK)).rejects.toThrow(reason);
    expect([gone(), jobs]).toEqual([[true], []]);
  });

  test.each([
    [430, "TooManyRequestsForCapacity", "fabric-spark-busy"],
    [404, "CapacityNotActive", "fabric-paused"],
    [500, "InternalError", "fabric-failed"],
  ])("that is refused with %i is asked for once", async (status, errorCode, code) => {
    fabric.rest.fail({ method: "POST", path: SESSIONS, reply: fabricError(status, errorCode) });
    await expect(fabric.judge(CHECK)).rejects.toMatchObject({ code });
    expect(calls("POST", SESSIONS)).toBe(1);
    expect(await fabric.judge(CHECK)).toMatchObject(PASSED);
  });

  test("that is forbidden names what Livy needs", async () => {
    fabric.rest.fail({ method: "POST", path: SESSIONS, reply: fabricError(403, "Forbidden") });
    await expect(fabric.judge(CHECK)).rejects.toThrow("Livy API setting");
  });

  test("without Weaver is replaced, so that a newly published Environment takes effect", async () => {
    fabric.livy.interpret = answering(() => ({ kind: "no-weaver", message: "None.", output: "", isAnsi: false }));
    for (const _ of [1, 2]) await fabric.judge(pythonCheck("", "def read(self): ..."));
    expect(fabric.livy.sessions.map(({ statements }) => statements.length)).toEqual([1, 1]);
  });

  test("is found again when the answer to its request is lost", async () => {
    fabric.rest.fail({ method: "POST", path: SESSIONS, hasArrived: true, reply: "drop" });
    expect(await fabric.judge(CHECK)).toMatchObject(PASSED);
    expect(calls("POST", SESSIONS)).toBe(1);
  });

  test.each(["cancel", "close"])("is deleted by a %s while it starts", async (ending) => {
    fabric.livy.startStates = [{ state: "starting" }];
    const stop = new AbortController();
    const report = () => {
      if (fabric.livy.sessions.length > 0) void (ending === "cancel" ? stop.abort() : fabric.engine.close());
    };
    await expect(fabric.judge(CHECK, {}, { signal: stop.signal, report })).rejects.toThrow(/aborted|closed/);
    await until(() => gone()[0] === true);
    expect(jobs).toEqual([]);
  });

  test("is deleted when the cancel comes before Fabric has named it", async () => {
    const stop = new AbortController();
    fabric.rest.route("POST", SESSIONS, () => (stop.abort(), { status: 202, body: { id: "late" } }));
    await expect(fabric.judge(CHECK, {}, { signal: stop.signal })).rejects.toThrow("aborted");
    await fabric.engine.close();
    expect(calls("DELETE", /sessions\/late$/)).toBe(1);
  });

  test.each([{ isGone: true }, { states: [{ state: "dead" }] }, { states: [{ state: "idle" }, { state: "killed" }] }])(
    "is replaced where it ended before the statement: %j",
    async (end) => {
      await fabric.judge(CHECK);
      Object.assign(fabric.livy.sessions[0]!, end);
      expect(await fabric.judge(CHECK)).toMatchObject(PASSED);
      expect([gone(), jobs.length]).toEqual([[true, false], 2]);
    },
  );

  test.each([{ isGone: true }, { states: [{ state: "dead" }] }])(
    "that ends under a statement does not run it again: %j",
    async (end) => {
      const { ending, session } = await startEndless();
      Object.assign(session, end);
      expect(await ending).toMatchObject({
        code: "spark-session-ended",
        message: expect.stringContaining("may have run"),
      });
      expect(calls("POST", STATEMENTS)).toBe(1);
      expect(await fabric.judge(CHECK)).toMatchObject(PASSED);
    },
  );

  test("that could not be deleted is tried again on closing, which never fails", async () => {
    fabric.livy.startStates = [{ state: "error" }];
    fabric.rest.fail({ method: "DELETE", times: 2, reply: fabricError(403, "Forbidden") });
    await expect(fabric.judge(CHECK)).rejects.toThrow("did not start");
    await fabric.engine.close();
    expect(calls("DELETE", SESSION)).toBe(2);
  });
});

describe("a statement", () => {
  test.each([
    ["a passing 404 for it", "GET", STATEMENT, fabricError(404, "NotFound")],
    ["a passing 404 for its session", "GET", SESSION, fabricError(404, "NotFound")],
    ["throttled polls", "GET", STATEMENT, fabricError(429, "RequestBlocked", "Slow down.", { "retry-after": "2" })],
    ["a throttled request", "POST", STATEMENTS, fabricError(429, "RequestBlocked", "Slow.", { "retry-after": "2" })],
  ])("runs once through %s", async (_, method, path, reply) => {
    fabric.rest.fail({ method, path, reply, times: 2 });
    expect(await fabric.judge(CHECK)).toMatchObject(PASSED);
    expect([gone(), jobs.length]).toEqual([[false], 1]);
  });

  test("outlives its token", async () => {
    fabric.livy.interpret = answering(() => (fabric.rest.expireTokens(), rowsOf([])));
    expect(await fabric.judge(CHECK)).toMatchObject(PASSED);
    expect(fabric.rest.tokens).toHaveLength(2);
  });

  test.each(["drop", fabricError(502, "BadGateway")] as const)("is not sent again after %j", async (reply) => {
    fabric.rest.fail({ method: "POST", path: STATEMENTS, hasArrived: true, reply });
    await expect(fabric.judge(CHECK)).rejects.toThrow("may have run");
    expect([gone(), jobs.length]).toEqual([[true], 1]);
  });

  test.each([
    ["available", { status: "error", ename: "MemoryError", evalue: "No room." }, "MemoryError: No room."],
    ["Error", null, "it gave no reason"],
    ["available", null, "it gave no reason"],
    ["cancelled", null, "cancelled there"],
  ])("that ends as %s with %j is no result, and the session lives on", async (state, output, reason) => {
    const { ending, statement } = await startEndless();
    Object.assign(statement, { state, output });
    expect(await ending).toMatchObject({ code: "spark-failed", message: expect.stringContaining(reason) });
    await fabric.judge(CHECK);
    expect(gone()).toEqual([false]);
  });

  test.each([
    [false, "cancelled", [false]],
    [true, "cancelling", [true, false]],
  ])("is cancelled, and its session is given up only if it goes on (%s)", async (ignoresCancel, state, sessions) => {
    fabric.livy.ignoresCancel = ignoresCancel;
    const { ending, stop, statement } = await startEndless();
    stop.abort();
    expect(await ending).toBe(stop.signal.reason);
    expect(await fabric.judge(CHECK)).toMatchObject(PASSED);
    expect([statement.state, gone()]).toEqual([state, sessions]);
  });

  test("that is cancelled while it waits its turn is never sent", async () => {
    const first = await startEndless();
    const stop = new AbortController();
    const second = fabric.judge(CHECK, {}, { signal: stop.signal });
    setTimeout(() => stop.abort(), 50);
    await expect(second).rejects.toThrow("aborted");
    first.stop.abort();
    await fabric.judge(CHECK);
    expect(jobs).toHaveLength(1);
  });

  test("is polled at most 40 times in its first minute", async () => {
    await startEndless();
    await until(() => fabric.waits.reduce((sum, wait) => sum + wait) > 60_000);
    let waited = 0;
    expect(fabric.waits.filter((wait) => (waited += wait) <= 60_000).length * 1.2).toBeLessThanOrEqual(40);
  });
});

describe("an answer", () => {
  const rows = Array.from({ length: 3000 }, () => [randomBytes(200).toString("hex")]);

  test.each([Infinity, 100_000])("comes whole where %d characters of output arrive", async (outputLimit) => {
    Object.assign(fabric.livy, { outputLimit, interpret: answering((job) => (jobs.push(job), rowsOf(rows))) });
    expect((await fabric.read("S.T")).rows).toEqual(rows);
    expect(jobs).toHaveLength(1);
  });

  test.each<[string, (text: string) => string]>([
    ["is cut", (text) => text.slice(0, -1)],
    ["has no marks", () => '{"rowCount": 0}'],
    ["lacks its middle", (text) => text.replace(/ H4sI.{8}/, " H4sI")],
    ["is changed", (text) => text.replace(" H4sI", " H4sJ")],
  ])("that %s is refused", async (_, damage) => {
    const interpret = passing();
    fabric.livy.interpret = async (code, session) => {
      const { data } = await interpret(code, session);
      return { status: "ok", data: { "text/plain": damage(data!["text/plain"]) } };
    };
    await expect(fabric.judge(CHECK)).rejects.toMatchObject({ code: "spark-answer-incomplete" });
  });
});

describe("before anything is sent", () => {
  test("a write needs leave", async () => {
    const check = sqlCheck("create temp view v as select 1;\ndelete from Parcel.Parcel;\nselect * from v;");
    expect(await fabric.judge(check)).toMatchObject({ verdict: "blocked", writes: ["delete from Parcel.Parcel"] });
    expect(fabric.rest.requests).toEqual([]);
    expect(await fabric.judge(check, { allowWrites: true })).toMatchObject(PASSED);
  });

  test("Python needs an Environment", async () => {
    const check = pythonCheck("", "def read(self): ...");
    await expect(fabric.judge(check, {}, { config: { ...CONFIG, environment: null } })).rejects.toThrow("Environment");
    expect(fabric.rest.requests).toEqual([]);
  });

  test("the author's text becomes data", async () => {
    await fabric.judge(sqlCheck(`select '"""); tell_tale()';`));
    expect(jobs[0]?.statements[0]?.sql).toContain("tell_tale");
    expect(fabric.livy.sessions[0]?.statements[0]?.code).not.toContain("tell_tale");
  });
});
