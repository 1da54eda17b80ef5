import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { COMMAND } from "../../../support/command-line.ts";
import { answering } from "../../../support/fabric/livy-double.ts";
import { standInWeaver } from "../../../support/fabric/weaver.ts";
import { DEV, SPARK_RULE, workspaceDouble } from "../../../support/fabric/workspace-double.ts";
import { assumptionText, contentsOf, RULE, scratchFolder, writeFiles } from "../../../support/project-on-disk.ts";

const PARCEL = "Warehouse/Ops/Parcel.Parcel";
const ON_DEV = ["--workspace", DEV];

/** The doubles answer from this process, so it cannot block on a command. No token may be printed or stored. */
async function commandsOnDouble() {
  const double = await workspaceDouble();
  const [home, weaver] = [scratchFolder(), standInWeaver(scratchFolder())];
  const env = { ...process.env, ...double.rest.variables, SELVEDGE_HOME: home, SELVEDGE_WEAVER: weaver.program };

  function start(...words: string[]) {
    const child = spawn(process.execPath, [COMMAND, ...words], { cwd: double.root, env });
    onTestFinished(() => void child.kill());
    const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]).then(
      ([stdout, stderr]) => {
        const written = JSON.stringify([stdout, stderr, contentsOf(home), contentsOf(double.root)]);
        expect(double.rest.tokens.filter((token) => written.includes(token))).toEqual([]);
        return { status: child.exitCode, stdout, stderr, json: words.includes("--json") ? JSON.parse(stdout) : null };
      },
    );
    return { child, ended };
  }
  return { ...double, weaver, start, selvedge: (...words: string[]) => start(...words).ended };
}

test("workspace creates, marks, lists and tests a config", async () => {
  const { selvedge, rest } = await commandsOnDouble();
  const created = await selvedge("workspace", "create", "new.yml", "--name", "Other", "--catalogue", "Cat", "--json");
  expect(created.json.config).toMatchObject({ catalogue: "Warehouse/Cat", targets: { "Warehouse/Ops": "Ops" } });
  expect((await selvedge("workspace", "create", DEV, "--name", "Other")).status).toBe(2);
  await selvedge("workspace", "dev", DEV);
  expect((await selvedge("workspace", "list")).stdout).toBe("dev.yml: Parcels Dev (dev)\nnew.yml: Other\n");
  expect((await selvedge("workspace", "sign-in", "browser", "--json")).json).toEqual({
    method: "browser",
    tenantId: null,
  });
  expect(rest.requests).toEqual([]);

  expect(await selvedge("workspace", "test", "--json")).toMatchObject({ status: 0, json: { ok: true } });
  expect(await selvedge("workspace", "test", "new.yml")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("✗ Find the workspace Other: failed"),
  });
});

test("preview runs in the dev workspace, and closes its Spark session", async () => {
  const { selvedge, livy, rest } = await commandsOnDouble();
  const preview = () => selvedge("preview", RULE, SPARK_RULE, "--engine", "fabric", "--json");
  expect(await preview()).toMatchObject({ status: 2, json: { error: { code: "no-workspace" } } });

  await selvedge("workspace", "dev", DEV);
  const results = [
    { verdict: "failed", engine: "fabric", rowCount: 2, rows: expect.arrayContaining([["12"], ["13"]]) },
    { verdict: "passed", engine: "fabric" },
  ];
  expect(await preview()).toMatchObject({ status: 1, json: { results } });
  expect(livy.sessions).toMatchObject([{ isGone: true }]);
  expect(rest.tokens.length).toBeGreaterThan(0);
});

test("preview lists setup that writes, and runs it only when allowed", async () => {
  const { selvedge, root, jobs } = await commandsOnDouble();
  writeFiles(root, { [SPARK_RULE]: assumptionText("Parcel.Quiet", "drop table Far.dbo.Away;\nselect 1 as one;") });
  const words = ["preview", SPARK_RULE, "--engine", "fabric", ...ON_DEV];
  const refused = await selvedge(...words);
  expect(refused).toMatchObject({ status: 2, stdout: expect.stringMatching(/drop table Far[^]*--allow-writes/) });
  expect(jobs).toEqual([]);
  expect((await selvedge(...words, "--allow-writes")).status).toBe(0);
});

test.each(["SIGINT", "SIGTERM"] as const)("%s closes the Spark session of a running preview", async (signal) => {
  const { start, livy } = await commandsOnDouble();
  livy.interpret = () => new Promise(() => {});
  const { child, ended } = start("preview", SPARK_RULE, "--engine", "fabric", ...ON_DEV, "--json");
  await expect.poll(() => livy.sessions[0]?.statements.length, { timeout: 40_000 }).toBe(1);
  child.kill(signal);
  expect(await ended).toMatchObject({ status: 2, json: { error: { code: "cancelled" } } });
  expect(livy.sessions).toMatchObject([{ isGone: true }]);
});

test("sample pulls rows for a blocked check, and keeps or discards them", async () => {
  const { selvedge, root } = await commandsOnDouble();
  rmSync(join(root, "selvedge"), { recursive: true });
  const before = contentsOf(root);
  const pulled = await selvedge("sample", "pull", "--for", RULE, "--where", "Id < 13", ...ON_DEV, "--json");
  expect(pulled.json).toEqual({ ok: true, samples: [{ id: PARCEL, rowCount: 2, isPartial: true, message: null }] });
  expect(contentsOf(root)).toEqual(before);
  expect((await selvedge("preview", RULE)).stdout).toMatch(/1 row, on a partial sample[^]*false orphans/);

  expect((await selvedge("sample", "keep", "Parcel.Parcel", "--json")).json.path).toBe(
    `selvedge/samples/${PARCEL}.parquet`,
  );
  expect((await selvedge("sample", "discard", "Parcel.Parcel", "--json")).json.error.code).toBe("not-pulled");
  expect(await selvedge("sample", "pull", "Parcel.Parcel", "--where", "Nope = 1", ...ON_DEV)).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/not pulled[^]*Nope/),
  });
});

test("sample pulls a Lakehouse's table through Livy, with its types", async () => {
  const { selvedge, root, livy } = await commandsOnDouble();
  const event = "Lakehouse/Landing/Tables/Parcel.Pulled.sql";
  writeFiles(root, {
    [event]:
      "/*\nTable ID: Parcel.Pulled\nDescription: Rows.\nLineage: Far.\nDependencies: []\n*/\nselect * from Far.dbo.Away;\n",
    [SPARK_RULE]: assumptionText("Parcel.Quiet", "select amount from Parcel.Pulled;"),
  });
  const [columns, rows] = [[{ name: "amount", type: "decimal(19,2)" }], [["12345678901234567.80"]]];
  livy.interpret = answering(() => ({ kind: "rows", columns, rows, rowCount: 1, output: "", isAnsi: false }));
  expect(await selvedge("sample", "pull", "Parcel.Pulled", ...ON_DEV, "--json")).toMatchObject({ status: 0 });
  expect((await selvedge("preview", SPARK_RULE, "--json")).json.results).toMatchObject([{ columns, rows }]);
});

test("build destroys data only in a dev workspace, and with its name", { timeout: 180_000 }, async () => {
  const { selvedge, weaver } = await commandsOnDouble();
  const inDev = (...words: string[]) => selvedge(...words, ...ON_DEV, "--trust");
  const builds = () => weaver.calls().filter(({ step }) => step === "build").length;
  expect((await inDev("build", "--json")).json.error.code).toBe("not-dev");
  await selvedge("workspace", "dev", DEV);

  weaver.steer({
    unmanaged: { "Warehouse/Ops": ["Parcel.Scratch"] },
    results: { "Warehouse/Ops/Parcel.HasTown": { rows: [{ Id: 12 }] } },
  });
  expect(await inDev("build")).toMatchObject({
    status: 2,
    stdout: expect.stringMatching(/prune Warehouse\/Ops\/Parcel.Scratch[^]*--confirm 'Parcels Dev'/),
  });
  const losses = [{ action: "prune", id: "Warehouse/Ops/Parcel.Scratch" }];
  expect(await inDev("build", "--json")).toMatchObject({
    status: 2,
    json: { ok: false, confirmation: { losses } },
  });
  expect((await inDev("build", "--confirm", "Parcels", "--json")).json.error.code).toBe("wrong-name");
  expect(builds()).toBe(0);

  expect(await inDev("build", "--confirm", "Parcels Dev", "--json")).toMatchObject({
    status: 0,
    json: { ok: true },
    stderr: expect.stringMatching(/^Elapsed: [\d.]+ s$/m),
  });
  expect(builds()).toBe(1);
  const loaded = [{ id: PARCEL, outcome: "loaded" }];
  expect(await inDev("load", "--item", "Warehouse/Ops", "--json")).toMatchObject({
    status: 0,
    json: { objects: loaded },
  });
  const tested = await inDev("test", "--item", "Warehouse/Ops", "--json");
  expect(tested).toMatchObject({ status: 1, json: { results: [{ verdict: "failed", rowCount: 1 }] } });
});

test("catalogue reads a workspace that is not marked as dev", async () => {
  const { selvedge, tds } = await commandsOnDouble();
  expect(await selvedge("catalogue", "Log", ...ON_DEV, "--json")).toMatchObject({ status: 0, json: { rows: [] } });
  expect(tds.logins.at(-1)?.database).toBe("Catalogue");
});

test(
  "a pipeline loads through weaver, pauses on a remote gate, and exports once resumed",
  { timeout: 180_000 },
  async () => {
    const { selvedge, root, weaver } = await commandsOnDouble();
    const gates = [{ assumption: "Warehouse/Ops/Parcel.HasTown", timing: "after", policy: "pause" }];
    const steps = { fill: { load: PARCEL, gates }, write: { export: { from: PARCEL, to: "out/parcels.parquet" } } };
    writeFiles(root, {
      "selvedge/pipelines/daily.yml": JSON.stringify({ steps, edges: [{ from: "fill", to: "write" }] }),
    });
    await weaver.install(root, DEV, ["Warehouse/Ops"]);
    await selvedge("workspace", "dev", DEV);
    expect(await selvedge("pipeline", "deploy", "daily", ...ON_DEV, "--json")).toMatchObject({ json: { version: 1 } });

    const paused = await selvedge("pipeline", "run", "daily", ...ON_DEV, "--trust", "--json");
    const held = { status: "paused", gates: [{ outcome: "failed", rowCount: 2 }] };
    expect(paused).toMatchObject({ status: 3, json: { steps: [held, { status: "pending" }] } });
    const resumed = await selvedge("pipeline", "resume", paused.json.run, "--json");
    expect(resumed).toMatchObject({ status: 0, json: { steps: [{ status: "succeeded" }, { rowCount: 3 }] } });
    expect(weaver.calls().filter(({ step }) => step === "load")).toHaveLength(1);
    expect(readFileSync(join(root, "out/parcels.parquet"), "latin1")).toMatch(/^PAR1[^]*Town/);
  },
);
