import { describe, expect, test } from "vitest";
import { describeData } from "../../../../electron/backend/tables/describe-data.ts";
import { listOutsideNames } from "../../../../electron/backend/tables/outside-names.ts";
import { profileTable } from "../../../../electron/backend/tables/profile-table.ts";
import type { ColumnProfile } from "../../../../shared/api/tables.ts";
import { LANDING, OPS, previewProject, pythonTable, sqlTable } from "../../../support/preview-project.ts";

const project = previewProject();
const startRun = async () => project.previewer.startRun(await project.load());
const profile = async (id: string) => profileTable(await startRun(), id);
const bars = (column?: ColumnProfile) => column?.histogram.bars.map(({ label, count }) => `${label}: ${count}`);

const PARCEL = `${OPS}/Parcel.Parcel`;
const SAMPLE = `selvedge/samples/${PARCEL}`;

async function profileOf(sql: string) {
  await project.writeParquet("selvedge/samples/External/A.b.C.parquet", sql);
  return profile("External/A.b.C");
}

describe("the overview", () => {
  test("gives a Table's columns, keys and notes, and the same through a shortcut", async () => {
    const header = "Primary key: Id\nNot null:\n  - Name\nColumn notes:\n  Id: The key.\n  Name: $Parcel.Parcel[Id]\n";
    project.write({
      [`${LANDING}/Tables/Parcel__Parcel.py`]: pythonTable("Parcel.Parcel", { Id: "int", Name: "string" }, header),
      [`${OPS}/shortcuts.yml`]: `logical:\n  ${OPS}/Parcel.Near: ${LANDING}/Tables/Parcel.Parcel\n`,
    });
    const table = await describeData(await startRun(), `${LANDING}/Tables/Parcel.Parcel`);
    expect(table).toMatchObject({ kind: "Table", sampleFile: null, canRunLocally: true, target: null });
    expect(table.columns.slice(0, 3)).toMatchObject([
      { name: "Id", type: "int", isKey: true, isNotNull: true, isManaged: false, note: "The key." },
      { name: "Name", isKey: false, isNotNull: true, note: "The key." },
      { name: "row_insert_datetime", isManaged: true, note: null },
    ]);
    const shortcut = await describeData(await startRun(), `${OPS}/Parcel.Near`);
    expect(shortcut.target).toEqual({ name: `${LANDING}/Tables/Parcel.Parcel`, logical: true });
    expect(shortcut.columns[1]).toMatchObject({ type: "varchar(8000)", note: "The key." });
  });

  test("shows a type that the preview does not know, and refuses an unknown table", async () => {
    project.write({ [`${PARCEL}.sql`]: sqlTable("Parcel.Parcel", { schema: { Place: "geography" } }) });
    expect((await describeData(await startRun(), PARCEL)).columns).toMatchObject([{ type: "geography" }]);
    await expect(describeData(await startRun(), `${OPS}/No.Such`)).rejects.toMatchObject({ code: "unknown-relation" });
  });

  test("lists outside names that are read or sampled, once each", async () => {
    project.write({
      [`${PARCEL}.sql`]: sqlTable("Parcel.Parcel", { sql: "select 1 as a from Far.dbo.Away, Parcel.Typo;" }),
      "selvedge/samples/External/far.dbo.away.csv": "a\n",
      "selvedge/samples/External/Old.dbo.Gone.csv": "a\n",
      "selvedge/samples/External/notes.md": "",
    });
    expect(await listOutsideNames(await startRun())).toEqual(["External/Far.dbo.Away", "External/Old.dbo.Gone"]);
  });
});

describe("the profile", () => {
  test.each([
    ["[1, 2, 2, 4]", ["1: 1", "2: 2", "3: 0", "4: 1"]],
    ["[-128, 127]::tinyint[]", ["-150 to -101: 1", "100 to 149: 1"]],
    ["[9007199254740993, 9007199254740994]", ["9007199254740993: 1", "9007199254740994: 1"]],
    ["[0.05, 0.99]::decimal(2,2)[]", ["0 to <0.1: 1", "0.9 to <1: 1"]],
    ["['-inf', '0.1', '0.7', 'inf', 'nan']::float[]", ["-Infinity: 1", "0.1 to <0.2: 1", "NaN: 1"]],
    ["[-1.7e308, 5e-324, 1.7e308]::double[]", ["0 to <5e+307: 1"]],
    ["['nan']::double[]", ["NaN: 1"]],
    ["['2024-01-03', '2024-02-20']::date[]", ["2024-01-01 to 2024-01-07: 1", "2024-02-19 to 2024-02-25: 1"]],
    ["['2023-02-03', '2024-11-20', 'infinity']::date[]", ["2023-01 to 2023-03: 1", "Infinity: 1"]],
    ["['0001-01-01', '9999-12-31 23:59:59.999999']::timestamp[]", ["0000 to 0999: 1", "9000 to 9999: 1"]],
    ["['2024-01-03 08:10', '2024-01-03 15:00']::timestamp[]", ["2024-01-03 08:00 to 08:59: 1"]],
    ["['b', 'a', 'b', 'b ']", ["b: 2", "a: 1", "b : 1"]],
    ["['\\xAA'::blob]", ["AA: 1"]],
    ["[map {'k': [1]}, map {'k': [1]}]", ['{"k":[1]}: 2']],
  ])("has bars for %s", async (list, expected) => {
    const { columns, rowCount } = await profileOf(`select unnest(${list}) as v union all select null`);
    expect(bars(columns[0])).toEqual(expect.arrayContaining(expected));
    expect(columns[0]?.histogram.bars.reduce((sum, { count }) => sum + count, 0)).toBe(rowCount - 1);
    expect(columns[0]?.nullCount).toBe(1);
  });

  test.each([
    ["Latin1_General_100_BIN2_UTF8", { distinctCount: 4, lowest: "B", highest: "é—" }, ["b: 2", "B: 1", "a: 1"]],
    ["Latin1_General_100_CI_AS_KS_WS_SC_UTF8", { distinctCount: 3, lowest: "a" }, ["B: 3", "a: 1", "é—: 1"]],
  ])("compares a Warehouse's text by %s", async (collation, figures, commonest) => {
    project.write({
      "selvedge/settings.yml": `collation: ${collation}\n`,
      [`${PARCEL}.sql`]: sqlTable("Parcel.Parcel", { schema: { Code: "varchar(9)", Open: "bit", At: "time(0)" } }),
      [`${SAMPLE}.csv`]: "Code,Open,At\nb,1,01:00\nb ,1,23:00\nB,0,\na,,\né—,,\n",
    });
    const { columns } = await profile(PARCEL);
    expect(columns).toMatchObject([figures, { lowest: "0", highest: "1", nullCount: 2 }, { highest: "23:00:00" }]);
    expect(bars(columns[0])?.slice(0, 3)).toEqual(commonest);
    expect(bars(columns[2])?.at(-1)).toBe("22:00 to 23:59: 1");
  });

  test("takes no rows, many rows and many columns", async () => {
    expect((await profileOf("select 1 as v where false")).columns).toEqual([
      {
        name: "v",
        nullCount: 0,
        distinctCount: 0,
        lowest: null,
        highest: null,
        histogram: { kind: "values", bars: [] },
      },
    ]);
    const long = await profileOf("select range as v from range(300000)");
    expect(long.columns[0]).toMatchObject({ distinctCount: 300_000, highest: "299999" });
    const names = Array.from({ length: 90 }, (_, index) => `range + ${index} as "c""${index}"`);
    const wide = await profileOf(`select ${names.join()} from range(2)`);
    expect(bars(wide.columns[89])).toEqual(["89: 1", "90: 1"]);
  });

  test("refuses a table with no rows to be had", async () => {
    project.write({ [`${PARCEL}.sql`]: sqlTable("Parcel.Parcel") });
    await expect(profile(PARCEL)).rejects.toMatchObject({
      code: "blocked",
      message: expect.stringContaining("Far.dbo.Away has no sample"),
    });
  });
});

describe("drift", () => {
  const messages = async () => (await profile(PARCEL)).drift.map(({ message }) => message);

  test.each([
    ["csv", "Id,Size\n1,2\n", []],
    ["csv", "size,ID,Hue\n1,2,3\n", [/sample has a column Hue/]],
    ["csv", "Id,Hue\n1,3\n", [/Size is declared, and the sample has no/, /column Hue/, /Parcel\.csv/]],
    ["csv", "Id,Size\n1,big\n", [/line 2, column Size/]],
    ["jsonl", '{"Id": 1}\n', [/no row has "Size"/]],
    [
      "parquet",
      "select 1::bigint as Id, '2' as Size",
      [/Size is declared as int, and the sample stores it as varchar/],
    ],
  ])("compares the columns of the %s %j", async (format, content, expected) => {
    project.write({ [`${PARCEL}.sql`]: sqlTable("Parcel.Parcel", { schema: { Id: "int", Size: "int" } }) });
    if (format === "parquet") await project.writeParquet(`${SAMPLE}.parquet`, content);
    else project.write({ [`${SAMPLE}.${format}`]: content });
    expect(await messages()).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });

  test("finds broken keys", async () => {
    const header = `Primary key: Id\nUnique keys:\n  - Depot, Size\nNot null:\n  - Size
Foreign keys:\n  - Depot: Parcel.Depot[Id]\n  - Size: Parcel.Bare[Id]\n`;
    project.write({
      [`${PARCEL}.sql`]: sqlTable("Parcel.Parcel", { schema: { Id: "varchar(5)", Depot: "int", Size: "int" }, header }),
      [`${OPS}/Parcel.Depot.sql`]: sqlTable("Parcel.Depot", { sql: "select 1 as Id;" }),
      [`${OPS}/Parcel.Bare.sql`]: sqlTable("Parcel.Bare"),
      [`${SAMPLE}.csv`]: "Id,Depot,Size\na,1,1\na ,1,1\n,7,\nb,7,\nc,,2\n",
    });
    expect(await messages()).toEqual([
      "Id is in the Primary key, and is NULL in 1 row.",
      "Size is declared Not null, and is NULL in 2 rows.",
      "The Primary key Id repeats in 2 rows, as with a.",
      "The unique key Depot, Size repeats in 2 rows, as with 1, 1.",
      "Depot has no match in Parcel.Depot in 2 rows, as with 7.",
    ]);
  });
});
