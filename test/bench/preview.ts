import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { DuckDBConnection } from "@duckdb/node-api";
import { loadProject } from "../../electron/backend/project/load-project.ts";
import type { ParameterValues } from "../../shared/authoring/template.ts";
import { fillTemplate } from "../../shared/authoring/templates.ts";
import type { Project } from "../../shared/project/model.ts";
import { stringLiteral } from "../../shared/sql/quote.ts";
import type { DialectName } from "../../shared/sql/types.ts";
import { median, scratchFolder, type Figure } from "./measure.ts";
import { casesFigure } from "./preview-cases.ts";
import { addTable, ITEMS, plainDuckDb, previewBody, previewerOf, ROWS_SHOWN } from "./preview-project.ts";

const ROWS = 10_000_000;
/** The first round converts the samples, and the median leaves it out. */
const ROUNDS = 5;
const DIALECTS = [
  ["spark", "Spark SQL"],
  ["tsql", "T-SQL"],
] as const;

/** One row in 2,000 has no destination, repeats a code, or names a depot that does not exist. */
const PARCELS = `select i::int as Id,
    (case when i % 2000 = 1 then i - 1 else i end * 7919 % 1000000007)::bigint as Code,
    case when i % 2000 <> 2 then 'Town ' || hash(i) % 500 end as Destination,
    (case when i % 2000 = 3 then -1 else (hash(i) % 1000)::int end)::int as DepotId,
    ((hash(i) % 100000)::int * 0.01)::decimal(10,2) as Price,
    ((1 + i % 9000) * 0.001)::decimal(9,3) as Weight
  from range(${ROWS}) r(i)`;

/** A check, and what someone who knows DuckDB would write for the same rows. */
type Check = { readonly title: string; readonly byHand: string } & (
  { readonly template: string; readonly values: ParameterValues } | { readonly body: string }
);

const CHECKS: readonly Check[] = [
  {
    title: "Not null",
    template: "not-null",
    values: { table: "Parcel.Parcel", column: "Destination" },
    byHand: "select Id, Destination from parcel where Destination is null",
  },
  {
    title: "Unique",
    template: "unique",
    values: { table: "Parcel.Parcel", columns: ["Code"] },
    byHand: "select Code, count(*) from parcel where Code is not null group by Code having count(*) > 1",
  },
  {
    title: "Relationship",
    template: "relationship",
    values: { table: "Parcel.Parcel", columns: ["DepotId"], parent: "Parcel.Depot", parentColumns: ["Id"] },
    byHand: "select p.Id, p.DepotId from parcel p anti join depot d on d.Id = p.DepotId where p.DepotId is not null",
  },
  {
    title: "Exact decimal division, against doubles",
    body: "select Id from Parcel.Parcel where Price / Weight > 500000.001;",
    byHand: "select Id from parcel where Price / Weight > 500000.001",
  },
];

/** The preview against Spark on small tables, against plain DuckDB on a large one, and its memory. */
export async function* previewBenchmark(): AsyncGenerator<Figure> {
  yield await casesFigure();

  const root = join(scratchFolder(), "project");
  const duckDb = await plainDuckDb();
  for (const [dialect] of DIALECTS) await addLargeTables(root, duckDb, dialect);
  const project = await loadProject(root);
  yield* checkFigures(root, project, duckDb);
  yield {
    measure: "The engine's peak memory, 10 million rows returned",
    unit: "MB",
    value: await peakMegabytes(root, project, ROWS),
    baseline: "1 million returned",
    baselineValue: await peakMegabytes(root, project, ROWS / 10),
    target: 1.5,
  };
}

async function addLargeTables(root: string, duckDb: DuckDBConnection, dialect: DialectName): Promise<void> {
  const text = dialect === "spark" ? "string" : "varchar(50)";
  const tables = [
    {
      name: "Parcel.Parcel",
      view: "parcel",
      schema: {
        Id: "int",
        Code: "bigint",
        Destination: text,
        DepotId: "int",
        Price: "decimal(10,2)",
        Weight: "decimal(9,3)",
      },
      rows: PARCELS,
    },
    { name: "Parcel.Depot", view: "depot", schema: { Id: "int" }, rows: "select i::int as Id from range(1000) r(i)" },
  ];
  for (const { view, ...table } of tables) {
    const sample = await addTable(root, duckDb, { dialect, ...table, primaryKey: "Id" });
    await duckDb.run(`create or replace view ${view} as from read_parquet(${stringLiteral(sample, "duckdb")})`);
  }
}

async function* checkFigures(root: string, project: Project, duckDb: DuckDBConnection): AsyncGenerator<Figure> {
  const previewer = previewerOf(root);
  try {
    for (const [dialect, language] of DIALECTS) {
      const ids = project.relationsOf(ITEMS[dialect]).map(({ id }) => id);
      const tables = await Promise.all(ids.map((id) => previewer.describeTable(project, id)));
      for (const check of CHECKS) {
        const body =
          "body" in check ? check.body : fillTemplate(check.template, dialect, check.values, tables).body.code;
        // Division is slow and has no target, so once is enough.
        const rounds = "template" in check ? ROUNDS : 1;
        const [own, byHand]: [number[], number[]] = [[], []];
        // The two take turns, so that whatever else the machine is doing slows both.
        for (let round = 0; round < rounds; round++) {
          const start = performance.now();
          const { rowCount, message } = await previewBody(previewer, project, dialect, body);
          const middle = performance.now();
          const expected = await fetchAndCount(duckDb, check.byHand);
          own.push(middle - start);
          byHand.push(performance.now() - middle);
          if (rowCount !== expected) throw new Error(`${check.title}: ${message ?? rowCount}, not ${expected} rows.`);
        }
        yield {
          measure: `${check.title}, ${language}, 10 million rows`,
          unit: "ms",
          value: median(own),
          baseline: "Hand-written DuckDB",
          baselineValue: median(byHand),
          ...("template" in check && { target: 1.3 }),
        };
      }
    }
  } finally {
    previewer.close();
  }
}

/** One pass gives both the rows and the count, which is the quickest way to a result this small. */
async function fetchAndCount(duckDb: DuckDBConnection, sql: string): Promise<number> {
  const result = await duckDb.run(sql);
  const { rowCount } = result;
  for (let fetched = 0; fetched < Math.min(rowCount, ROWS_SHOWN);) {
    fetched += (await result.fetchChunk())?.getRows().length ?? ROWS_SHOWN;
  }
  return rowCount;
}

/** In an engine of its own, whose samples are in the cache already. It reads `/proc`, so it needs Linux. */
async function peakMegabytes(root: string, project: Project, rows: number): Promise<number> {
  const earlier = childProcesses();
  const previewer = previewerOf(root);
  try {
    const body = `select Id, Code, Destination, Price from Parcel.Parcel where Id % ${ROWS / rows} = 0;`;
    const { rowCount, message } = await previewBody(previewer, project, "spark", body);
    if (rowCount !== rows) throw new Error(`Memory: ${message ?? rowCount}, and not ${rows} rows.`);
    const [engine] = childProcesses().filter((id) => !earlier.includes(id));
    return Number(/VmHWM:\s*(\d+) kB/.exec(readFileSync(`/proc/${engine}/status`, "utf8"))?.[1]) / 1024;
  } finally {
    previewer.close();
  }
}

function childProcesses(): string[] {
  return readFileSync(`/proc/${process.pid}/task/${process.pid}/children`, "utf8").split(" ");
}
