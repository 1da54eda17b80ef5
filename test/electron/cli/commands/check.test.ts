import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Log } from "sarif";
import { expect, test } from "vitest";
import { commandLineIn } from "../../../support/command-line.ts";
import {
  ASSUMPTIONS,
  assumptionText,
  projectOnDisk,
  RULE,
  scratchFolder,
  writeFiles,
} from "../../../support/project-on-disk.ts";

const MISSPELT = `\uFEFF${assumptionText("Parcel.HasTown").replace("Description", "Revison notes:\n  - 2026-08-08 Created.\nDescription").replaceAll("\n", "\r\n")}`;

test("text shows the source line, carets and the fix, with no colour in a pipe", () => {
  const { status, stdout } = commandLineIn(projectOnDisk({ [RULE]: MISSPELT }))("check");
  expect(status).toBe(1);
  expect(stdout).toContain(`${RULE}:4:1: error: `);
  expect(stdout).toMatch(/\n {3}4 \| Revison notes:\n {5}\| \^{13}\n {2}fix: .*Revision notes/);
  expect(stdout).not.toContain("\u001B");
});

test("--format json is --json, and gives a fix in lines and columns", () => {
  const selvedge = commandLineIn(projectOnDisk({ [RULE]: MISSPELT }));
  const { stdout, json } = selvedge("check", "--json");
  const range = { line: 4, column: 1, endLine: 4, endColumn: 14 };
  expect(json.problems).toMatchObject([range]);
  expect(json.problems[0].fixes[0]).toMatchObject({ kind: "edit", edits: [{ ...range, insert: "Revision notes" }] });
  expect(selvedge("check", "--format", "json").stdout).toBe(stdout);
  expect(JSON.parse(selvedge("check", "--format=json", "--project", "gone").stdout).error.code).toBe("not-found");
});

test("SARIF has rules, regions, fixes, and encoded paths from the top of the repository", () => {
  const stray = `${ASSUMPTIONS}/50% é #1.txt`;
  const root = projectOnDisk({ [RULE]: MISSPELT, [stray]: "" });
  mkdirSync(join(dirname(root), ".git"));
  const { status, stdout } = commandLineIn(root)("check", "--format", "sarif");
  const log: Log = JSON.parse(stdout);
  const { tool, results = [], originalUriBaseIds } = log.runs[0]!;
  const [first, second] = results.map(({ locations }) => locations![0]!.physicalLocation!);
  const region = { startLine: 4, startColumn: 1, endLine: 4, endColumn: 14 };

  expect([status, log.version, results.length]).toEqual([1, "2.1.0", 2]);
  expect(results.map(({ ruleIndex }) => tool.driver.rules![ruleIndex!]!.id)).toEqual(results.map((it) => it.ruleId));
  const { uri = "", uriBaseId = "" } = first!.artifactLocation!;
  expect(uri).toBe(`Parcels/${ASSUMPTIONS}/50%25%20%C3%A9%20%231.txt`);
  expect(fileURLToPath(new URL(uri, originalUriBaseIds![uriBaseId]!.uri))).toBe(join(root, stray));
  expect(second!.region).toEqual(region);
  expect(results[1]!.fixes![0]!.artifactChanges[0]!.replacements).toEqual([
    { deletedRegion: region, insertedContent: { text: "Revision notes" } },
  ]);
});

test("SARIF for a sound project has an empty list of results, which closes old alerts", () => {
  const { status, stdout } = commandLineIn(projectOnDisk())("check", "--format", "sarif");
  expect([status, JSON.parse(stdout).runs[0].results]).toEqual([0, []]);
});

test("a folder that is no project names those below it, and says how to start one", () => {
  const folder = scratchFolder();
  const homes = ["data/parcels", "node_modules/example", ".cache/old", "a/b/c/d/too-deep"];
  writeFiles(folder, Object.fromEntries(homes.map((home) => [`${home}/Warehouse/Ops/notes.txt`, ""])));
  const { status, stderr } = commandLineIn(folder)("check");
  expect(status).toBe(2);
  expect(stderr.split("\n").filter((line) => line.startsWith("  "))).toEqual([`  ${join("data", "parcels")}`]);
  expect(stderr).toContain("To start one");
});

test("following that advice starts a project", () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "Warehouse/Sales"), { recursive: true });
  writeFiles(folder, { "query.txt": "select 1 as One where 1 = 0;" });
  const selvedge = commandLineIn(folder);
  const naming = ["--item", "Warehouse/Sales", "--id", "Sales.Rule", "--description", "Holds."];
  expect(selvedge("new", ...naming, "--query-file", "query.txt").status).toBe(0);
  expect(selvedge("check", "--json").json).toMatchObject({ ok: true, documents: 1 });
});

test("a folder inside a project, given as the project, names the one around it", () => {
  const { stderr } = commandLineIn(projectOnDisk())("check", "--project", "Warehouse");
  expect(stderr).toMatch(/one around it.*\n {2}\.\n/);
});
