import { afterAll, expect, test } from "vitest";
import { healthOf } from "../../../../../electron/backend/fabric/warehouse/catalogue-health.ts";
import { createCatalogueReader } from "../../../../../electron/backend/fabric/warehouse/catalogue-reader.ts";
import { UNWATCHED } from "../../../../../electron/backend/work.ts";
import { sha256 } from "../../../../../electron/backend/workspaces/hashes.ts";
import { findWrites } from "../../../../../shared/fabric/tsql/writes.ts";
import { CATALOGUE_LAYOUT, identityOf, IDENTITY_COLUMNS } from "../../../../../shared/workspace/catalogue.ts";
import { CATALOGUE_TABLES, type CatalogueTable } from "../../../../../shared/workspace/model.ts";
import { projectOf } from "../../../../support/check-project.ts";
import { catalogueTables } from "../../../../support/fabric/tds-catalogue.ts";
import { startWarehouses } from "../../../../support/fabric/tds-fabric.ts";

const idOf = (name: string) => `Warehouse/Ops/Parcel.${name}`;
const pathOf = (name: string) => `Warehouse/Ops/assumptions/Parcel.${name}.sql`;
const textOf = (name: string) => `/*\nAssumption ID: Parcel.${name}\nDescription: A rule.\n*/\nselect 1 as N;\n`;
const named = (name: string, columns: readonly string[] = IDENTITY_COLUMNS) =>
  Object.fromEntries(identityOf(idOf(name)).map((part, index) => [columns[index], part]));
const ran = (result: string, day: number) => ({
  "Workflow ID": `w${day}`,
  Result: result,
  "Completed datetime": `2026-03-0${day} 10:00:00`,
  "Duration milliseconds": 40,
});
const logged = (name: string, result: string, day: number, rest = {}) => ({
  ...named(name),
  ...ran(result, day),
  "Log SK": `${name}${day}`,
  "Task type": "test",
  "Target type": "Warehouse",
  "Target name": "Ops_Built",
  ...rest,
});
const edge = (from: string, to: string) => ({
  ...named(from, CATALOGUE_LAYOUT.Dependency.key),
  ...named(to, CATALOGUE_LAYOUT.Dependency.values),
});

const { tds, fabric, close } = await startWarehouses("Dev", {
  Bare: {},
  Fresh: catalogueTables({ Registry: [{ "Item name": "_weaver", "Build datetime": "2026-03-01 09:00:00" }] }),
  Catalogue: catalogueTables({
    Installation: [{ ...named("Any"), "Target name": "Ops_Built" }],
    Registry: [{ ...named("Open"), "Object type": "View", "Build datetime": "2026-03-01 09:00:00.123456" }],
    TestDictionary: ["Same", "Edited", "Gone", "New"].map((name) => ({
      ...named(name),
      Signature: sha256(textOf(name)),
    })),
    TestStatus: [
      { ...named("Same"), ...ran("Failed", 3), "Failure count": 12 },
      { ...named("Edited"), ...ran("Error", 5) },
      { ...named("Gone"), ...ran("Skipped", 1) },
    ],
    Dependency: [edge("Same", "Open"), edge("Edited", "Open"), edge("Open", "Parcel")],
    LoadStatus: [
      { ...named("Parcel"), ...ran("Succeeded", 4) },
      { ...named("Open"), ...ran("Succeeded", 6) },
    ],
    Log: [
      logged("Same", "Failed", 2, { Details: '{"rows": {"error_message": null, "violation_count": 1' }),
      logged("Same", "Failed", 3, { Details: '{"rows": {"error_message": null, "violation_count": 12}, "sta' }),
      logged("Same", "Succeeded", 1),
      logged("Same", "Succeeded", 2, { "Target name": "Elsewhere" }),
      logged("Same", "Succeeded", 4, { "Task type": "load" }),
      logged("Edited", "Error", 5, { Message: "It's 100% [BROKEN]" }),
    ],
  }),
});
afterAll(close);

const reader = createCatalogueReader(fabric);
const config = { workspace: "Dev", catalogue: "Warehouse/Catalogue", environment: null, targets: {} };
const project = projectOf({
  [pathOf("Same")]: textOf("Same").replaceAll("\n", "\r\n"),
  [pathOf("Edited")]: `${textOf("Edited")}-- More`,
  [pathOf("New")]: textOf("New"),
});
const page = (table: CatalogueTable, filter = "", limit: number | null = null) =>
  reader.catalogue(config, { table, filter, limit }, UNWATCHED);

test("health sets what is recorded beside the files", async () => {
  expect(healthOf(await reader.recorded(config, UNWATCHED), project)).toMatchObject({
    builtAt: "2026-03-01T09:00:00.123Z",
    statuses: [
      { id: idOf("Edited"), outcome: "Error", message: "It's 100% [BROKEN]", isChanged: true, isStale: false },
      { id: idOf("Gone"), outcome: "Blocked", message: "Weaver recorded it as Skipped.", path: null, isChanged: true },
      { id: idOf("New"), outcome: "Pending", completedAt: null, failureCount: null, isChanged: false },
      { path: pathOf("Same"), outcome: "Failed", failureCount: 12, milliseconds: 40, isChanged: false, isStale: true },
    ],
    days: [
      { day: "2026-03-01", succeeded: 1, failed: 0, notJudged: 0 },
      { day: "2026-03-02", succeeded: 1, failed: 1, notJudged: 0 },
      { day: "2026-03-03", succeeded: 0, failed: 1, notJudged: 0 },
      { day: "2026-03-05", succeeded: 0, failed: 0, notJudged: 1 },
    ],
  });
  expect(tds.batches.flatMap(({ sql }) => findWrites(sql))).toEqual([]);
});

test("history follows the installed target, and trusts no count that was cut", async () => {
  expect(await reader.history(config, idOf("Same"), UNWATCHED)).toMatchObject([
    { outcome: "Succeeded", failureCount: 0, completedAt: "2026-03-01T10:00:00.000Z" },
    { outcome: "Failed", failureCount: null },
    { outcome: "Failed", failureCount: 12 },
  ]);
  expect(await reader.history(config, idOf("x' or 'a' = 'a"), UNWATCHED)).toEqual([]);
});

test.each(CATALOGUE_TABLES)("%s can be browsed", async (table) => {
  const { columns, rows, hasMore } = await page(table);
  expect([rows[0]?.length, hasMore]).toEqual([columns.length, false]);
});

test.each([
  ["", 2, ["Edited5", "Same4"], true],
  ["'s 100% [broken", 1, ["Edited5"], false],
  ["2026-03-03", 5, ["Same3"], false],
  ["%x", 5, [], false],
])("the Log filtered by %j", async (filter, limit, keys, hasMore) => {
  const found = await page("Log", filter, limit);
  expect([found.rows.map(([key]) => key), found.hasMore]).toEqual([keys, hasMore]);
});

test.each([null, "Warehouse/Absent", "Warehouse/Bare", "Warehouse/Fresh"])(
  "%s has nothing built",
  async (catalogue) => {
    const other = { ...config, catalogue };
    expect(healthOf(await reader.recorded(other, UNWATCHED), project)).toEqual({
      builtAt: null,
      statuses: [],
      days: [],
    });
    expect(await reader.history(other, idOf("Same"), UNWATCHED)).toEqual([]);
    expect((await reader.catalogue(other, { table: "Log", filter: "", limit: 5 }, UNWATCHED)).rows).toEqual([]);
  },
);

test("a missing workspace or permission is not taken for an empty catalogue", async () => {
  await expect(reader.recorded({ ...config, workspace: "Nowhere" }, UNWATCHED)).rejects.toThrow("no workspace named");
  tds.script(/TestStatus/, { kind: "error", number: 229, message: "The SELECT permission was denied." });
  await expect(reader.recorded(config, UNWATCHED)).rejects.toThrow("permission was denied");
});
