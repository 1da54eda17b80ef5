import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandLineIn } from "../../../support/command-line.ts";
import {
  ASSUMPTIONS,
  assumptionText,
  projectOnDisk,
  RULE,
  tableText,
  writeFiles,
} from "../../../support/project-on-disk.ts";
import { parseXml } from "../../../support/xml.ts";

const TABLE = "Warehouse/Ops/Parcel.Parcel";
const HAS_TOWN = "Warehouse/Ops/Parcel.HasTown";
const says = (words: string) => expect.stringContaining(words);
const rule = (name: string, query: string) => ({ [`${ASSUMPTIONS}/${name}.sql`]: assumptionText(name, query) });

test("build, load and test say what they did, and the catalogue has it", () => {
  const root = projectOnDisk();
  const selvedge = commandLineIn(root);
  const built = selvedge("build", "--json");
  expect(built).toMatchObject({ status: 0, json: { ok: true } });
  expect(built.json.objects).toContainEqual({
    id: HAS_TOWN,
    path: RULE,
    outcome: "installed",
    message: null,
    rowCount: null,
  });
  expect(selvedge("test")).toMatchObject({ status: 2, stdout: says(`${HAS_TOWN}: blocked`) });
  expect(selvedge("load")).toMatchObject({
    status: 0,
    stdout: `✓ ${TABLE}: loaded, 3 rows\n\n✓ Load: 1 loaded.\n`,
    stderr: "",
  });
  expect(selvedge("load", "--stale", "--json").json).toMatchObject({
    ok: true,
    objects: [{ id: TABLE, outcome: "unchanged" }],
  });

  writeFiles(root, rule("Parcel.HasTown", "select [Id] from [Parcel].[Parcel] where [Id] < 0;"));
  const warnings = [{ code: "changed-since-build" }];
  const result = { id: HAS_TOWN, path: RULE, verdict: "failed", rowCount: 1, message: null, warnings };
  expect(selvedge("test", "--workspace", "local", "--trust", "--json")).toMatchObject({
    status: 1,
    json: { results: [{ ...result, columns: [{ name: "Id", type: "int" }], rows: [["2"]] }] },
  });
  expect(selvedge("catalogue", "[_].[teststatus]", "--json").json.rows).toMatchObject([
    { "Object name": "HasTown", Result: "Failed", "Failure count": 1, "Duration milliseconds": expect.any(Number) },
  ]);

  expect(selvedge("build").stdout).toContain(`~ ${HAS_TOWN}: rebuilt\n\n✓ Build: 1 rebuilt, `);
  expect(selvedge("test")).toMatchObject({ status: 0, stdout: says(`✓ ${HAS_TOWN}: passed`) });
  const tests = selvedge("catalogue", "_.Log", "--filter", "hastown", "--json").json.rows;
  expect(tests).toMatchObject([{ Result: "Succeeded" }, { Result: "Failed" }, { Result: "Blocked" }]);
  expect(selvedge("catalogue", "LOG", "--limit", "1").stdout).toMatch(
    /^Log SK .*Succeeded.*1 row; --limit shows more\n$/s,
  );
});

test("a Build that fails Check prints the errors as check does", () => {
  const selvedge = commandLineIn(projectOnDisk({ [RULE]: assumptionText("Parcel.Another") }));
  const { problems } = selvedge("check", "--json").json;
  expect(selvedge("build", "--json")).toMatchObject({ status: 1, json: { ok: false, objects: [], problems } });
  const closing = "✗ Check found 1 error, so Build changed nothing.\n";
  expect(selvedge("build")).toMatchObject({ status: 1, stdout: selvedge("check").stdout.replace(/✗ .*\n$/, closing) });
  expect(selvedge("catalogue", "Registry", "--json")).toMatchObject({ status: 0, json: { rows: [] } });
});

test("what cannot be judged outranks a failure, in JUnit too, and a selection narrows", () => {
  const selvedge = commandLineIn(
    projectOnDisk({
      ...rule("Parcel.Every", "select [Id] from [Parcel].[Parcel];"),
      ...rule("Parcel.Wrong", "select [Gone] from [Parcel].[Parcel];"),
      "Warehouse/Ops/Parcel.Broken.sql": tableText("Parcel.Broken").replace("select 1", "select 1 / 0"),
    }),
  );
  selvedge("build");
  expect(selvedge("load")).toMatchObject({ status: 1, stdout: says("✗ Load: 1 loaded, 1 failed.") });
  const { status, stdout } = selvedge("test", "--format", "junit");
  expect(status).toBe(2);
  expect(parseXml(stdout).children).toMatchObject([
    { attributes: { name: "Warehouse/Ops", tests: "3", failures: "2", errors: "1" } },
  ]);
  const selection = ["--item", "Warehouse/Ops", "--name", "Parcel.Every", "Parcel.HasTown"];
  expect(selvedge("test", ...selection, "--limit", "2", "--json")).toMatchObject({
    status: 1,
    json: { results: [{ rowCount: 3, rows: [["1"], ["2"]] }, { rowCount: 1 }] },
  });
});

test("running nothing is never a pass", () => {
  const root = projectOnDisk();
  const selvedge = commandLineIn(root);
  const refused = { status: 2, stdout: "", stderr: expect.stringMatching(/^error: [^\n]*\n(?! +at )/) };
  expect([selvedge("load"), selvedge("test", "--format", "junit")]).toMatchObject([refused, refused]);
  selvedge("build");
  for (const words of [
    ["build", "--name", "Parcel.Has"],
    ["load", "--item", "Warehouse/Gone"],
    ["load", "--name", "Parcel.HasTown"],
    ["test", "--item", "Lakehouse/Landing"],
    ["test", "--name", "Parcel.HasTown", "Parcel.Gone"],
    ["test", "--name", ""],
    ["test", "--workspace", "gone.yml"],
  ]) {
    expect({ words, ...selvedge(...words) }).toMatchObject({ words, ...refused });
  }
  rmSync(join(root, RULE));
  expect(selvedge("build").stdout).toContain(`- ${HAS_TOWN}: removed`);
  expect(selvedge("test")).toMatchObject(refused);
});

test("what is saved and selected, and has never been built, gets a warning from test", () => {
  const root = projectOnDisk();
  const selvedge = commandLineIn(root);
  selvedge("build");
  writeFiles(root, rule("Parcel.Later", "select 1 as [One];"));
  const id = "Warehouse/Ops/Parcel.Later";
  expect(selvedge("test", "--json")).toMatchObject({
    stderr: `warning: ${id} has not been built, so it did not run. Run selvedge build.\n`,
    json: { results: [{ id: HAS_TOWN }], unbuilt: [{ id, path: `${ASSUMPTIONS}/Parcel.Later.sql` }] },
  });
  expect(selvedge("test", "--name", "Parcel.HasTown", "--json")).toMatchObject({ stderr: "", json: { unbuilt: [] } });
});
