import { expect, test } from "vitest";
import { compileEditorText } from "../../../../shared/expectation/compile.ts";
import { ASSUMPTIONS, assumptionText, projectOnDisk, writeFiles } from "../../../support/project-on-disk.ts";
import { openForTest } from "../../../support/served-backend.ts";

const IDS = "select [Id] from [Parcel].[Parcel] order by [Id] desc;";
const RAISES = "select 1 / ([Id] - [Id]) as [Id] from [Parcel].[Parcel];";
const SLOW = 120_000;

const idOf = (name: string) => `Warehouse/Ops/Parcel.${name}`;
const pathOf = (name: string) => `${ASSUMPTIONS}/Parcel.${name}.sql`;
const gate = (name: string, policy: string) => ({ assumption: idOf(name), timing: "after", policy });
const editorText = (name: string, spelling: string, query: string) =>
  assumptionText(`Parcel.${name}`, `-- selvedge:passes-when ${spelling}\n${query}`);
const expecting = (name: string, spelling: string, query = IDS) => ({
  [pathOf(name)]: compileEditorText(editorText(name, spelling, query), "tsql", null),
});

/** Each list of gates is on a step of its own, which loads three parcels. */
async function deployed(files: Record<string, string>, ...gatesOfSteps: object[][]) {
  const steps = gatesOfSteps.map((gates, place) => [`step${place}`, { load: idOf("Parcel"), gates }] as const);
  const pipeline = JSON.stringify({ steps: Object.fromEntries(steps) });
  const root = projectOnDisk({ ...files, "selvedge/pipelines/daily.yml": pipeline });
  const { backend } = await openForTest(root);
  await backend.build("build", "local", { items: [], names: [] }, null);
  await backend.deployPipeline("local", "daily");
  const run = async () => backend.showRun((await backend.runPipeline("run", "local", "daily"))!.run);
  return { root, backend, run };
}

test("a gate judges by each kind of expectation, and keeps the author's rows", { timeout: SLOW }, async () => {
  const cases = [
    ["rows:1..3", "passed"],
    ["rows:..2", "failed"],
    ["value:Id:eq:3", "passed"],
    ["value:Id:lt:3", "failed"],
    ["unset", "passed"],
  ] as const;
  const files = cases.flatMap(([spelling], place) => Object.entries(expecting(`Rule${place}`, spelling)));
  const gates = cases.map((_, place) => gate(`Rule${place}`, "warn"));
  const ended = await (await deployed(Object.fromEntries(files), gates)).run();
  expect(ended).toMatchObject({ status: "succeeded", warningCount: 2 });
  expect(ended.steps[0]?.gates).toMatchObject(
    cases.map(([, outcome]) => ({ outcome, rowCount: 3, rows: [["3"], ["2"], ["1"]] })),
  );
});

test("only a compiled `unset` spares a gate in error its policy", { timeout: SLOW }, async () => {
  const files = {
    ...expecting("Unset", "unset", RAISES),
    ...expecting("AnyCount", "rows:0..", RAISES),
    [pathOf("Comment")]: editorText("Comment", "unset", RAISES),
  };
  const gates = ["Unset", "AnyCount", "Comment"].map((name) => gate(name, "error"));
  const ended = await (await deployed(files, gates)).run();
  expect(ended).toMatchObject({ status: "failed", warningCount: 1 });
  expect(ended.steps[0]?.message).toMatch(`${idOf("AnyCount")} and ${idOf("Comment")} did not pass`);
});

test("a rename in the app keeps a paused run's pins, and the next run's", { timeout: SLOW }, async () => {
  const gates = (policy: string) => [gate("HasTown", policy), gate("Top", "warn")];
  const { root, backend, run } = await deployed(expecting("Top", "value:Id:eq:3"), gates("pause"), gates("warn"));
  const paused = await run();
  writeFiles(root, expecting("Top", "value:Id:eq:99"));
  await backend.renameAssumption(pathOf("HasTown"), "Parcel.Town");
  await backend.renameAssumption(pathOf("Top"), "Parcel.Highest");

  expect(await backend.describeDeployment("local", "daily")).toMatchObject({
    version: 1,
    isFileChanged: false,
    pins: [
      { assumption: idOf("Town"), state: "current" },
      { assumption: idOf("Highest"), state: "behind" },
    ],
  });
  const judged = {
    gates: [
      { assumption: idOf("Town"), outcome: "failed", rows: [["2"]] },
      { assumption: idOf("Highest"), outcome: "passed", rowCount: 3 },
    ],
  };
  await backend.resumeRun("run", paused.run);
  expect(await backend.showRun(paused.run)).toMatchObject({ status: "succeeded", steps: [judged, judged] });
  expect(await run()).toMatchObject({ status: "paused", version: 1, steps: [judged, { status: "pending" }] });
});
