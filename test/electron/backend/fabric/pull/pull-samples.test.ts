import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import type { FabricAccess } from "../../../../../electron/backend/fabric/fabric-access.ts";
import { discardPulledSample, keepPulledSample } from "../../../../../electron/backend/fabric/pull/keep-pulled.ts";
import { pullSamples } from "../../../../../electron/backend/fabric/pull/pull-samples.ts";
import type { TableRead } from "../../../../../electron/backend/fabric/remote-engine.ts";
import { loadProject } from "../../../../../electron/backend/project/load-project.ts";
import { readRows } from "../../../../../electron/backend/samples/read-rows.ts";
import { saveRows } from "../../../../../electron/backend/samples/save-rows.ts";
import { describeData } from "../../../../../electron/backend/tables/describe-data.ts";
import { profileTable } from "../../../../../electron/backend/tables/profile-table.ts";
import { UNWATCHED } from "../../../../../electron/backend/work.ts";
import type { PullRequest } from "../../../../../shared/api/fabric.ts";
import type { Cell } from "../../../../../shared/preview/result.ts";
import { Refusal } from "../../../../../shared/refusal.ts";
import { EVERYTHING } from "../../../../../shared/workspace/model.ts";
import { loadedWorkspace } from "../../../../support/loaded-workspace.ts";
import { LANDING, OPS, sqlTable } from "../../../../support/preview-project.ts";

const project = loadedWorkspace();
const { home, root, write, query } = project;
const CONFIG = {
  workspace: "Dev",
  catalogue: null,
  environment: null,
  targets: { [OPS]: "Ops", [LANDING]: "Landing" },
};
const PARCEL = `${OPS}/Parcel.Parcel`;
const CHECK = `${OPS}/assumptions/Parcel.Rule.sql`;

/** What Fabric holds, by the parts of each name. */
const inFabric = new Map<string, { types: Record<string, string>; rows: Cell[][] }>();
const reads: TableRead[] = [];
const unused = () => Promise.reject(new Error("A pull has no use for this."));
const remote: FabricAccess = {
  fabric: unused,
  reset: unused,
  close: unused,
  engine: async () => ({
    judge: unused,
    close: unused,
    async read(_run, read) {
      reads.push(read);
      const table = inFabric.get(read.parts.join("|"));
      if (!table) throw new Refusal("not-found", "Invalid object name.");
      const columns = Object.entries(table.types).map(([name, type]) => ({ name, type, family: "other" as const }));
      return { columns, rows: table.rows.slice(0, read.limit), rowCount: table.rows.length };
    },
  }),
};

const startRun = async () => project.previewer.startRun(await loadProject(root));
const relations = (...relationIds: string[]) => ({ kind: "relations", relationIds }) as const;
const assumption = (sql: string) => `/*\nAssumption ID: Parcel.Rule\nDescription: A rule.\n*/\n${sql}\n`;
const parcels = () => query(OPS, "select Id from Parcel.Parcel order by Id;");

async function pull(of: PullRequest["of"], bounds: Partial<PullRequest> = {}, dataFolder = project.folders.home) {
  const { folders, previewer } = project;
  const load = () => loadProject(root);
  const context = { root, dataFolder, folders, remote, project: load, previewer: async () => previewer };
  return pullSamples(context, CONFIG, await startRun(), [of], { rowLimit: 100, filter: null, ...bounds });
}

beforeEach(() => {
  rmSync(join(home, "pulled-samples"), { recursive: true, force: true });
  reads.length = 0;
  inFabric.clear();
  inFabric.set("Parcel|Parcel", { types: { Id: "int" }, rows: [["1"], ["2"], ["3"]] });
  write({
    [`${OPS}/schemas/Parcel.yml`]: "Schema ID: Parcel\nDescription: Parcels.\n",
    [`${PARCEL}.sql`]: sqlTable("Parcel.Parcel", { schema: { Id: "int" }, sql: "select 9 as Id;" }),
  });
});

describe("a pulled sample", () => {
  test.each<[string, [type: string, cell: string][]]>([
    [
      OPS,
      [
        ["bigint", "-9223372036854775808"],
        ["decimal(38,18)", "12345678901234567890.000000000000000001"],
        ["varchar(20)", ' é "x"\n'],
        ["varchar(5)", ""],
        ["char(4)", "ab  "],
        ["datetime2(3)", "9999-12-31 23:59:59.999000"],
        ["datetime2(6)", "0001-01-01 00:00:00.000001"],
        ["date", "2026-02-28"],
        ["bit", "1"],
        ["float", "0.30000000000000004"],
        ["varbinary(4)", "00FF"],
        ["uniqueidentifier", "6F9619FF-8B86-D011-B42D-00C04FC964FF"],
      ],
    ],
    [
      LANDING,
      [
        ["tinyint", "-128"],
        ["double", "NaN"],
        ["boolean", "false"],
        ["timestamp_ntz", "2026-01-02 03:04:05.000006"],
        ["array<bigint>", "[9007199254740993,null]"],
        ["struct<a:string,b:int>", '{"a":"x","b":1}'],
        ["map<string,int>", '{"k":1}'],
      ],
    ],
  ])("keeps the types and values of an outside table that %s reads", async (itemId, columns) => {
    const types = Object.fromEntries(columns.map(([type], index) => [`c${index}`, type]));
    const rows = [columns.map(([, cell]) => cell), columns.map(() => null)];
    inFabric.set("Far|dbo|Away", { types, rows });
    const path = `${itemId}/assumptions/Parcel.Rule.sql`;
    write({ [path]: assumption("select * from Far.dbo.Away;") });

    expect(await pull({ kind: "inputs", path })).toEqual([
      { relationId: "External/Far.dbo.Away", rowCount: 2, isPartial: false, message: null },
    ]);
    const result = await query(itemId, "select * from far.DBO.away;");
    expect(result.columns.map(({ type }) => type)).toEqual(Object.values(types));
    expect(result).toMatchObject({ rows, warnings: [], sources: [{ origin: "pulled", files: [] }] });
  });

  test("comes after a sample file and before the body, and stays out of the project and the cache", async () => {
    const before = readdirSync(root, { recursive: true });
    await pull(relations(PARCEL));
    expect(readdirSync(root, { recursive: true })).toEqual(before);
    rmSync(join(project.cacheFolder, "tables"), { recursive: true, force: true });
    expect((await parcels()).rows).toEqual([["1"], ["2"], ["3"]]);
    expect((await describeData(await startRun(), PARCEL)).hasPulledSample).toBe(true);

    write({ [`selvedge/samples/${PARCEL}.csv`]: "Id\n7\n" });
    expect((await parcels()).rows).toEqual([["7"]]);
    expect((await pull(relations(PARCEL)))[0]?.message).toContain("Parcel.Parcel.csv, and not these rows");

    rmSync(join(root, "selvedge"), { recursive: true });
    await discardPulledSample(await startRun(), PARCEL);
    expect((await parcels()).rows).toEqual([["9"]]);
    await expect(discardPulledSample(await startRun(), PARCEL)).rejects.toMatchObject({ code: "not-pulled" });
  });

  test("may be empty, and keeps a type that is not known here as text", async () => {
    inFabric.set("Parcel|Parcel", { types: { Id: "int", At: "datetimeoffset(7)" }, rows: [] });
    expect(await pull(relations(PARCEL))).toMatchObject([
      { rowCount: 0, message: expect.stringContaining("At is kept as text") },
    ]);
    expect(await parcels()).toMatchObject({ verdict: "passed", sources: [{ origin: "pulled", rowCount: 0 }] });
  });

  test("blocks, with the way out, once the declaration has moved on", async () => {
    await pull(relations(PARCEL));
    write({ [`${PARCEL}.sql`]: sqlTable("Parcel.Parcel", { schema: { Id: "int", Weight: "int" } }) });
    expect(await parcels()).toMatchObject({
      verdict: "blocked",
      message: expect.stringMatching(/"Weight".*pull it again/),
    });
    expect((await profileTable(await startRun(), PARCEL)).drift[0]?.column).toBe("Weight");
  });
});

describe("a partial sample", () => {
  const PARTIAL = { sources: [{ partial: true }], warnings: [{ code: "partial-sample" }] };

  test.each([
    [{ rowLimit: 3 }, false],
    [{ rowLimit: 2 }, true],
    [{ filter: "Id > 0" }, true],
  ])("is what %o gives: %s", async (bounds, isPartial) => {
    expect(await pull(relations(PARCEL), bounds)).toMatchObject([{ isPartial }]);
    expect((await parcels()).sources[0]?.partial ?? false).toBe(isPartial);
  });

  test("is told of through derived tables, shortcuts and the local Load", async () => {
    await project.install({
      [`${OPS}/Parcel.Copy.sql`]: sqlTable("Parcel.Copy", { sql: "select Id from Parcel.Parcel;" }),
      [CHECK]: assumption("select Id from Parcel.Copy;"),
    });
    await pull(relations(PARCEL), { rowLimit: 2 });
    await project.workspace().load(EVERYTHING, { onlyStale: false }, UNWATCHED);
    const [tested] = await project.workspace().test(EVERYTHING, { limit: 9 }, UNWATCHED);
    expect(tested?.result).toMatchObject({ ...PARTIAL, rowCount: 2 });

    write({
      [`${LANDING}/shortcuts.py`]: `from weaver import Shortcut\nParcel__Copy = Shortcut(shortcut_type="table", target_type="logical", target="${OPS}/Parcel.Copy")\n`,
    });
    expect(await query(LANDING, "select Id from Parcel.Copy;")).toMatchObject({ ...PARTIAL, rowCount: 2 });
  });

  test("stays marked when it is kept in the project, and then edited", async () => {
    await pull(relations(PARCEL), { rowLimit: 2 });
    expect(await keepPulledSample(await startRun(), PARCEL)).toBe(`selvedge/samples/${PARCEL}.parquet`);
    expect(await parcels()).toMatchObject({ ...PARTIAL, sources: [{ origin: "sample", partial: true }] });

    const { version } = await readRows(await startRun(), PARCEL);
    await saveRows(await startRun(), { relationId: PARCEL, columnNames: ["Id"], rows: [["5"]], baseVersion: version });
    expect(await parcels()).toMatchObject({ ...PARTIAL, rows: [["5"]] });
  });
});

describe("a pull", () => {
  beforeEach(() =>
    write({
      [`${OPS}/Parcel.Late.sql`]: sqlTable("Parcel.Late", { kind: "View", sql: "select Id from Parcel.Parcel;" }),
      [CHECK]: assumption("select Id from Parcel.Late union select Id from [Far.Off].dbo.Away;"),
    }),
  );

  test("of a check's inputs takes a View as it is, and an outside name in its own parts", async () => {
    await pull({ kind: "inputs", path: CHECK });
    expect(reads.map(({ parts }) => parts)).toEqual([
      ["Parcel", "Late"],
      ["Far.Off", "dbo", "Away"],
    ]);
  });

  test("of an item goes on past a table that fails", async () => {
    expect(await pull({ kind: "item", itemId: OPS })).toMatchObject([
      { relationId: `${OPS}/Parcel.Late`, rowCount: null, message: "Invalid object name." },
      { relationId: PARCEL, rowCount: 3 },
      { relationId: "External/Far.Off.dbo.Away", rowCount: null },
    ]);
  });

  test("that cannot be kept exactly leaves the earlier one", async () => {
    await pull(relations(PARCEL));
    inFabric.set("Parcel|Parcel", { types: { Id: "int" }, rows: [["4"], ["4.5"]] });
    expect(await pull(relations(PARCEL))).toMatchObject([
      { rowCount: null, message: expect.stringContaining('"4.5"') },
    ]);
    expect((await parcels()).rowCount).toBe(3);
  });

  test.each<[string, () => Promise<unknown>]>([
    ["usage", () => pull({ kind: "item", itemId: OPS }, { filter: "Id = 1" })],
    ["row-limit", () => pull(relations(PARCEL), { rowLimit: 0 })],
    ["unknown-relation", () => pull(relations("External/No.One.Reads"))],
    ["unknown-item", () => pull({ kind: "item", itemId: "Warehouse/Other" })],
    ["nothing-to-pull", () => pull({ kind: "item", itemId: LANDING })],
    ["data-in-project", () => pull(relations(PARCEL), {}, join(root, "data"))],
  ])("is refused as %s before Fabric is asked", async (code, attempt) => {
    await expect(attempt()).rejects.toMatchObject({ code });
    expect(reads).toEqual([]);
  });
});
