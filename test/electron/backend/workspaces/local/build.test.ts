import { cpSync, existsSync, readdirSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadProject } from "../../../../../electron/backend/project/load-project.ts";
import { loadPythonParser } from "../../../../../electron/backend/project/python-parser.ts";
import { readBuild, readFiles } from "../../../../../electron/backend/workspaces/local/installed.ts";
import { createProject } from "../../../../../shared/project/project.ts";
import { CATALOGUE_TABLES } from "../../../../../shared/workspace/model.ts";
import { catalogueOf, pythonAssumption } from "../../../../support/catalogue-project.ts";
import { sqlTable } from "../../../../support/preview-project.ts";
import { assumptionText, projectOnDisk, RULE, scratchFolder, tableText } from "../../../../support/project-on-disk.ts";

const [OPS, MART, LANDING] = ["Warehouse/Ops", "Warehouse/Mart", "Lakehouse/Landing"];
const [TABLE, CHECK, NOTES] = [`${OPS}/Parcel.Parcel`, `${OPS}/Parcel.HasTown`, `${LANDING}/lib/notes.txt`];
const EDITED_RULE = { [RULE]: assumptionText("Parcel.HasTown", "select 1 as a from Parcel.Parcel;") };
const EDITED_TABLE = { [`${TABLE}.sql`]: `${tableText("Parcel.Parcel")}-- edited\n` };
const OTHER_RULE = { [`${OPS}/assumptions/Parcel.Other.sql`]: assumptionText("Parcel.Other") };
const DOWNSTREAM = {
  [`${MART}/shortcuts.yml`]: `logical:\n  ${MART}/Ops.Parcel: ${TABLE}\n`,
  [`${MART}/Mart.Total.sql`]: sqlTable("Mart.Total", { sql: "select * from Ops.Parcel;" }),
};

async function built(files: Record<string, string | Uint8Array> = {}) {
  const local = await catalogueOf(projectOnDisk(files));
  await local.changes();
  const everything = () =>
    Promise.all([...CATALOGUE_TABLES.map((table) => local.rows(table)), local.store.read(readFiles)]);
  return { ...local, everything };
}

describe("a Build", () => {
  test("installs each declaration with its runnable form, and evaluates nothing", async () => {
    const local = await catalogueOf(projectOnDisk());
    expect(await local.changes()).toEqual({ [TABLE]: "installed", [CHECK]: "installed", [NOTES]: "installed" });
    expect(await local.rows("TestStatus")).toMatchObject([
      { "Object name": "HasTown", "Test type": "Assumption", Result: "Pending", "Failure count": null },
    ]);
    expect((await local.rows("Registry")).map((row) => [row["Object name"], row["Object role"]])).toEqual([
      ["notes.txt", "Load"],
      ["Parcel", "Data"],
      ["Assumption Parcel.HasTown", "Assumption"],
      ["Load Parcel.Parcel", "Load"],
    ]);
    expect([await local.rows("Log"), await local.loadedIds()]).toEqual([[], []]);
  });

  test("reports what is unchanged, and leaves it exactly as it is, whatever its line ends", async () => {
    const local = await built();
    await local.recordRuns(CHECK, { outcome: "Failed", failureCount: 3 });
    const before = [await local.everything(), await local.store.read(readBuild)];
    local.write({ [RULE]: assumptionText("Parcel.HasTown").replaceAll("\n", "\r\n") });
    expect((await local.build()).objects.map(({ outcome }) => outcome)).toEqual(Array(3).fill("unchanged"));
    expect([await local.everything(), await local.store.read(readBuild)]).toEqual(before);
  });

  test("makes a rebuilt Assumption Pending, and no other", async () => {
    const local = await built(OTHER_RULE);
    for (const id of [CHECK, `${OPS}/Parcel.Other`]) await local.recordRuns(id, { outcome: "Failed", failureCount: 3 });
    local.write(EDITED_RULE);
    expect(await local.changes()).toEqual({ [CHECK]: "rebuilt" });
    expect(await local.rows("TestStatus")).toMatchObject([
      { Result: "Pending", "Failure count": null, "Workflow ID": null, "Completed datetime": null },
      { Result: "Failed", "Failure count": "3" },
    ]);
  });

  test("removes what is gone with its status and its rows, and keeps the Log", async () => {
    const local = await built();
    await local.recordLoad(TABLE);
    await local.recordRuns(CHECK, {});
    local.remove(OPS);
    expect(await local.changes()).toEqual({ [CHECK]: "removed", [TABLE]: "removed" });
    const counts = await Promise.all(CATALOGUE_TABLES.map(async (table) => [table, (await local.rows(table)).length]));
    expect(Object.fromEntries(counts)).toEqual({
      TestDictionary: 0,
      Registry: 1,
      Dependency: 0,
      TestStatus: 0,
      Log: 2,
    });
    expect(await local.loadedIds()).toEqual([]);
  });

  test("changes nothing where Check fails", async () => {
    const local = await built();
    const before = await local.everything();
    local.write({ ...EDITED_TABLE, [RULE]: assumptionText("Parcel.HasTown", "select 1 from Parcel.Gone;") });
    expect(await local.build()).toMatchObject({ ok: false, objects: [], problems: [{ code: "unknown-dependency" }] });
    expect(await local.everything()).toEqual(before);
  });

  test("changes nothing when it is cancelled at its last step, or fails within it", async () => {
    const local = await built();
    const before = await local.everything();
    local.write({ ...EDITED_TABLE, ...EDITED_RULE });
    const cancel = new AbortController();
    const report = ({ label }: { label: string }) => {
      if (label === "Installing") setImmediate(() => cancel.abort());
    };
    await expect(local.build({}, { signal: cancel.signal, report })).rejects.toThrow("aborted");
    await local.store.transaction((database) =>
      database.exec("create trigger trip before insert on build begin select raise(abort, 'tripped'); end"),
    );
    await expect(local.build()).rejects.toThrow("tripped");
    expect(await local.everything()).toEqual(before);
  });

  test("runs twice at once as one after the other", async () => {
    const local = await catalogueOf(projectOnDisk());
    const both = await Promise.all([local.changes(), local.changes()]);
    expect(both.map((changes) => Object.keys(changes).length).toSorted((a, b) => a - b)).toEqual([0, 3]);
  });

  test("takes the rows of a changed Table and of all below it, and leaves its Assumptions' status", async () => {
    const local = await built({ ...DOWNSTREAM, [`${OPS}/Parcel.Apart.sql`]: tableText("Parcel.Apart") });
    await local.recordLoad(TABLE, `${MART}/Mart.Total`, `${OPS}/Parcel.Apart`);
    await local.recordRuns(CHECK, {});
    local.write(EDITED_TABLE);
    expect(Object.keys(await local.changes())).toEqual([`${MART}/Mart.Total`, `${MART}/Ops.Parcel`, TABLE]);
    expect(await local.loadedIds()).toEqual([`${OPS}/Parcel.Apart`]);
    expect(await local.statusOf(CHECK)).toMatchObject({ outcome: "Succeeded" });
  });

  test("keeps the rows of a Table that prohibits a rebuild", async () => {
    const local = await built();
    await local.recordLoad(TABLE);
    local.write({ [`${TABLE}.sql`]: tableText("Parcel.Parcel").replace("Schema:", "Prohibit rebuild: true\nSchema:") });
    expect([await local.changes(), await local.changes()]).toEqual([{ [TABLE]: "skipped" }, {}]);
    expect(await local.loadedIds()).toEqual([TABLE]);
  });

  test("follows a Description that another file gives, without a rebuild", async () => {
    const local = await built({ [RULE]: assumptionText("Parcel.HasTown").replace("A rule.", "$Parcel.Parcel") });
    const [before] = await local.rows("TestDictionary");
    local.write({ [`${TABLE}.sql`]: tableText("Parcel.Parcel").replace("One row a parcel.", "Parcels.") });
    expect(await local.changes()).toEqual({ [TABLE]: "rebuilt" });
    const [after] = await local.rows("TestDictionary");
    expect(after).toEqual({ ...before, Description: "Parcels.", "Row update datetime": after!["Row update datetime"] });
    expect(after!["Row update datetime"]).not.toBe(before!["Row update datetime"]);
  });

  test("lets an id pass from SQL to Python, and from an Assumption to a Table", async () => {
    const sql = `${LANDING}/assumptions/Parcel.Rule.sql`;
    const local = await built({ [sql]: assumptionText("Parcel.Rule", "select 1;") });
    for (const path of [sql, RULE]) local.remove(path);
    local.write({
      [`${LANDING}/assumptions/Parcel__Rule.py`]: pythonAssumption("Parcel.Rule", ""),
      [`${CHECK}.sql`]: tableText("Parcel.HasTown"),
    });
    expect(await local.changes()).toEqual({ [`${LANDING}/Parcel.Rule`]: "rebuilt", [CHECK]: "rebuilt" });
    expect((await local.workspace.health()).statuses).toMatchObject([
      { path: `${LANDING}/assumptions/Parcel__Rule.py`, isChanged: false },
    ]);
    expect(await local.rows("TestDictionary")).toHaveLength(1);
  });

  test("keeps all that makes the project again", async () => {
    const root = scratchFolder();
    cpSync(join(import.meta.dirname, "../../../../../resources/example"), root, { recursive: true });
    const local = await catalogueOf(root);
    await local.changes();
    const files = (await local.store.read(readFiles))!;
    const [original, pythonParser] = [await loadProject(root), await loadPythonParser()];
    const again = createProject(
      files.map(({ entry }) => entry),
      { pythonParser },
    );
    expect([again.items, again.documents, again.problems]).toEqual([
      original.items,
      original.documents,
      original.problems,
    ]);
    for (const { id } of original.items) expect(again.relationsOf(id)).toEqual(original.relationsOf(id));
    const copies = files.filter(({ address }) => address !== null);
    expect(copies).toHaveLength(4);
    for (const { entry, address } of copies) {
      expect(readFileSync(join(local.store.contentFolder, address!))).toEqual(readFileSync(join(root, entry.path)));
    }
  });

  test("copies a changed data file, and removes the old copy once nothing can be reading it", async () => {
    const local = await built();
    const copies = () => readdirSync(local.store.contentFolder).map((name) => join(local.store.contentFolder, name));
    for (const copy of copies()) utimesSync(copy, 0, 0);
    local.write({ [NOTES]: "new" });
    expect(await local.changes()).toEqual({ [NOTES]: "rebuilt" });
    expect(copies()).toHaveLength(2);
    for (const copy of copies()) utimesSync(copy, 0, 0);
    await local.changes();
    expect(copies().map((copy) => readFileSync(copy, "utf8"))).toEqual(["new"]);
  });
});

describe("a selection", () => {
  test("of an item leaves the others, which catch up at their own Build", async () => {
    const local = await built(DOWNSTREAM);
    local.write(EDITED_TABLE);
    local.remove(LANDING);
    expect(await local.changes({ items: [OPS] })).toEqual({ [TABLE]: "rebuilt" });
    expect(await local.changes({ items: [MART] })).toEqual({
      [`${MART}/Mart.Total`]: "rebuilt",
      [`${MART}/Ops.Parcel`]: "rebuilt",
    });
    expect(await local.changes({ items: [LANDING] })).toEqual({ [NOTES]: "removed" });
    expect(await local.changes()).toEqual({});
  });

  test("of a name installs or removes only that", async () => {
    const local = await built(OTHER_RULE);
    local.write({ ...EDITED_TABLE, ...EDITED_RULE });
    local.remove(`${OPS}/assumptions/Parcel.Other.sql`);
    expect(await local.changes({ names: ["Parcel.HasTown"] })).toEqual({ [CHECK]: "rebuilt" });
    expect(JSON.stringify(await local.store.read(readFiles))).not.toContain("-- edited");
    expect(await local.changes({ names: ["Parcel.Other"] })).toEqual({ [`${OPS}/Parcel.Other`]: "removed" });
    expect(await local.changes()).toEqual({ [TABLE]: "rebuilt" });
  });

  test("of a name brings the shortcuts that it needs", async () => {
    const local = await catalogueOf(projectOnDisk(DOWNSTREAM));
    expect(Object.keys(await local.changes({ names: ["Mart.Total"] }))).toEqual([
      `${MART}/Mart.Total`,
      `${MART}/Ops.Parcel`,
    ]);
  });

  test("of a name brings its helpers, and so resets another Assumption that imports one", async () => {
    const rule = (name: string) => ({
      [`${LANDING}/assumptions/A__${name}.py`]: pythonAssumption(`A.${name}`, "import lib.limit"),
    });
    const local = await built({ ...rule("One"), ...rule("Two"), [`${LANDING}/lib/limit.py`]: "n = 1\n" });
    await local.recordRuns(`${LANDING}/A.Two`, {});
    local.write({ [`${LANDING}/lib/limit.py`]: "n = 2\n" });
    expect(Object.values(await local.changes({ names: ["A.One"] }))).toEqual(["rebuilt", "rebuilt", "rebuilt"]);
    expect(await local.statusOf(`${LANDING}/A.Two`)).toMatchObject({ outcome: "Pending" });
  });

  test.each([
    [{ items: ["Warehouse/Nope"] }, `Choose from ${LANDING}, ${OPS}.`],
    [{ names: ["Parcel.HasTown", "parcel.parcel"] }, "write Parcel.Parcel."],
    [{ items: [LANDING], names: ["Parcel.HasTown"] }, `no object called Parcel.HasTown in ${LANDING}`],
  ])("of %j is refused, and creates no catalogue", async (selection, message) => {
    const local = await catalogueOf(projectOnDisk());
    await expect(local.build(selection)).rejects.toThrow(message);
    expect(existsSync(local.file)).toBe(false);
  });
});
