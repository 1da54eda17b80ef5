import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { expect, test } from "vitest";
import { exportResult } from "../../../../electron/backend/export/export-result.ts";
import { copyToParquet } from "../../../../electron/backend/export/stored-rows.ts";
import { writeRows } from "../../../../electron/backend/export/write-rows.ts";
import { UNWATCHED } from "../../../../electron/backend/work.ts";
import { FILE_EXISTS, type ExportRequest } from "../../../../shared/api/export.ts";
import { LANDING, OPS, previewProject, sqlTable } from "../../../support/preview-project.ts";

const project = previewProject();
const query = (sql: string, itemId = LANDING) => ({ kind: "query", itemId, sql }) as const;
const text = (path = "out/rows.csv") => readFileSync(join(project.root, path), "utf8");

async function exported(subject: ExportRequest["subject"], more: Partial<ExportRequest> = {}, work = UNWATCHED) {
  const run = await project.previewer.startRun(await project.load(), work);
  return exportResult(run, { subject, engine: "duckdb", sort: null, path: "out/rows.csv", replace: false, ...more });
}

async function readParquet(sql: string) {
  const settings = { autoinstall_known_extensions: "false", autoload_known_extensions: "false" };
  const database = await DuckDBInstance.create(":memory:", settings);
  const file = join(project.root, "out/rows.parquet").replaceAll("'", "''");
  const source = `read_parquet('${file}', hive_partitioning = false)`;
  const result = await (await database.connect()).runAndReadAll(sql.replace("FILE", source));
  database.closeSync();
  return result;
}

async function manyRows(count: number) {
  project.write({ [`${LANDING}/Tables/S.T.sql`]: sqlTable("S.T", { schema: { N: "bigint" } }) });
  await project.writeParquet(`selvedge/samples/${LANDING}/S.T.parquet`, `select range as N from range(${count})`);
}

test.each([
  ["cast(null as string)", ""],
  ["''", '""'],
  ["' a '", '" a "'],
  [String.raw`'a,"b"\nc'`, '"a,""b""\nc"'],
  ["'é😀'", "é😀"],
  ["'=1+1'", "'=1+1"],
  ["'+1'", "'+1"],
  ["'-1'", "'-1"],
  ["'@a'", "'@a"],
  [String.raw`'\ta'`, `"'\ta"`],
  [String.raw`'\ra'`, `"'\ra"`],
  [String.raw`'\'=a'`, "''=a"],
  ["'a;=b'", '"a;=b"'],
  ["-1", "-1"],
  ["-1.50", "-1.50"],
  ["-1e-7", "-1e-7"],
  ["cast('-Infinity' as double)", "'-Infinity"],
  ["9007199254740993", "9007199254740993"],
  ["12345678901234567.89", "12345678901234567.89"],
  ["timestamp '2024-01-02 03:04:05.000006'", "2024-01-02 03:04:05.000006"],
  ["timestamp '2024-01-02 03:04:05.5'", "2024-01-02 03:04:05.500000"],
  ["timestamp '2024-01-02 03:04:00'", "2024-01-02 03:04:00"],
  ["date '0001-01-02'", "0001-01-02"],
  ["cast(-0.5 as decimal(2, 2))", "-0.50"],
  ["cast(-0.5 as decimal(12, 2))", "-0.50"],
  ["cast(null as timestamp)", ""],
  ["'a\u00A0'", '"a\u00A0"'],
  ["'\uFEFFa'", '"\uFEFFa"'],
  ["'SEP=a'", '"SEP=a"'],
  ["true", "true"],
  ["array(1, null)", '"[1,null]"'],
])("CSV writes %s as %j", async (value, field) => {
  // With an array beside it, each cell is fetched and spelled singly.
  await exported(query(`select array(1) as A, ${value} as V`), { path: "out/singly.csv" });
  expect(text("out/singly.csv")).toBe(`\uFEFFA,V\r\n[1],${field}\r\n`);
  await exported(query(`select 1 as A, ${value} as V`));
  expect(text()).toBe(`\uFEFFA,V\r\n1,${field}\r\n`);
});

test("CSV spells a double of any size as the grid does, and a lone NULL as an empty line", async () => {
  const sizes = Array.from({ length: 40 }, (_, at) => [1, -1.5, Math.PI].map((digits) => digits * 10 ** (at - 12)));
  const values = [...sizes.flat(), 0, 1e-4, 5e-324, Number.MAX_VALUE, 2 ** 53, NaN, Infinity].map(String);
  const rows = [...values.map((value) => `'${value}'::double`), "null"].join(", ");
  await project.writeParquet("selvedge/samples/External/A.B.C.parquet", `select unnest([${rows}]) as V`);
  await exported(query("select V from A.B.C"));
  expect(text().split("\r\n").slice(1)).toEqual([...values, "", ""]);
});

test("CSV has the grid's headers, as text, and its bits", async () => {
  await exported(query("select 1 as A, 2 as A, 3, cast(1 as bit) as [=B]", OPS));
  expect(text()).toBe(`\uFEFFA,A,"",'=B\r\n1,2,3,1\r\n`);
});

test("a result with no rows is its header", async () => {
  expect(await exported(query("select 1 as A where false"))).toMatchObject({ rowCount: 0 });
  expect(text()).toBe("\uFEFFA\r\n");
});

test("writes every row, in the query's order or the grid's, with progress", async () => {
  const count = 130_000;
  await manyRows(count);
  const descending = `\uFEFFN\r\n${Array.from({ length: count }, (_, index) => `${count - 1 - index}\r\n`).join("")}`;
  const fractions: (number | null)[] = [];
  const work = { ...UNWATCHED, report: ({ fraction }: { fraction: number | null }) => void fractions.push(fraction) };
  expect(await exported(query("select N from S.T order by N desc"), {}, work)).toMatchObject({ rowCount: count });
  expect(text() === descending).toBe(true);
  expect(fractions.at(-1)).toBe(1);

  await exported(query("select N from S.T"), { sort: { column: 0, descending: true }, replace: true });
  expect(text() === descending).toBe(true);
});

test("any stored Parquet file can be written out, whatever its columns are called", async () => {
  const run = await project.previewer.startRun(await project.load());
  const file = join(project.cacheFolder, "stored");
  await copyToParquet(run, "select 'x' as file_row_number from range(300)", file);
  const rows = { file, columns: [{ name: "V", type: null }], rowCount: 300, dialect: "spark" } as const;
  await writeRows(run, rows, { path: "out/rows.csv", replace: false });
  expect(text()).toBe(`\uFEFFV\r\n${"x\r\n".repeat(300)}`);
});

test("Parquet keeps exact types and values, under names that differ", async () => {
  const sql = `select 9007199254740993 as A, 1.50 as a, cast(1 as tinyint) as A_2, '=x' as T, '' as E,
    cast(null as string) as N, timestamp '2024-01-02 03:04:05.000006' as At, array(date '2024-01-02') as L`;
  await exported(query(sql), { path: "out/rows.parquet" });
  const result = await readParquet("select * from FILE");
  expect(result.columnNames().map((name, index) => `${name} ${result.columnType(index).toString()}`)).toEqual([
    "A BIGINT",
    "a_3 DECIMAL(3,2)",
    "A_2 TINYINT",
    "T VARCHAR",
    "E VARCHAR",
    "N VARCHAR",
    "At TIMESTAMP WITH TIME ZONE",
    "L DATE[]",
  ]);
  const values = await readParquet(`select A, a_3::varchar, T, E, N, epoch_us("At") from FILE`);
  expect(values.getRows()).toEqual([[9007199254740993n, "1.50", "=x", "", null, 1704164645000006n]]);

  await exported(query("select 1, cast(1 as bit) as B", OPS), { path: "out/rows.parquet", replace: true });
  expect((await readParquet("select * from FILE")).getRowObjects()).toEqual([{ Column1: 1, B: true }]);
});

test("a Test's export has all of both sides", async () => {
  await manyRows(3);
  const path = `${LANDING}/tests/S.Same.sql`;
  const body = "select N from S.T;\nselect N + 2 as N from S.T;";
  project.write({ [path]: `/*\nTest ID: S.Same\nDescription: Alike.\n*/\n${body}\n` });
  const subject = { kind: "document", path, text: text(path) } as const;
  expect(await exported(subject, { sort: { column: 0, descending: true } })).toMatchObject({ rowCount: 4 });
  expect(text()).toBe("\uFEFFSide,N\r\nmissing,1\r\nmissing,0\r\nunexpected,4\r\nunexpected,3\r\n");
});

test("a result that did not run is refused with its message", async () => {
  await expect(exported(query("select * from S.Nowhere"))).rejects.toMatchObject({
    code: "did-not-run",
    message: expect.stringContaining("S.Nowhere"),
  });
  expect(existsSync(join(project.root, "out"))).toBe(false);
});

test.each(["out/rows.csv", "out/rows.parquet"])("%s stays as it was unless the export finishes", async (path) => {
  await manyRows(1000);
  project.write({ [path]: "old" });
  await expect(exported(query("select N from S.T"), { path })).rejects.toMatchObject({ code: FILE_EXISTS });

  const stop = new AbortController();
  const report = ({ label }: { label: string }) => {
    if (label.startsWith("Writing")) stop.abort();
  };
  const cancelled = exported(query("select N from S.T"), { path, replace: true }, { signal: stop.signal, report });
  await expect(cancelled).rejects.toMatchObject({ name: "AbortError" });
  expect(text(path)).toBe("old");
  expect(readdirSync(join(project.root, "out"))).toHaveLength(1);
});

test.each([
  ["../rows.csv", "outside-project"],
  [".git/rows.csv", "outside-project"],
  ["away/rows.csv", "outside-project"],
  ["near/rows.csv", "export-path"],
  ["rows.txt", "export-path"],
  ["folder.csv", "export-path"],
  [`${OPS}/assumptions/rows.csv`, "export-path"],
  ["lakehouse/rows.csv", "export-path"],
  ["Report/R/rows.csv", "export-path"],
  ["selvedge/samples/rows.csv", "export-path"],
])("refuses the path %s", async (path, code) => {
  symlinkSync(project.home, join(project.root, "away"), "junction");
  symlinkSync(join(project.root, OPS), join(project.root, "near"), "junction");
  mkdirSync(join(project.root, "folder.csv"));
  await expect(exported(query("select 1 as A"), { path, replace: true })).rejects.toMatchObject({ code });
});
