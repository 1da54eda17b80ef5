import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyToParquet } from "../../../../electron/backend/export/stored-rows.ts";
import { placeSamples } from "../../../../electron/backend/samples/place-sample.ts";
import { readRows } from "../../../../electron/backend/samples/read-rows.ts";
import { saveRows } from "../../../../electron/backend/samples/save-rows.ts";
import type { Cell } from "../../../../shared/preview/result.ts";
import { LANDING, OPS, previewProject, sqlTable } from "../../../support/preview-project.ts";

const project = previewProject();
const ID = `${LANDING}/Tables/S.T`;
const SAMPLE = `selvedge/samples/${LANDING}/S.T`;

const run = async () => project.previewer.startRun(await project.load());
const idOf = async (name: string) => (await project.load()).relationsOf(LANDING).find((one) => one.name === name)!.id;
const read = async (relationId?: string) => readRows(await run(), relationId ?? (await idOf("S.T")));
const text = (path: string) => readFileSync(join(project.root, path), "utf8");
const declare = (schema: Record<string, string>) => project.write({ [`${ID}.sql`]: sqlTable("S.T", { schema }) });

async function save(rows: Cell[][], more: { relationId?: string; columnNames?: string[] } = {}) {
  const relationId = more.relationId ?? (await idOf("S.T"));
  const { columns, version } = await read(relationId);
  const columnNames = more.columnNames ?? columns.map(({ name }) => name);
  return saveRows(await run(), { relationId, columnNames, rows, baseVersion: version });
}

const SCHEMA = {
  Id: "bigint",
  Text: "string",
  Sum: "decimal(38,2)",
  Ratio: "double",
  At: "timestamp",
  Flag: "boolean",
  Bytes: "binary",
  Parts: "array<struct<n:decimal(20,2),s:string>>",
};
const TEXTS = [null, "", " ", " a ", 'a,"b";\tc', "a\r\nb\nc\r", "NULL", "=1", "\uFEFFé😀", "007", "\\N"];
const ROWS: Cell[][] = [
  ...TEXTS.map((cell, index) => [String(index), cell, null, null, null, null, null, null]),
  [
    "9007199254740993",
    "x",
    "123456789012345678901234567890123456.70",
    "1e+21",
    "2024-01-02 03:04:05.000006",
    "true",
    "00FF",
    String.raw`[{"n":123456789012345678.90,"s":"a\n\"1\""},null,{"n":null,"s":""}]`,
  ],
  [null, null, null, null, null, null, null, null],
  ["-1", "y", "-0.01", "NaN", "0001-01-01 00:00:00", "false", "", "[]"],
];

test.each([".csv", ".tsv", ".jsonl", ".json", ".parquet"])("%s gives every value back", async (extension) => {
  declare(SCHEMA);
  const names = Object.keys(SCHEMA);
  const path = SAMPLE + extension;
  const start = { ".csv": names.join(","), ".tsv": names.join("\t") }[extension] ?? '{"Id": 1}';
  if (extension !== ".parquet") project.write({ [path]: start });
  else await project.writeParquet(path, `select ${names.map((name) => `null::varchar as "${name}"`).join(", ")}`);
  expect(await save(ROWS)).toEqual({ kind: "saved", path });
  expect((await read()).rows).toEqual(ROWS);
});

test("a table with no data starts from its columns, and is saved as plain CSV", async () => {
  const relationId = `${OPS}/S.W`;
  project.write({ [`${relationId}.sql`]: sqlTable("S.W", { schema: { Sum: "decimal(5,2)", Flag: "bit" } }) });
  expect(await read(relationId)).toMatchObject({ rows: [], version: null, hasFixedColumns: true });
  await save(
    [
      [" 1.5", "true"],
      ["", "0"],
    ],
    { relationId },
  );
  expect(text(`selvedge/samples/${relationId}.csv`)).toBe("Sum,Flag\n1.50,1\n,0\n");
});

test("a single column keeps its NULLs", async () => {
  declare({ V: "string" });
  const rows = [[null], ["a,b"], [null], [""], [null]];
  await save(rows);
  expect((await read()).rows).toEqual(rows);
});

test("a name that nothing declares takes the grid's columns", async () => {
  const relationId = "External/Far.dbo.Away";
  expect(await read(relationId)).toMatchObject({ columns: [], hasFixedColumns: false });
  await save([["1", "007"]], { relationId, columnNames: ["Id", "Code"] });
  await save([["one", "007"]], { relationId });
  expect((await read(relationId)).rows).toEqual([["one", "007"]]);
  await expect(save([], { relationId, columnNames: ["a", "A"] })).rejects.toMatchObject({ code: "invalid-columns" });
});

test.each([
  [["2", "1.234"], 1, '"1.234" does not fit decimal(5,2)'],
  [["x", "y"], 0, "Row 2, column Id"],
  [["2", "\uD800"], 1, "half of a character"],
])("the row %j is a misfit, and nothing is written", async (row, column, message) => {
  declare({ Id: "int", Sum: "decimal(5,2)" });
  project.write({ [`${SAMPLE}.csv`]: "Id,Sum\n1,2\n" });
  const misfit = { kind: "misfit", row: 1, column, message: expect.stringContaining(message) };
  expect(await save([["1", "2"], row, ["3", "4"]])).toEqual(misfit);
  expect(text(`${SAMPLE}.csv`)).toBe("Id,Sum\n1,2\n");
});

test("refuses a stale edit, and too many rows", async () => {
  declare({ V: "int" });
  project.write({ [`${SAMPLE}.csv`]: "V\n1\n" });
  const edit = { relationId: await idOf("S.T"), columnNames: ["V"], rows: [["3"]] };
  const { version } = await read();
  project.write({ [`${SAMPLE}.csv`]: `V\n${"2\n".repeat(10_001)}` });
  for (const baseVersion of [version, null]) {
    await expect(saveRows(await run(), { ...edit, baseVersion })).rejects.toMatchObject({ code: "changed-on-disk" });
  }
  await expect(read()).rejects.toMatchObject({ code: "too-many-rows" });
});

test("keeps the file's columns that the Schema lacks", async () => {
  declare({ Id: "int" });
  project.write({ [`${SAMPLE}.jsonl`]: '{"Note": "a", "id": 1, "Count": 2}\n' });
  expect((await read()).rows).toEqual([["1", "a", "2"]]);
  await expect(save([["5"]], { columnNames: ["Id"] })).rejects.toMatchObject({ code: "invalid-columns" });
  await save([["5", "a", "2"]]);
  expect(text(`${SAMPLE}.jsonl`)).toBe('{"Id":5,"Note":"a","Count":2}\n');
});

test("a file that does not fit can be mended", async () => {
  declare({ Id: "int", Added: "date" });
  project.write({ [`${SAMPLE}.csv`]: "Id\none\n" });
  expect(await read()).toMatchObject({ rows: [["one", null]], notes: [expect.stringContaining("S.T.csv")] });
  await save([["1", null]]);
  expect(text(`${SAMPLE}.csv`)).toBe("Id,Added\n1,\n");
});

test("generated rows stay marked, and so do rows derived from them", async () => {
  declare({ V: "int" });
  project.write({ [`${LANDING}/Tables/S.D.sql`]: sqlTable("S.D", { sql: "select V + 1 as V from S.T;" }) });
  const started = await run();
  const file = join(project.cacheFolder, "generated");
  await copyToParquet(started, "select 1 as V", file, { "selvedge.generated": "seed 12345" });
  await placeSamples(project, [{ samplePath: SAMPLE, extension: ".parquet", file }]);
  await save([["7"]]);
  expect(text(`${SAMPLE}.parquet`)).toContain("seed 12345");

  const relationId = await idOf("S.D");
  expect(await read(relationId)).toMatchObject({ rows: [["8"]], version: null });
  await save([["9"]], { relationId });
  expect(readdirSync(join(project.root, "selvedge/samples", LANDING))).toEqual(["S.D.parquet", "S.T.parquet"]);
  const { sources } = await project.preview({ kind: "relation", relationId });
  expect(sources).toMatchObject([{ origin: "sample", generated: true }]);
});

test("a workbook becomes CSV, and says so first", async () => {
  declare({ Id: "int", Name: "string" });
  const workbook = readFileSync(join(import.meta.dirname, "../../../fixtures/workbooks/openpyxl.xlsx"));
  project.write({ [`${SAMPLE}.xlsx`]: workbook });
  const { rows, notes } = await read();
  expect(notes).toContainEqual(expect.stringContaining("replaces the workbook with a CSV"));
  expect(rows[1]?.slice(0, 4)).toEqual(["2", "two\nlines", "-1234.5", "1999-12-31"]);
  expect(await save(rows.map((row) => [...row]))).toEqual({ kind: "saved", path: `${SAMPLE}.csv` });
  expect(readdirSync(join(project.root, "selvedge/samples", LANDING))).toEqual(["S.T.csv"]);
  expect((await read()).rows).toEqual(rows);
});

test("saves as many rows as it reads", async () => {
  declare({ Id: "int", Name: "string" });
  const rows = Array.from({ length: 10_000 }, (_, index) => [String(index), `row ${index}`]);
  await save(rows);
  expect((await read()).rows).toEqual(rows);
});
