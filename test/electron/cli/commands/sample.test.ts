import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandLineIn } from "../../../support/command-line.ts";
import {
  assumptionText,
  contentsOf,
  projectOnDisk,
  RULE,
  tableText,
  writeFiles,
} from "../../../support/project-on-disk.ts";

const SAMPLE = "selvedge/samples/Warehouse/Ops/Parcel.Parcel.csv";
const DATED = { "Warehouse/Ops/Parcel.Parcel.sql": tableText("Parcel.Parcel").replace("varchar(50)", "date") };
const AMBIGUOUS = "Id,Town\n1,01/02/2024\n";

test("add replaces a sample only when told to, and once its question is answered", () => {
  const root = projectOnDisk({ ...DATED, "in.csv": AMBIGUOUS });
  const selvedge = commandLineIn(root);
  const before = contentsOf(root);
  const adding = ["sample", "add", "Parcel.Parcel", "in.csv"];
  expect(selvedge(...adding, "--json")).toMatchObject({ status: 2, json: { error: { code: "already-exists" } } });

  const asked = selvedge(...adding, "--replace");
  expect([asked.status, contentsOf(root)]).toEqual([2, before]);
  const offered = /selvedge (.*month-first)/.exec(asked.stdout)![1]!;
  expect(selvedge(...offered.split(" ")).status).toBe(0);
  expect(selvedge("sample", "profile", "parcel.parcel", "--json").json).toMatchObject({
    id: "Warehouse/Ops/Parcel.Parcel",
    columns: expect.arrayContaining([expect.objectContaining({ name: "Town", lowest: "2024-01-02" })]),
  });
});

test("a blocked preview prints the command that settles its sample", () => {
  const selvedge = commandLineIn(projectOnDisk({ ...DATED, [SAMPLE]: AMBIGUOUS }));
  const offered = /selvedge (sample settle .*day-first)/.exec(selvedge("preview", RULE).stdout)![1]!;
  expect(selvedge(...offered.split(" ")).status).toBe(0);
  expect(selvedge("preview", RULE).status).toBe(0);
});

test("generate gives a check what it lacks and no more, and its result says so", () => {
  const check = "Lakehouse/Landing/assumptions/Parcel.NoScans.sql";
  const root = projectOnDisk({
    "Lakehouse/Landing/Tables/Parcel__Scan.py": `"""\nTable ID: Parcel.Scan\nDescription: Scans.\nLineage: Depots.\nSchema:\n  Id: int\n"""
from weaver import Table\n\nclass Parcel__Scan(Table):\n    def read(self):\n        pass\n`,
    [check]: assumptionText("Parcel.NoScans", "select Id from Parcel.Scan;"),
  });
  const selvedge = commandLineIn(root);
  expect(selvedge("sample", "generate", "--for", ".", "--rows", "7", "--json").json).toEqual({
    samples: [{ id: "Lakehouse/Landing/Tables/Parcel.Scan", path: expect.any(String), rowCount: 7 }],
  });
  expect(selvedge("preview", check).stdout).toContain("failed, 7 rows, on generated data");
  expect(selvedge("sample", "generate", "Parcel.Parcel", "--json").json.error.code).toBe("already-exists");
});

test("an export holds every row whatever the limit, and replaces a file only when told to", () => {
  const root = projectOnDisk({ [SAMPLE]: "Id,Town\n1,\n2,\n3,\n" });
  const exporting = ["preview", RULE, "--limit", "1", "--json", "--export"];
  const selvedge = commandLineIn(root);
  writeFiles(root, { "out/rows.csv": "mine" });
  expect(selvedge(...exporting, "out/rows.csv").json.error.code).toBe("export-exists");
  expect(selvedge(...exporting, "../rows.csv").json.error.code).toBe("outside-project");
  expect(existsSync(join(root, "../rows.csv"))).toBe(false);
  expect(selvedge(...exporting, "out/rows.csv", "--replace")).toMatchObject({
    status: 1,
    json: { results: [{ rows: [["1"]] }], exported: { path: "out/rows.csv", rowCount: 3 } },
  });
  expect(readFileSync(join(root, "out/rows.csv"), "utf8")).toMatch(/Id\s+1\s+2\s+3\s+$/);
});
