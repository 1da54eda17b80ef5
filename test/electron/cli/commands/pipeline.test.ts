import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { commandLineIn } from "../../../support/command-line.ts";
import {
  ASSUMPTIONS,
  assumptionText,
  projectOnDisk,
  RULE,
  scratchFolder,
  writeFiles,
} from "../../../support/project-on-disk.ts";

// Each test starts the command many times.
vi.setConfig({ testTimeout: 180_000 });

const TABLE = "Warehouse/Ops/Parcel.Parcel";
const HAS_TOWN = "Warehouse/Ops/Parcel.HasTown";
const HAS_ID = "Warehouse/Ops/Parcel.HasId";
const says = (words: string) => expect.stringContaining(words);
const hasId = (condition: string) => ({
  [`${ASSUMPTIONS}/Parcel.HasId.sql`]: assumptionText(
    "Parcel.HasId",
    `select [Id] from [Parcel].[Parcel] where ${condition};`,
  ),
});

/** A pipeline of one step, with the given policy for each Assumption. */
function daily(policies: Record<string, string>) {
  const gates = Object.entries(policies).map(
    ([id, policy]) => `{ assumption: ${id}, timing: after, policy: ${policy} }`,
  );
  return {
    "selvedge/pipelines/daily.yml": `steps:\n  parcels:\n    load: ${TABLE}\n    gates: [${gates.join(", ")}]\n`,
  };
}

test("the example's run pauses, names the Assumption, shows its rows, and ends by the command that it gives", () => {
  const root = scratchFolder();
  cpSync(join(import.meta.dirname, "../../../../resources/example"), root, { recursive: true });
  const selvedge = commandLineIn(root);
  const assumption = "Warehouse/Ops/Sensor.NoStaleFaults";
  selvedge("build");
  expect(selvedge("pipeline", "deploy", "hourly", "--json")).toMatchObject({
    status: 0,
    json: { version: 1, pins: [{ assumption, signature: expect.stringMatching(/\w{12}/) }] },
  });

  const paused = selvedge("pipeline", "run", "hourly");
  expect(paused).toMatchObject({ status: 3, stderr: "", stdout: says(`paused at readings, by ${assumption}.`) });
  expect(paused.stdout.match(/^ +\w{3}-\d .* Fault$/gm)).toHaveLength(3);
  expect(existsSync(join(root, "out/readings.csv"))).toBe(false);

  const words = /To go on: +selvedge (.*)/.exec(paused.stdout)![1]!.split(" ");
  const gate = { assumption, timing: "after", policy: "pause", outcome: "failed", rowCount: 3 };
  expect(selvedge(...words, "--limit", "1", "--json")).toMatchObject({
    status: 0,
    json: {
      run: words[2],
      version: 1,
      status: "succeeded",
      resumes: [{ by: expect.any(String) }],
      steps: [
        { name: "readings", status: "succeeded", gates: [{ ...gate, rows: [expect.arrayContaining(["Fault"])] }] },
        { name: "report", status: "succeeded", gates: [] },
      ],
    },
  });
  expect(readFileSync(join(root, "out/readings.csv"), "utf8").trim().split("\n")).toHaveLength(49);
  expect(selvedge(...words)).toMatchObject({ status: 2, stdout: "", stderr: says("succeeded") });
});

test("a deleted Assumption warns until its attachment is cleared, which needs no deploy and moves no pin", () => {
  const root = projectOnDisk({ ...hasId("[Id] is null"), ...daily({ [HAS_TOWN]: "error", [HAS_ID]: "error" }) });
  const selvedge = commandLineIn(root);
  const run = () => selvedge("pipeline", "run", "daily", "--json");
  const ran = (status: number, ...gates: object[]) => ({ status, json: { version: 1, steps: [{ gates }] } });
  const passed = { assumption: HAS_ID, outcome: "passed" };
  selvedge("build");
  selvedge("pipeline", "deploy", "daily");
  expect(run()).toMatchObject(ran(1, { outcome: "failed", rows: [["2"]] }, passed));

  expect(selvedge("deactivate", HAS_TOWN)).toMatchObject({ status: 0, stdout: says("own Test still runs it") });
  expect(run()).toMatchObject(ran(0, { outcome: "not checked", reason: "deactivated" }, passed));
  expect(selvedge("activate", "Parcel.HasTown", "--json").json).toEqual({ id: HAS_TOWN, active: true });

  rmSync(join(root, RULE));
  expect(run()).toMatchObject(ran(0, { outcome: "not checked", reason: "this assertion no longer exists" }, passed));

  writeFiles(root, { ...hasId("[Id] > 0"), ...daily({ [HAS_ID]: "error" }) });
  expect(run()).toMatchObject({ ...ran(0, passed), stderr: says(`later edits to ${HAS_ID}.`) });
  expect(selvedge("pipeline", "runs", "daily", "--json").json.runs).toMatchObject([
    { status: "succeeded", warningCount: 0 },
    { status: "succeeded", warningCount: 1 },
    { status: "succeeded", warningCount: 1 },
    { status: "failed" },
  ]);
});

test("a paused run can be shown and abandoned, and what cannot be done is refused", () => {
  const selvedge = commandLineIn(projectOnDisk(daily({ [HAS_TOWN]: "pause" })));
  const pipeline = (...words: string[]) => selvedge("pipeline", ...words, "--json");
  const refusal = (code: string) => ({ status: 2, json: { error: { code } } });
  expect(pipeline("run", "daily")).toMatchObject(refusal("not-deployed"));
  expect(pipeline("deploy", "dayly")).toMatchObject(refusal("unknown-pipeline"));
  expect(pipeline("runs", "dayly")).toMatchObject(refusal("unknown-pipeline"));
  expect(pipeline("show", "nothing")).toMatchObject(refusal("unknown-run"));
  selvedge("build");
  pipeline("deploy", "daily");
  const { json: paused } = pipeline("run", "daily");
  expect(pipeline("show", paused.run)).toMatchObject({ status: 0, json: paused });
  expect(pipeline("abandon", paused.run, "--workspace", "dev.yml")).toMatchObject(refusal("usage"));
  expect(pipeline("abandon", paused.run)).toMatchObject({ status: 0, json: { status: "abandoned" } });
  expect(selvedge("pipeline", "runs", "daily").stdout).toMatch(new RegExp(`^${paused.run} +1 +abandoned`, "m"));
});

test("new starts a pipeline from an item, and list shows it beside the others' gates", () => {
  const root = projectOnDisk(daily({ [HAS_TOWN]: "warn" }));
  const selvedge = commandLineIn(root);
  const path = "selvedge/pipelines/nightly.yml";
  const words = ["pipeline", "new", "nightly", "--json"];
  expect(selvedge(...words, "--item", "Warehouse/Ops").json).toEqual({ name: "nightly", path });
  expect(selvedge(...words).status).toBe(2);
  expect(readFileSync(join(root, path), "utf8")).toContain(`load: ${TABLE}`);
  expect(selvedge("pipeline", "list").stdout).toBe(
    `daily  selvedge/pipelines/daily.yml\n  after parcels: ${HAS_TOWN} (warn)\nnightly  ${path}\n`,
  );
});
