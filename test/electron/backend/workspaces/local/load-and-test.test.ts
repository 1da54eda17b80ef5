import { rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { UNWATCHED } from "../../../../../electron/backend/work.ts";
import { holdTableFiles } from "../../../../../electron/backend/workspaces/local/table-files.ts";
import type { Progress } from "../../../../../shared/api/progress.ts";
import { UNTRUSTED } from "../../../../../shared/api/python.ts";
import { compileEditorText } from "../../../../../shared/expectation/compile.ts";
import { Refusal } from "../../../../../shared/refusal.ts";
import { stringLiteral } from "../../../../../shared/sql/quote.ts";
import { plainDuckDb } from "../../../../bench/preview-project.ts";
import { editorTextOf } from "../../../../support/expectation-cases.ts";
import { assumption, loadedWorkspace, outcomesOf } from "../../../../support/loaded-workspace.ts";
import { LANDING, OPS, pythonTable, sqlTable } from "../../../../support/preview-project.ts";

vi.setConfig({ testTimeout: 60_000 });

const local = loadedWorkspace(() => Promise.reject(new Refusal(UNTRUSTED, "Trust it first.")));
const { install, write, load, statuses, tableFiles } = local;

const SAMPLE = `selvedge/samples/${OPS}/Shop.Order.csv`;
const SCHEMA = { Id: "int", Note: "varchar(20)" };

/** Named so that the order of the alphabet is the wrong one. */
const CHAIN = {
  [`${OPS}/Shop.Order.sql`]: sqlTable("Shop.Order", { schema: SCHEMA }),
  [`${OPS}/Shop.Noted.sql`]: sqlTable("Shop.Noted", { kind: "View", sql: "select Id, Note from Shop.[Order];" }),
  [`${OPS}/Shop.Counted.sql`]: sqlTable("Shop.Counted", { sql: "select Id, cast(Note as int) as N from Shop.Noted;" }),
  [`${OPS}/Shop.Amount.sql`]: sqlTable("Shop.Amount", { sql: "select sum(N) as Total from Shop.Counted;" }),
  [SAMPLE]: "Id,Note\n1,10\n2,20\n",
  ...assumption(OPS, "Shop.Total", "select Total from Shop.Amount;"),
  ...assumption(OPS, "Shop.Notes", "select Note from Shop.Noted order by Id;"),
};

async function rowsOf(name: string) {
  return (await local.test({ names: [name] }))[name]?.rows.flat();
}

async function log() {
  const { columns, rows } = await local.workspace().catalogue({ table: "Log", filter: "", limit: null });
  return rows.map((row) => Object.fromEntries(columns.map(({ name }, index) => [name, row[index]])));
}

/** Work that is cancelled when it reports this label. */
function cancelledAt(label: string) {
  const controller = new AbortController();
  const report = (progress: Progress) => progress.label === label && controller.abort(new Error("Cancelled"));
  return { signal: controller.signal, report };
}

test("with nothing built, Load and Test say to Build", async () => {
  write(CHAIN);
  const refusal = { code: "not-built", message: expect.stringContaining("selvedge build") };
  await expect(load()).rejects.toMatchObject(refusal);
  await expect(local.test()).rejects.toMatchObject(refusal);
});

test.each([
  ["rows:2..", "passed", 0],
  ["value:Id:gt:2", "failed", 1],
])(
  "a Test of %s has the author's rows, %s, and records Weaver's count of %i",
  async (spelling, verdict, failureCount) => {
    const draft = editorTextOf({ name: "Shop.Ids", sql: "select Id from Shop.Noted order by Id desc;", spelling });
    await install({ ...CHAIN, [`${OPS}/assumptions/Shop.Ids.sql`]: compileEditorText(draft, "tsql", null) });
    await load();
    expect((await local.test())["Shop.Ids"]).toMatchObject({ verdict, rowCount: 2, rows: [["2"], ["1"]] });
    expect((await statuses())["Shop.Ids"]).toMatchObject({ failureCount });
  },
);

describe("Load", () => {
  test("fills the installed Tables in dependency order, and runs no Assumption", async () => {
    await install(CHAIN);
    write({ [`${OPS}/Shop.Amount.sql`]: sqlTable("Shop.Amount", { sql: "select 0 as Total;" }) });
    const report = await load();
    expect(outcomesOf(report)).toEqual(["Shop.Order loaded", "Shop.Counted loaded", "Shop.Amount loaded"]);
    expect([report.ok, report.objects.map(({ rowCount }) => rowCount)]).toEqual([true, [2, 2, 1]]);
    expect(Object.values(await statuses()).map(({ outcome }) => outcome)).toEqual(["Pending", "Pending"]);
    expect((await log()).map((row) => row["Task type"])).toEqual(["load", "load", "load"]);
    expect(await rowsOf("Shop.Total")).toEqual(["30"]);
  });

  test("a selection loads just those Tables, from their loaded dependencies", async () => {
    await install(CHAIN);
    const [early] = (await load({ names: ["Shop.Counted"] })).objects;
    expect(early).toMatchObject({ outcome: "blocked", message: expect.stringContaining("Shop.Order has not loaded") });
    await load();
    write({ [SAMPLE]: "Id,Note\n1,7\n" });
    expect(outcomesOf(await load({ names: ["Shop.Amount", "Shop.Counted"] }))).toEqual([
      "Shop.Counted loaded",
      "Shop.Amount loaded",
    ]);
    expect(await rowsOf("Shop.Total")).toEqual(["30"]);
    await load({ names: ["Shop.Order"] });
    expect([await rowsOf("Shop.Notes"), await rowsOf("Shop.Total")]).toEqual([["7"], ["30"]]);
    await expect(load({ names: ["Shop.Total"] })).rejects.toMatchObject({ code: "unknown-name" });
  });

  test("goes on past a failure, which leaves the old rows, blocks what reads them and logs no value", async () => {
    await install({ ...CHAIN, [`${OPS}/Shop.Zero.sql`]: sqlTable("Shop.Zero", { sql: "select 0 as N;" }) });
    await load();
    write({ [SAMPLE]: "Id,Note\n1,private\n" });
    const report = await load();
    expect(outcomesOf(report)).toEqual([
      "Shop.Order loaded",
      "Shop.Counted failed",
      "Shop.Amount blocked",
      "Shop.Zero loaded",
    ]);
    expect(report.ok).toBe(false);
    expect(report.objects[2]?.message).toMatch(/^Shop.Counted did not load\. .*Shop.Counted.sql, line 6: .*private/);
    expect(await rowsOf("Shop.Total")).toEqual(["30"]);
    expect(JSON.stringify(await log())).not.toContain("private");
  });

  test("marks all that reads the rows which a failure left, until a Load succeeds", async () => {
    await install(CHAIN);
    await load();
    const standing = async () => [
      (await local.test())["Shop.Notes"]?.warnings.map(({ code }) => code),
      (await statuses())["Shop.Notes"]?.isStale,
    ];
    write({ [SAMPLE]: "Id,Note\nprivate,1\n" });
    expect((await load()).objects[0]).toMatchObject({
      outcome: "blocked",
      message: expect.stringContaining("private"),
    });
    expect(await standing()).toEqual([["load-failed"], true]);
    expect(local.filesHolding(local.folders.workspace, "private")).toEqual([]);
    write({ [SAMPLE]: CHAIN[SAMPLE]! });
    await load({}, true);
    expect(await standing()).toEqual([[], false]);
  });

  test("empties a Table with no load once its sample has gone", async () => {
    const header = "Has load procedure: false\n";
    await install({ ...CHAIN, [`${OPS}/Shop.Order.sql`]: sqlTable("Shop.Order", { schema: SCHEMA, header }) });
    await load();
    await local.test();
    await statuses();
    local.remove(SAMPLE);
    expect(outcomesOf(await load({ names: ["Shop.Order"] }))).toEqual(["Shop.Order removed"]);
    expect((await statuses())["Shop.Notes"]?.isStale).toBe(true);
    expect((await local.test())["Shop.Notes"]?.verdict).toBe("blocked");
  });

  test.each([
    [OPS, "Far.dbo.Away", ["External", "Far", "dbo", "Away"]],
    [OPS, "Other.Thing", ["External", null, "Other", "Thing"]],
    [LANDING, "Other.Thing", ["External", null, "Other", "Thing"]],
  ])("logs what %s reads as %s by that name, and makes its readers stale", async (itemId, name, target) => {
    await install({
      [`selvedge/samples/External/${name}.csv`]: "Id\n4\n",
      ...assumption(itemId, "Shop.Far", `select Id from ${name};`, "Dependencies: []\n"),
    });
    const isStale = async () => (await statuses())["Shop.Far"]?.isStale;
    await local.test();
    await load();
    expect(await isStale()).toBe(true);
    expect([await rowsOf("Shop.Far"), await isStale()]).toEqual([["4"], false]);
    await load();
    expect(await isStale()).toBe(true);
    const [latest] = await log();
    expect(["Target type", "Target name", "Schema name", "Object name"].map((key) => latest?.[key])).toEqual(target);
  });

  test("passes over what is as it was, but never over what read the clock", async () => {
    const clock = sqlTable("Shop.Stamp", { sql: "select cast(sysutcdatetime() as date) as Day;" });
    await install({ ...CHAIN, [`${OPS}/Shop.Stamp.sql`]: clock });
    const reloaded = async () => outcomesOf(await load({}, true)).filter((line) => !line.endsWith("unchanged"));
    expect(await reloaded()).toHaveLength(4);
    expect(await reloaded()).toEqual(["Shop.Stamp loaded"]);
    write({ "selvedge/settings.yml": "as_of: 2026-03-01 09:00:00\n" });
    expect(await reloaded()).toHaveLength(4);
    expect(await reloaded()).toEqual([]);
    await install({
      [`${OPS}/Shop.Amount.sql`]: sqlTable("Shop.Amount", { sql: "select max(N) as Total from Shop.Counted;" }),
    });
    expect(await reloaded()).toEqual(["Shop.Amount loaded"]);
    write({ [SAMPLE]: "Id,Note\n1,7\n" });
    expect(await reloaded()).toEqual(["Shop.Order loaded", "Shop.Counted loaded", "Shop.Amount loaded"]);
  });

  test("gives a Table Weaver's columns, with the time of the Load", async () => {
    await install({
      [`${OPS}/Shop.Order.sql`]: sqlTable("Shop.Order", { schema: SCHEMA, header: "Primary key: Id\nIdentity: Sk\n" }),
      [SAMPLE]: "Id,Note\n5,a\n",
      "selvedge/settings.yml": "as_of: 2026-03-01 09:00:00\n",
      ...assumption(OPS, "Shop.Managed", "select Sk, [Row insert datetime] from Shop.[Order];"),
    });
    await load();
    write({ "selvedge/settings.yml": "as_of: 2027-01-01 00:00:00\n" });
    expect((await local.test())["Shop.Managed"]).toMatchObject({
      rows: [["1", "2026-03-01 09:00:00"]],
      warnings: [{ code: "invented-value" }],
      sources: [{ origin: "sample", files: [SAMPLE], generated: false }],
    });
  });

  test("carries the mark of generated rows through every table that rests on them", async () => {
    await install(CHAIN);
    local.remove(SAMPLE);
    const [file, duckDb] = [join(local.root, SAMPLE.replace("csv", "parquet")), await plainDuckDb()];
    const options = "format parquet, kv_metadata {'selvedge.generated': 'true'}";
    await duckDb.run(`copy (select 1 as Id, '2' as Note) to ${stringLiteral(file, "duckdb")} (${options})`);
    duckDb.closeSync();
    await load();
    expect((await local.test())["Shop.Total"]?.sources).toMatchObject([{ origin: "derived", generated: true }]);
  });

  test("copies the samples of External names and Views, and reads through a logical shortcut", async () => {
    const [far, view] = ["selvedge/samples/External/Far.dbo.Away.csv", `selvedge/samples/${OPS}/Shop.Noted.csv`];
    await install({
      ...CHAIN,
      [far]: "Id\n4\n",
      [view]: "Id,Note\n1,5\n",
      [`${LANDING}/Tables/Shop__Raw.py`]: pythonTable("Shop.Raw", { id: "int" }),
      [`selvedge/samples/${LANDING}/Shop.Raw.csv`]: "id\n9\n",
      [`${OPS}/shortcuts.yml`]: `logical:\n  ${OPS}/Shop.Raw: ${LANDING}/Tables/Shop.Raw\n`,
      ...assumption(OPS, "Shop.Far", "select Id from Far.dbo.Away union all select id from Shop.Raw order by 1;"),
    });
    expect((await load()).ok).toBe(true);
    write({ [far]: "Id\n0\n" });
    local.remove(view);
    expect([await rowsOf("Shop.Far"), await rowsOf("Shop.Notes")]).toEqual([["4", "9"], ["5"]]);
    expect(outcomesOf(await load({}, true))).toContain("Shop.Noted removed");
    expect([await rowsOf("Shop.Far"), await rowsOf("Shop.Total")]).toEqual([["0", "9"], ["30"]]);
  });

  test("keeps its tables when the cache is deleted, and sweeps old files once nobody may be reading them", async () => {
    await install(CHAIN);
    await load();
    const first = tableFiles();
    writeFileSync(join(local.folders.workspace, "tables", "orphan.parquet"), "half");
    const reader = await holdTableFiles(local.folders.workspace, UNWATCHED.signal);
    await load();
    expect(tableFiles()).toHaveLength(7);
    await reader.release(async () => null);
    rmSync(local.cacheFolder, { recursive: true });
    expect(await rowsOf("Shop.Notes")).toEqual(["10", "20"]);
    expect(tableFiles()).toHaveLength(3);
    expect(tableFiles().filter((name) => first.includes(name))).toEqual([]);
  });

  test.each([
    ["deleted", (file: string) => rmSync(file)],
    ["cut short", (file: string) => truncateSync(file, 20)],
  ])("takes a table whose file was %s for one that has not loaded", async (_, damage) => {
    await install(CHAIN);
    await load();
    for (const name of tableFiles()) damage(join(local.folders.workspace, "tables", name));
    expect((await local.test())["Shop.Total"]?.message).toContain("Shop.Amount has not loaded");
    await load({}, true);
    expect(await rowsOf("Shop.Total")).toEqual(["30"]);
  });

  test("two at once, beside a Test, leave every table whole", async () => {
    await install(CHAIN);
    await load();
    const [one, other, rows] = await Promise.all([load(), load(), rowsOf("Shop.Total")]);
    expect([one.ok, other.ok, rows, await rowsOf("Shop.Total")]).toEqual([true, true, ["30"], ["30"]]);
    expect(tableFiles()).toHaveLength(3);
  });

  test("keeps what had loaded before a cancel", async () => {
    await install(CHAIN);
    await expect(load({}, false, cancelledAt("Loading Shop.Counted"))).rejects.toThrow("Cancelled");
    expect(outcomesOf(await load({}, true))).toEqual([
      "Shop.Order unchanged",
      "Shop.Counted loaded",
      "Shop.Amount loaded",
    ]);
  });
});

describe("Test", () => {
  test("loads nothing, and is Blocked with the way out", async () => {
    await install({
      ...CHAIN,
      [`${LANDING}/Tables/Shop__Raw.py`]: pythonTable("Shop.Raw", { id: "int" }),
      ...assumption(LANDING, "Shop.RawRule", "select id from Shop.Raw;"),
    });
    const results = await local.test();
    expect(results["Shop.Total"]?.message).toBe('Shop.Amount has not loaded. Run Load ("selvedge load").');
    expect(results["Shop.RawRule"]).toMatchObject({
      message: expect.stringContaining("Shop.Raw has no sample"),
      missing: [{ name: "Shop.Raw" }],
    });
    expect(Object.values(await statuses()).map(({ outcome }) => outcome)).toEqual(["Blocked", "Blocked", "Blocked"]);
    expect(tableFiles()).toEqual([]);
    const raw = (await load()).objects.find(({ id }) => id.endsWith("Shop.Raw"));
    expect(raw).toMatchObject({ outcome: "blocked", message: expect.stringMatching(/Trust it first.*Shop.Raw.csv/) });
  });

  test("runs the installed text, goes on past failures, and records each outcome but no row", async () => {
    const python =
      '"""\nAssumption ID: Shop.Python\nDescription: A rule.\n"""\nfrom weaver import Assumption\n\nclass Shop__Python(Assumption):\n    def read(self):\n        return None\n';
    await install({
      [`${OPS}/Shop.Order.sql`]: sqlTable("Shop.Order", { schema: SCHEMA }),
      [SAMPLE]: "Id,Note\n1,private\n2,private\n",
      [`${LANDING}/assumptions/Shop__Python.py`]: python,
      [`${OPS}/tests/Shop.Same.sql`]:
        "/*\nTest ID: Shop.Same\nDescription: Equal.\n*/\nselect 1 as Id;\nselect Id from Shop.[Order];\n",
      ...assumption(OPS, "Shop.Cast", "select cast(Note as int) as N from Shop.[Order];"),
      ...assumption(OPS, "Shop.Divides", "select Id / (Id - 1) as N from Shop.[Order];"),
      ...assumption(OPS, "Shop.Fails", "select Note from Shop.[Order];"),
      ...assumption(OPS, "Shop.Holds", "select Note from Shop.[Order] where Id < 0;"),
      ...assumption(LANDING, "Shop.Beyond", "select xpath_string('<a>b</a>', 'a') as x;"),
    });
    await load();
    write(assumption(OPS, "Shop.Holds", "select 1 as Edited;"));
    const results = await local.test();
    expect(results["Shop.Fails"]?.rows).toEqual([["private"], ["private"]]);
    expect(results["Shop.Cast"]?.message).toContain("private");
    expect(results["Shop.Holds"]?.warnings).toMatchObject([{ code: "changed-since-build" }]);
    expect(results["Shop.Fails"]?.warnings).toEqual([]);
    expect([results["Shop.Python"]?.needs, results["Shop.Beyond"]?.needs]).toEqual(["trust", "trust"]);
    expect(await statuses()).toMatchObject({
      "Shop.Cast": { outcome: "Error", failureCount: null, isNotRunHere: false },
      "Shop.Divides": { outcome: "Error", message: expect.stringMatching(/zero/i) },
      "Shop.Fails": { outcome: "Failed", failureCount: 2 },
      "Shop.Holds": { outcome: "Succeeded", failureCount: 0 },
      "Shop.Same": { outcome: "Failed", failureCount: 1 },
      "Shop.Python": { outcome: "Error", isNotRunHere: true },
      "Shop.Beyond": {
        outcome: "Error",
        isNotRunHere: true,
        message: expect.stringMatching(/xpath_string.*Trust it first/is),
      },
    });
    const holding = local.filesHolding(local.folders.workspace, "private");
    expect(holding.filter((name) => !name.startsWith("tables"))).toEqual([]);
  });

  test("runs only what is selected", async () => {
    await install(CHAIN);
    expect(Object.keys(await local.test({ items: [OPS], names: ["Shop.Total"] }))).toEqual(["Shop.Total"]);
    expect((await statuses())["Shop.Notes"]?.outcome).toBe("Pending");
    await expect(local.test({ names: ["shop.total"] })).rejects.toMatchObject({ code: "unknown-name" });
  });

  test("records what had ended before a cancel", async () => {
    const names = Array.from({ length: 30 }, (_, index) => `Shop.Rule${index + 10}`);
    await install(Object.assign({}, ...names.map((name) => assumption(OPS, name, "select 1 as One;"))));
    await expect(local.test({}, cancelledAt("Testing Shop.Rule30"))).rejects.toThrow("Cancelled");
    const recorded = await statuses();
    expect(recorded["Shop.Rule39"]?.outcome).toBe("Pending");
    expect(Object.values(recorded).filter(({ outcome }) => outcome === "Failed").length).toBeGreaterThanOrEqual(13);
    expect(new Set(Object.values(recorded).map(({ outcome }) => outcome))).toEqual(new Set(["Failed", "Pending"]));
  });
});
