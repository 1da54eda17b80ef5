import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DuckDBInstance, type DuckDBConnection } from "@duckdb/node-api";
import type { SpawnEngine } from "../../electron/backend/engines/engine-process.ts";
import { createPreviewer, type Previewer } from "../../electron/backend/preview/previewer.ts";
import { forkEngine } from "../../electron/cli/fork-engine.ts";
import type { PreviewResult } from "../../shared/preview/result.ts";
import type { Project } from "../../shared/project/model.ts";
import { stringLiteral } from "../../shared/sql/quote.ts";
import type { DialectName } from "../../shared/sql/types.ts";

export const ITEMS = { spark: "Lakehouse/Lake", tsql: "Warehouse/Ops" } as const;

/** As many rows as the window fetches. */
export const ROWS_SHOWN = 1000;

/** A DuckDB with its default settings, for making samples and for baselines. */
export async function plainDuckDb(): Promise<DuckDBConnection> {
  const options = { autoinstall_known_extensions: "false", autoload_known_extensions: "false" };
  return (await DuckDBInstance.create(":memory:", options)).connect();
}

export interface BenchTable {
  readonly dialect: DialectName;
  readonly name: string;
  readonly schema: Readonly<Record<string, string>>;
  readonly primaryKey?: string;
  /** DuckDB text for the rows of its sample. */
  readonly rows: string;
}

/** Declares a Table and writes its Parquet sample, whose path it gives. */
export async function addTable(root: string, duckDb: DuckDBConnection, table: BenchTable): Promise<string> {
  const { dialect, name, schema, primaryKey, rows } = table;
  const document = join(root, ITEMS[dialect], dialect === "spark" ? "Tables" : "", `${name}.sql`);
  const sample = join(root, "selvedge/samples", ITEMS[dialect], `${name}.parquet`);
  for (const file of [document, sample]) mkdirSync(dirname(file), { recursive: true });
  const header = `Table ID: ${name}\nDescription: Rows.\nLineage: Made up.\nDependencies: []\nSchema: ${JSON.stringify(schema)}`;
  writeFileSync(document, `/*\n${header}\n${primaryKey ? `Primary key: ${primaryKey}\n` : ""}*/\nselect 1 as Id;\n`);
  await duckDb.run(`copy (${rows}) to ${stringLiteral(sample, "duckdb")} (format parquet)`);
  return sample;
}

/** A previewer whose cache is beside the project. */
export function previewerOf(root: string, spawnEngine: SpawnEngine = forkEngine): Previewer {
  return createPreviewer({ root, cacheFolder: join(root, "../cache"), spawnEngine });
}

/** Previews the unsaved text of an Assumption, as the window does on a keystroke. */
export async function previewBody(
  previewer: Previewer,
  project: Project,
  dialect: DialectName,
  body: string,
): Promise<PreviewResult> {
  const path = `${ITEMS[dialect]}/assumptions/Parcel.Rule.sql`;
  const text = `/*\nAssumption ID: Parcel.Rule\nDescription: A rule.\n*/\n${body}`;
  const result = await previewer.preview(project, { kind: "document", path, text }, { limit: ROWS_SHOWN });
  if (!result) throw new Error("The preview was cancelled.");
  return result;
}
