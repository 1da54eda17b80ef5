import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readLoaded, switchTable } from "../../../../../electron/backend/workspaces/local/records.ts";
import type { CatalogueQuery } from "../../../../../shared/workspace/model.ts";
import { catalogueOf, pythonAssumption } from "../../../../support/catalogue-project.ts";
import { pythonTable, sqlTable } from "../../../../support/preview-project.ts";
import { assumptionText, projectOnDisk, RULE, tableText } from "../../../../support/project-on-disk.ts";

const [OPS, LANDING] = ["Warehouse/Ops", "Lakehouse/Landing"];
const [TABLE, CHECK] = [`${OPS}/Parcel.Parcel`, `${OPS}/Parcel.HasTown`];

async function built(files: Record<string, string> = {}) {
  const local = await catalogueOf(projectOnDisk(files));
  await local.changes();
  return local;
}

describe("health", () => {
  test("of a project that was never built creates nothing", async () => {
    const local = await catalogueOf(projectOnDisk());
    const { workspace, store } = local;
    workspace.watch(() => {});
    expect(await workspace.health()).toEqual({ builtAt: null, statuses: [], days: [] });
    expect([await workspace.history(CHECK), await local.rows("Log"), await local.rows("Registry")]).toEqual([
      [],
      [],
      [],
    ]);
    expect(existsSync(store.folder)).toBe(false);
  });

  test("gives each status as it was recorded", async () => {
    const local = await built();
    expect(await local.statusOf(CHECK)).toMatchObject({ outcome: "Pending", completedAt: null, isStale: false });
    await local.recordRuns(CHECK, { outcome: "Error", failureCount: null, message: "No DAX.", isNotRunHere: true });
    expect(await local.statusOf(CHECK)).toEqual({
      id: CHECK,
      path: RULE,
      outcome: "Error",
      failureCount: null,
      message: "No DAX.",
      isNotRunHere: true,
      completedAt: "2026-03-01T10:00:00.250Z",
      milliseconds: 250,
      isChanged: false,
      isStale: false,
    });
  });

  test("tells whether the file has changed or gone since the Build", async () => {
    const local = await built();
    local.write({ [RULE]: "broken" });
    expect(await local.statusOf(CHECK)).toMatchObject({ isChanged: true, path: RULE });
    local.write({ [RULE]: assumptionText("Parcel.HasTown") });
    expect(await local.statusOf(CHECK)).toMatchObject({ isChanged: false });
    local.remove(RULE);
    expect(await local.statusOf(CHECK)).toMatchObject({ isChanged: true, path: null });
  });

  test("counts a change to a helper, however far off, and to no other module", async () => {
    const local = await built({
      [`${LANDING}/assumptions/A__B.py`]: pythonAssumption("A.B", "import lib.near"),
      [`${LANDING}/lib/near.py`]: "from . import far\n",
      [`${LANDING}/lib/far.py`]: "",
    });
    local.write({ [`${LANDING}/lib/unused.py`]: "n = 1\n" });
    expect(await local.statusOf(`${LANDING}/A.B`)).toMatchObject({ isChanged: false });
    local.write({ [`${LANDING}/lib/far.py`]: "n = 1\n" });
    expect(await local.statusOf(`${LANDING}/A.B`)).toMatchObject({ isChanged: true });
  });

  test.each([
    ["the Table behind its View", `${OPS}/Parcel.Copy`, true],
    ["a table outside the project", "External/far.dbo.away#tsql", true],
    ["what that Table is loaded from", TABLE, false],
  ])("knows whether a load of %s makes a run stale", async (_, loaded, isStale) => {
    const local = await built({
      [`${OPS}/Parcel.Copy.sql`]: sqlTable("Parcel.Copy", { sql: "select * from Parcel.Parcel;" }),
      [`${OPS}/Parcel.Shown.sql`]: sqlTable("Parcel.Shown", { kind: "View", sql: "select * from Parcel.Copy" }),
      [RULE]: assumptionText("Parcel.HasTown", "select 1 a from Parcel.Shown cross join Far.dbo.Away;"),
    });
    await local.recordLoad(loaded);
    await local.recordRuns(CHECK, {});
    expect(await local.statusOf(CHECK)).toMatchObject({ isStale: false });
    await local.recordLoad(loaded);
    expect(await local.statusOf(CHECK)).toMatchObject({ isStale });
  });

  const view = (sql: string) => ({ [`${OPS}/Parcel.Shown.sql`]: sqlTable("Parcel.Shown", { kind: "View", sql }) });
  const copy = (sql: string) => ({ [`${OPS}/Parcel.Copy.sql`]: sqlTable("Parcel.Copy", { sql }) });
  const shortcut = (name: string) => ({
    [`${OPS}/shortcuts.yml`]: `logical:\n  ${OPS}/Parcel.Link: ${LANDING}/Tables/Parcel.${name}\n`,
  });

  test.each([
    ["its View is rebuilt", view("select * from Parcel.Copy where 1 = 0"), true],
    ["the Table behind that is rebuilt, and so empty", copy("select 2 as a;"), true],
    ["its shortcut is given another target", shortcut("Two"), true],
    ["the collation changes", { "selvedge/settings.yml": "collation: Latin1_General_100_CI_AS_KS_WS_SC_UTF8" }, true],
    ["the clock is fixed", { "selvedge/settings.yml": "as_of: 2026-03-01" }, true],
    ["a limit changes", { "selvedge/settings.yml": "time_limit_seconds: 5" }, false],
    ["the settings cannot be read", { "selvedge/settings.yml": "as_of: soon" }, false],
    [
      "another Table is installed",
      { [`${OPS}/Parcel.New.sql`]: sqlTable("Parcel.New", { sql: "select 1 a;" }) },
      false,
    ],
  ])("knows whether a run is stale once %s", async (_, files, isStale) => {
    const local = await built({
      ...copy("select 1 as a;"),
      ...view("select * from Parcel.Copy"),
      ...shortcut("One"),
      [`${LANDING}/Tables/Parcel__One.py`]: pythonTable("Parcel.One", { id: "int" }),
      [`${LANDING}/Tables/Parcel__Two.py`]: pythonTable("Parcel.Two", { id: "int" }),
      [RULE]: assumptionText("Parcel.HasTown", "select 1 a from Parcel.Shown cross join Parcel.Link;"),
    });
    await local.recordLoad(`${OPS}/Parcel.Copy`, `${LANDING}/Tables/Parcel.One`, `${LANDING}/Tables/Parcel.Two`);
    await local.recordRuns(CHECK, {});
    expect(await local.statusOf(CHECK)).toMatchObject({ isStale: false });
    local.write(files);
    await local.changes();
    expect(await local.statusOf(CHECK)).toMatchObject({ outcome: "Succeeded", isStale });
  });

  test("totals the latest 30 days, and history has the latest 100 runs", async () => {
    const local = await built();
    const outcomes = ["Succeeded", "Failed", "Error", "Blocked"] as const;
    const runs = Array.from({ length: 160 }, (_, n) => {
      const time = new Date(Date.UTC(2026, 0, 1, n * 6)).toISOString();
      return { outcome: outcomes[n % 4]!, failureCount: n, startedAt: time, completedAt: time };
    });
    await local.recordRuns(CHECK, ...runs);
    const { days } = await local.workspace.health();
    expect([days.length, days[0]]).toEqual([30, { day: "2026-01-11", succeeded: 1, failed: 1, notJudged: 2 }]);
    const history = await local.workspace.history(CHECK);
    expect(history.map(({ failureCount }) => failureCount)).toEqual(
      runs.slice(60).map(({ failureCount }) => failureCount),
    );
  });
});

describe("work that a Build overtakes", () => {
  test("is logged, and leaves the new Assumption Pending", async () => {
    const local = await built();
    const { generation } = await local.attempt(CHECK);
    local.write({ [RULE]: assumptionText("Parcel.HasTown", "select 1 a;") });
    await local.changes();
    await local.recordRuns(CHECK, { generation });
    expect([await local.rows("TestStatus"), await local.rows("Log")]).toMatchObject([
      [{ Result: "Pending" }],
      [{ Result: "Succeeded" }],
    ]);
  });

  test("gives the new Table no rows", async () => {
    const local = await built();
    const attempt = await local.attempt(TABLE);
    local.write({ [`${TABLE}.sql`]: `${tableText("Parcel.Parcel")}\n` });
    await local.changes();
    const content = { file: "old.parquet", description: null, fingerprint: "" };
    expect(await local.store.transaction((database) => switchTable(database, attempt, content))).toBeNull();
    expect((await local.store.read(readLoaded))?.size).toBe(0);
  });
});

describe("the catalogue", () => {
  test("logs with Weaver's values", async () => {
    const local = await built();
    await local.recordRuns(CHECK, { outcome: "Failed", failureCount: 2, details: { long: "x".repeat(5000) } });
    const [row] = await local.rows("Log");
    expect(row).toMatchObject({
      "Log SK": expect.stringMatching(/^[\da-f]{32}$/),
      "Task type": "test",
      "Target type": "Warehouse",
      "Target name": "Ops",
      "Schema name": "Parcel",
      "Object name": "HasTown",
      Result: "Failed",
      "Completed datetime": "2026-03-01 10:00:00.250000",
      "Duration milliseconds": "250",
      "Row delete datetime": "9999-12-31 23:59:59.999999",
    });
    expect(row!.Details).toHaveLength(4000);
  });

  test("is browsed from the Log's latest row, by a filter that is plain text in any case", async () => {
    const local = await built();
    const messages = ["ÉCLAIR's 100%", ...Array.from({ length: 10_001 }, (_, n) => `run ${n}`)];
    await local.recordRuns(CHECK, ...messages.map((message) => ({ message })));
    async function page(query: Omit<CatalogueQuery, "table">) {
      const { columns, rows, hasMore } = await local.workspace.catalogue({ table: "Log", ...query });
      return [rows.map((row) => row[columns.findIndex(({ name }) => name === "Message")]), hasMore];
    }
    expect(await page({ filter: "", limit: 2 })).toEqual([["run 10000", "run 9999"], true]);
    expect(await page({ filter: "éclair's", limit: 1 })).toEqual([[messages[0]], false]);
    expect(await page({ filter: "%", limit: 5 })).toEqual([[messages[0]], false]);
    expect(await page({ filter: "", limit: null })).toEqual([messages.toReversed(), false]);
  });
});
