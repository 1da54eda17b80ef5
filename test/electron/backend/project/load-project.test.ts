import { mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import {
  findProjectRoot,
  loadProject,
  looksLikeProject,
  refreshProject,
} from "../../../../electron/backend/project/load-project.ts";
import { CHECK_CASES } from "../../../support/check-project.ts";
import { sql } from "../../../support/check-scenarios.ts";

const RULE = "Warehouse/Ops/assumptions/Parcel.Rule.sql";
const RULE_TEXT = sql("Assumption ID: Parcel.Rule");
let root: string;

function write(path: string, content: string | Uint8Array) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content);
}

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), "selvedge-load-"));
  for (const [path, text] of Object.entries(CHECK_CASES.base)) write(path, text ?? "");
});

afterEach(() => rmSync(root, { recursive: true }));

test.each([RULE, "Lakehouse/Land/lib/helper.py"])(
  "a byte in %s that is not UTF-8 has its line and column",
  async (path) => {
    write(path, Buffer.from("\n\n# caf\u00e9\n", "latin1"));
    expect((await loadProject(root)).problems).toMatchObject([{ code: "file-not-utf8", path, line: 3, column: 6 }]);
  },
);

test("keeps a byte order mark, and passes over what Weaver skips", async () => {
  write(RULE, `\uFEFF${RULE_TEXT}`);
  write(".git/x/schemas/A.yml", "Schema ID: A");
  write("Lakehouse/Land/notes.sql", Buffer.from([0xff]));
  const project = await loadProject(root);
  expect(project.problems).toEqual([]);
  expect(project.documentAt(RULE)?.text).toBe(`\uFEFF${RULE_TEXT}`);
});

test("refuses a missing folder, and opens one with no items as empty", async () => {
  await expect(loadProject(join(root, "gone"))).rejects.toMatchObject({ code: "project-not-found" });
  mkdirSync(join(root, "empty"));
  expect(await loadProject(join(root, "empty"))).toMatchObject({ items: [], documents: [], problems: [] });
});

test.each([
  ["UTF-16", Buffer.from(`\uFEFF${RULE_TEXT}`, "utf16le"), "file-not-utf8", "error"],
  ["Latin-1", Buffer.from("/* é */", "latin1"), "file-not-utf8", "error"],
  ["oversized", Buffer.alloc(2 * 1024 * 1024 + 1, " "), "file-too-large", "warning"],
])("a document that is %s has one problem and still appears", async (_name, bytes, code, severity) => {
  write(RULE, bytes);
  const project = await loadProject(root);
  expect(project.problems).toMatchObject([{ path: RULE, code, severity }]);
  expect(project.documentAt(RULE)?.name).toBe("Parcel.Rule");
});

test("a link to a folder that contains it is one problem", async () => {
  symlinkSync(root, join(root, "Lakehouse/Land/again"), "junction");
  expect((await loadProject(root)).problems).toMatchObject([{ code: "symlink-loop", path: "Lakehouse/Land/again" }]);
});

test("follows a new file, a renamed folder and a removal", async () => {
  let project = await loadProject(root);
  write(RULE, RULE_TEXT);
  project = await refreshProject(project, root, [RULE]);
  expect(project.documentAt(RULE)?.description).toBe("Holds.");
  renameSync(join(root, "Warehouse/Ops"), join(root, "Warehouse/Sales"));
  project = await refreshProject(project, root, ["Warehouse/Ops", "Warehouse/Sales"]);
  expect(project.documents).toEqual((await loadProject(root)).documents);
  rmSync(join(root, "Lakehouse"), { recursive: true });
  project = await refreshProject(project, root, [""]);
  expect(project.items.map((item) => item.id)).toEqual(["Warehouse/Sales"]);
});

test("finds the project from a folder inside it", () => {
  expect(findProjectRoot(join(root, "Lakehouse/Land/Tables"))).toBe(root);
  expect(looksLikeProject(join(root, "Lakehouse"))).toBe(false);
});
