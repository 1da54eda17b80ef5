import { join } from "node:path";
import { expect, test } from "vitest";
import { commandLineIn } from "../../support/command-line.ts";
import { ASSUMPTIONS, assumptionText, projectOnDisk, RULE, scratchFolder } from "../../support/project-on-disk.ts";

test("check finds the project from a folder inside it, or by --project", () => {
  const root = projectOnDisk();
  const assumptions = [{ id: "Warehouse/Ops/Parcel.HasTown", path: RULE, dependencies: ["Parcel.Parcel"] }];
  const expected = { status: 0, json: { ok: true, documents: 2, problems: [], assumptions } };
  expect(commandLineIn(join(root, ASSUMPTIONS))("check", "--json")).toMatchObject(expected);
  expect(commandLineIn(scratchFolder())("--json", "--project", root, "check")).toMatchObject(expected);
});

test("check prints errors as a compiler does, and exits 1", () => {
  const selvedge = commandLineIn(projectOnDisk({ [RULE]: assumptionText("Parcel.Another") }));
  const { status, json } = selvedge("check", "--json");
  const [problem] = json.problems;
  expect([status, json.ok]).toEqual([1, false]);
  expect(Object.keys(problem)).toEqual([
    "severity",
    "code",
    "path",
    "line",
    "column",
    "message",
    "endLine",
    "endColumn",
    "fixes",
  ]);
  expect(selvedge("check").stdout).toContain(
    `${RULE}:2:${problem.column}: error: ${problem.message} [${problem.code}]`,
  );
});

test.each([
  [["check"], "not-a-project"],
  [["check", "--project", "."], "not-a-project"],
  [["check", "--project", "gone"], "not-found"],
  [["check", "--nonsense"], "usage"],
  [["check", "--format", "xml"], "usage"],
  [["check", "--format", "sarif"], "usage"],
  [["biuld", "--item", "Warehouse/Ops"], "usage"],
  [["build", "--item", "Warehouse/Ops"], "not-a-project"],
  [["load", "Parcel.Parcel"], "usage"],
  [["test", "--format", "junit"], "usage"],
  [["catalogue", "Logs"], "usage"],
  [["preview"], "usage"],
  [["preview", ".", "--limit", "-1"], "usage"],
  [["preview", ".", "--engine", "fabric"], "not-a-project"],
  [["preview", ".", "--workspace", "dev.yml"], "usage"],
  [["sample", "pull"], "usage"],
  [["preview", ".", "--replace"], "usage"],
  [["sample"], "usage"],
  [["sample", "generate"], "usage"],
  [["trust"], "not-a-project"],
  [["serve", "--port", "70000"], "usage"],
])("%j is refused with one JSON document", (words, code) => {
  const { status, json } = commandLineIn(scratchFolder())(...words, "--json");
  expect({ status, json }).toEqual({ status: 2, json: { error: { code, message: expect.any(String) } } });
});

test("a mistyped command is named on standard error, and help is no failure", () => {
  const selvedge = commandLineIn(scratchFolder());
  expect(selvedge("chekc")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining('"chekc" is neither'),
  });
  expect(selvedge("new", "--help")).toMatchObject({ status: 0, stdout: expect.stringContaining("accepted-values") });
});
