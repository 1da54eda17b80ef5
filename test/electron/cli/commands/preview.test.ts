import { join } from "node:path";
import { expect, test } from "vitest";
import { commandLineIn } from "../../../support/command-line.ts";
import { ASSUMPTIONS, assumptionText, projectOnDisk, RULE } from "../../../support/project-on-disk.ts";

const SAMPLE = "selvedge/samples/Warehouse/Ops/Parcel.Parcel.csv";
const everyRow = assumptionText("Parcel.HasTown", "select [Id], [Town] from [Parcel].[Parcel];");

test("a path is taken from the working directory, or else from the project, and each file runs once", () => {
  const selvedge = commandLineIn(join(projectOnDisk(), "Warehouse/Ops"));
  const { status, json } = selvedge("preview", "assumptions", RULE, "--trust", "--json");
  expect(status).toBe(1);
  expect(json.results).toMatchObject([
    {
      id: "Warehouse/Ops/Parcel.HasTown",
      path: RULE,
      verdict: "failed",
      rowCount: 1,
      columns: [{ name: "Id", type: "int" }],
      rows: [["2"]],
      message: null,
      warnings: [],
    },
  ]);
});

test("the exit code is 0 for a pass, and what cannot be judged outranks a failure", () => {
  const passing = `${ASSUMPTIONS}/Parcel.Passing.sql`;
  const selvedge = commandLineIn(
    projectOnDisk({
      [passing]: assumptionText("Parcel.Passing", "select [Id] from [Parcel].[Parcel] where [Id] < 0;"),
      [`${ASSUMPTIONS}/Parcel.Wrong.sql`]: assumptionText("Parcel.Wrong", "select [Gone] from [Parcel].[Parcel];"),
    }),
  );
  expect(selvedge("preview", passing).status).toBe(0);
  expect(selvedge("preview", ".")).toMatchObject({
    status: 2,
    stdout: expect.stringContaining("1 passed, 1 failed, 1 error"),
  });
});

test("a folder's Tests run too, and show both sides", () => {
  const text = `/*\nTest ID: Parcel.Same\nDescription: A test.\nPrimary key: Id\n*/
select Id from (values (1), (3), (7), (8)) v (Id);\nselect Id from Parcel.Parcel;\n`;
  const selvedge = commandLineIn(projectOnDisk({ "Warehouse/Ops/tests/Parcel.Same.sql": text }));
  expect(selvedge("preview", "Warehouse", "--json").json.results).toContainEqual(
    expect.objectContaining({
      rowCount: 3,
      missingCount: 2,
      unexpectedCount: 1,
      rows: [
        ["missing", "7"],
        ["missing", "8"],
        ["unexpected", "2"],
      ],
    }),
  );
  const { status, stdout } = selvedge("preview", "Warehouse/Ops/tests");
  expect(status).toBe(1);
  expect(stdout).toMatch(/2 missing, 1 unexpected.*Missing.* 7\n.* 8\n.*Unexpected.* 2\n/s);
});

test("an error has its line and column, in text and in JSON", () => {
  const text = assumptionText("Parcel.HasTown", "select [Id],\n  [Gone] from [Parcel].[Parcel];");
  const line = text.split("\n").findIndex((one) => one.includes("Gone")) + 1;
  const selvedge = commandLineIn(projectOnDisk({ [RULE]: text }));
  expect(selvedge("preview", RULE, "--json").json.results).toMatchObject([{ verdict: "error", line, column: 3 }]);
  expect(selvedge("preview", RULE).stdout).toMatch(new RegExp(`${RULE}:${line}:3: .*\\|   \\^{6}\\n`, "s"));
});

test("big output arrives whole, and --limit says what it leaves out", () => {
  const rows = Array.from({ length: 20_000 }, (_, index) => `${index},${"x".repeat(40)}\n`);
  const selvedge = commandLineIn(projectOnDisk({ [RULE]: everyRow, [SAMPLE]: `Id,Town\n${rows.join("")}` }));
  expect(selvedge("preview", RULE, "--limit", "20000", "--json").json.results[0].rows).toHaveLength(20_000);
  expect(selvedge("preview", RULE, "--limit", "100").stdout).toContain("showing 100 of 20,000");
});

test("control characters never reach the terminal raw", () => {
  const town = "\u001B[2J\u009B\u202E";
  const selvedge = commandLineIn(projectOnDisk({ [RULE]: everyRow, [SAMPLE]: `Id,Town\n1,${town}\n` }));
  const escaped = String.raw`\u001b[2J\u009b\u202e`;
  expect(selvedge("preview", RULE).stdout).toContain(escaped);
  const { stdout, json } = selvedge("preview", RULE, "--json");
  expect(stdout).toContain(escaped);
  expect(json.results[0].rows).toEqual([["1", town]]);
});

test("a file that cannot be read is an error that says why", () => {
  const { status, json } = commandLineIn(projectOnDisk({ [RULE]: Buffer.from([0xe9]) }))("preview", RULE, "--json");
  expect([status, json.results]).toMatchObject([2, [{ verdict: "error", message: expect.stringContaining("UTF-8") }]]);
});

test.each([
  ["Lakehouse", "nothing-to-preview"],
  ["gone.sql", "not-found"],
  ["..", "outside-project"],
  ["Warehouse", "stray-file"],
])("%s is refused as %s", (path, code) => {
  const selvedge = commandLineIn(projectOnDisk({ [`${ASSUMPTIONS}/Parcel.Loud.SQL`]: everyRow }));
  const { status, json } = selvedge("preview", path, "--json");
  expect([status, json.error?.code ?? json.results]).toEqual([2, code]);
});
