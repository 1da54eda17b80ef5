import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { foldersOf } from "../../electron/backend/data-folder.ts";
import type { Query } from "../../electron/backend/engines/engine-api.ts";
import { createFabricAccess } from "../../electron/backend/fabric/fabric-access.ts";
import type { Previewer } from "../../electron/backend/preview/previewer.ts";
import { loadProject } from "../../electron/backend/project/load-project.ts";
import { UNWATCHED } from "../../electron/backend/work.ts";
import { openLocalWorkspace } from "../../electron/backend/workspaces/local/local-workspace.ts";
import type { Workspace } from "../../electron/backend/workspaces/workspace.ts";
import { EVERYTHING } from "../../shared/workspace/model.ts";
import { median, scratchFolder, timed, type Benchmark, type Figure } from "./measure.ts";
import { addTable, ITEMS, plainDuckDb, previewerOf, ROWS_SHOWN } from "./preview-project.ts";

const ASSUMPTIONS = 1000;
const TABLES = 20;
const RUNS = 3;

/** Each has a constant of its own, so that no two Assumptions are the same query. */
const RULES: readonly ((table: string, other: string, n: number) => string)[] = [
  (table, _, n) => `select Id from ${table} where Code is null and Id <> ${n};`,
  (table, _, n) => `select Id, count(*) as Copies from ${table} where Id <> ${n} group by Id having count(*) > 1;`,
  (table, _, n) => `select Id, Weight from ${table} where Weight < 0 or Id = ${n};`,
  (table, other, n) =>
    `select a.Id from ${table} a left join ${other} b on b.Id = a.Id where b.Id is null and a.Id <> ${n};`,
  (table, _, n) => `select Id, Code from ${table} where Code not in ('C0', 'C1', 'C2', 'C${n + 3}');`,
];

/** Test of 1,000 Assumptions, beside the SQL that it compiled run straight on DuckDB, plus a Check. */
export const workspaceTestBenchmark: Benchmark = async function* () {
  for (const rows of [1000, 50_000]) yield await measure(rows);
};

async function measure(rows: number): Promise<Figure> {
  const root = join(scratchFolder(), "project");
  await writeProject(root, rows);
  const queries: string[] = [];
  await withWorkspace(root, queries, async (workspace) => {
    await workspace.build(EVERYTHING, UNWATCHED);
    await workspace.load(EVERYTHING, { onlyStale: false }, UNWATCHED);
    queries.length = 0;
    await testAll(workspace);
  });
  if (queries.length !== ASSUMPTIONS) throw new Error(`Test ran ${queries.length} queries.`);

  const [tests, baselines]: [number[], number[]] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    // A new workspace and engine each time, as on the command line, so their start is counted.
    tests.push(await timed(() => withWorkspace(root, [], testAll)));
    const duckDb = await plainDuckDb();
    baselines.push(
      await timed(async () => {
        await loadProject(root);
        for (const sql of queries) await duckDb.runAndReadAll(sql);
      }),
    );
    duckDb.closeSync();
  }
  return {
    measure: `Test of 1,000 Assumptions, on ${TABLES} tables of ${rows.toLocaleString("en-GB")} rows`,
    unit: "ms",
    value: median(tests),
    baseline: "Their compiled SQL on the same Parquet in one connection, plus a Check",
    baselineValue: median(baselines),
    target: 1.5,
  };
}

async function testAll(workspace: Workspace): Promise<void> {
  const runs = await workspace.test(EVERYTHING, { limit: ROWS_SHOWN }, UNWATCHED);
  const unjudged = runs.find(({ result }) => result.rowCount === null);
  if (unjudged) throw new Error(`${unjudged.id}: ${unjudged.result.message}`);
}

async function withWorkspace(root: string, queries: string[], task: (workspace: Workspace) => Promise<void>) {
  const previewer = noting(previewerOf(root), queries);
  const folders = foldersOf(join(root, ".."), root);
  const workspace = await openLocalWorkspace({
    root,
    folders,
    dataFolder: folders.home,
    remote: createFabricAccess(folders.home),
    project: () => loadProject(root),
    previewer: async () => previewer,
  });
  try {
    await task(workspace);
  } finally {
    workspace.close();
    previewer.close();
  }
}

/** Notes each query that the engine is sent, with its tables read from their files. */
function noting(previewer: Previewer, queries: string[]): Previewer {
  const overFiles = ({ sql, tables }: Query) =>
    tables.reduce((text, held) => text.replaceAll(held.name, () => held.sql), sql);
  return {
    ...previewer,
    async startRun(project, work) {
      const run = await previewer.startRun(project, work);
      const query: typeof run.engine.query = (confines, sent, signal) => {
        queries.push(overFiles(sent));
        return run.engine.query(confines, sent, signal);
      };
      return { ...run, engine: { ...run.engine, query } };
    },
  };
}

async function writeProject(root: string, rowCount: number): Promise<void> {
  const duckDb = await plainDuckDb();
  const rows = `select i::int as Id, 'C' || i % 3 as Code, (i % 500 / 10)::decimal(9, 2) as Weight from range(${rowCount}) t(i)`;
  for (const dialect of ["tsql", "spark"] as const) {
    const schema = { Id: "int", Code: dialect === "tsql" ? "varchar(10)" : "string", Weight: "decimal(9,2)" };
    const tableOf = (n: number): string => `Parcel.Table${n % (TABLES / 2)}`;
    for (let n = 0; n < TABLES / 2; n++) await addTable(root, duckDb, { dialect, name: tableOf(n), schema, rows });
    const folder = join(root, ITEMS[dialect], "assumptions");
    mkdirSync(folder);
    for (let n = 0; n < ASSUMPTIONS / 2; n++) {
      const place = Math.floor(n / RULES.length);
      const sql = RULES[n % RULES.length]?.(tableOf(place), tableOf(place + 1), n);
      writeFileSync(
        join(folder, `Parcel.Rule${n}.sql`),
        `/*\nAssumption ID: Parcel.Rule${n}\nDescription: A rule.\n*/\n${sql}\n`,
      );
    }
  }
  duckDb.closeSync();
}
