import { expect, test } from "vitest";
import { commandLineIn } from "../../../support/command-line.ts";
import { contentsOf, projectOnDisk } from "../../../support/project-on-disk.ts";

const OPS = ["--item", "Warehouse/Ops", "--id", "Parcel.Fresh"];
const PATH = "Warehouse/Ops/assumptions/Parcel.Fresh.sql";

function inProject(files: Record<string, string> = {}) {
  const root = projectOnDisk({ "query.sql": "select [Id] from [Parcel].[Parcel] where [Id] < 0;\n", ...files });
  const selvedge = commandLineIn(root);
  const create = (...words: string[]) => selvedge("new", "--json", "--description", "Holds.", ...words);
  return { root, selvedge, create };
}

test.each([
  ["$Parcel.Parcel", "$Parcel.Parcel"],
  ["$Parcel.Missing", "$$Parcel.Missing"],
  ["$5 at most", "$$5 at most"],
])("the description %s is written as %s", (description, written) => {
  const { root, selvedge, create } = inProject();
  const { status, json } = create(...OPS, "--query-file", "query.sql", "--description", description);
  expect({ status, json }).toEqual({ status: 0, json: { id: "Warehouse/Ops/Parcel.Fresh", path: PATH } });
  expect(contentsOf(root)[PATH]?.replaceAll('"', "")).toContain(`Description: ${written}\n`);
  expect(selvedge("check").status).toBe(0);
});

test("a template's Assumption finds the violating rows", () => {
  const { selvedge, create } = inProject();
  const settings = ["--set", "table=Parcel.Parcel", "--set", "column=Id", "values=1,2"];
  expect(create(...OPS, "--template", "accepted-values", ...settings)).toMatchObject({ status: 0 });
  expect(selvedge("preview", PATH, "--json").json.results).toMatchObject([{ rowCount: 1, rows: [["3", "York"]] }]);
});

test("an expectation is judged on the author's rows", () => {
  const { selvedge, create } = inProject({ "query.sql": "select Id from Parcel.Parcel order by Id desc -- newest" });
  expect(create(...OPS, "--query-file", "query.sql", "--expect", "value:Id:lt:3")).toMatchObject({ status: 0 });
  const summary = "Id is 3; passes when Id is less than 3";
  const judged = { verdict: "failed", rowCount: 3, expectation: { expect: "value:Id:lt:3", actual: "3", summary } };
  expect(selvedge("preview", PATH, "--json")).toMatchObject({ status: 1, json: { results: [judged] } });
});

test.each(["", "        "])("a Python file is split into imports and the body of read(), from margin %j", (margin) => {
  const statements = `${margin}text = """\nimport nothing\n"""\n${margin}return self.spark.sql(text)\n`;
  const imports = "import json  # kept\nfrom pyspark.sql import (\n    functions as F,\n)\n";
  const { root, create } = inProject({ "drafts/body.py": `${imports}from weaver import Assumption\n\n${statements}` });
  const { json } = create("--item", "Lakehouse/Landing", "--id", "Parcel.Fresh", "--query-file", "drafts/body.py");
  expect(json).toMatchObject({ path: "Lakehouse/Landing/assumptions/Parcel__Fresh.py" });
  const text = contentsOf(root)[json.path]!;
  expect(text).toContain(`${imports}\nfrom weaver import Assumption\n\n\nclass Parcel__Fresh(Assumption):`);
  expect(text).toContain('read(self):\n        text = """\nimport nothing\n"""\n        return self.spark.sql(text)\n');
});

test.each([
  [[], "usage"],
  [["--query-file", "query.sql", "--template", "blank"], "usage"],
  [["--query-file", "gone.sql"], "not-found"],
  [["--query-file", "query.sql", "--form", "python"], "item-language"],
  [["--query-file", "query.sql", "--expect", "rows:9..1"], "bad-expectation"],
  [["--query-file", "query.sql", "--expect", "value:Gone:eq:1"], "expectation-column"],
  [["--query-file", "drafts/whole.py", "--item", "Lakehouse/Landing", "--expect", "unset"], "expectation-unavailable"],
  [["--query-file", "query.sql", "--id", "Parcel.hastown"], "name-taken"],
  [["--query-file", "query.sql", "--item", "Warehouse/Gone"], "item-unknown"],
  [["--query-file", "drafts/whole.py", "--item", "Lakehouse/Landing"], "body-is-module"],
  [["--template", "not-null", "--set", "table=Parcel.Gone"], "bad-parameter"],
])("%j is refused as %s, and nothing is written", (words, code) => {
  const { root, create } = inProject({ "drafts/whole.py": "class A:\n    def read(self):\n        return None\n" });
  const before = contentsOf(root);
  expect(create(...OPS, ...words)).toMatchObject({ status: 2, json: { error: { code } } });
  expect(contentsOf(root)).toEqual(before);
});
