import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadProject } from "../../electron/backend/project/load-project.ts";
import { quoteName, stringLiteral } from "../../shared/sql/quote.ts";
import { parseTypeName, storageType, TEXT } from "../../shared/sql/types.ts";
import { median, scratchFolder, timed, type Figure } from "./measure.ts";
import { addTable, plainDuckDb, previewBody, previewerOf } from "./preview-project.ts";

interface CaseTable {
  readonly columns: readonly { readonly name: string; readonly spark: string }[];
  readonly rows: readonly (readonly (string | number | boolean | null)[])[];
}

const PYTHON = join(
  import.meta.dirname,
  "../../.tools/venv",
  process.platform === "win32" ? "Scripts/python.exe" : "bin/python",
);

function fixture(name: string) {
  return JSON.parse(readFileSync(join(import.meta.dirname, `../fixtures/cases/${name}.json`), "utf8"));
}

function typedRows({ columns, rows }: CaseTable): string {
  const tuples = rows.map((row) => row.map((cell) => (cell === null ? "null" : stringLiteral(String(cell), "duckdb"))));
  const typed = columns.map(({ name, spark }, index) => {
    const type = storageType(parseTypeName(spark, "spark") ?? TEXT);
    return `cast(col${index} as ${type}) as ${quoteName(name, "duckdb")}`;
  });
  return `select ${typed.join(", ")} from (values ${tuples.map((tuple) => `(${tuple.join(", ")})`).join(", ")})`;
}

/** The Spark cases that run, through the previewer and on Spark. Each engine has run them all before it is timed. */
export async function casesFigure(): Promise<Figure> {
  const root = join(scratchFolder(), "project");
  const duckDb = await plainDuckDb();
  const tables: Record<string, string> = {};
  for (const [name, table] of Object.entries<CaseTable>(fixture("tables"))) {
    const schema = Object.fromEntries(table.columns.map((column) => [column.name, column.spark]));
    tables[name] = await addTable(root, duckDb, { dialect: "spark", name, schema, rows: typedRows(table) });
  }

  const project = await loadProject(root);
  const previewer = previewerOf(root);
  const cases: { sql: string; refused?: boolean }[] = fixture("spark");
  const bodies = [];
  for (const { sql, refused } of cases) {
    if (!refused && (await previewBody(previewer, project, "spark", sql)).rowCount !== null) bodies.push(sql);
  }
  const own = [];
  for (const body of bodies) own.push(await timed(() => previewBody(previewer, project, "spark", body)));
  previewer.close();

  return {
    measure: `Median warm preview of ${bodies.length} Spark cases`,
    unit: "ms",
    value: median(own),
    baseline: "Warm local Spark",
    baselineValue: median(timeOnSpark(tables, bodies)),
    target: 1 / 20,
  };
}

function timeOnSpark(tables: Record<string, string>, bodies: readonly string[]): number[] {
  const queries = bodies.map((body) => body.split(/;\s*(?:\n|$)/).filter((statement) => statement.trim() !== ""));
  const output = execFileSync(PYTHON, [join(import.meta.dirname, "time-spark.py")], {
    input: JSON.stringify({ tables, queries }),
    encoding: "utf8",
    stdio: "pipe",
    env: { ...process.env, PYSPARK_PYTHON: PYTHON, SPARK_LOCAL_IP: "127.0.0.1", TZ: "UTC" },
  });
  return JSON.parse(output);
}
