import { objectId } from "../../../../shared/document/identity.ts";
import { combineHalts, Halt, orHalt, type SpannedHalt } from "../../../../shared/preview/halt.ts";
import { findInput, type Input } from "../../../../shared/preview/inputs.ts";
import { managedColumns, withManaged, type TableColumn } from "../../../../shared/preview/managed-columns.ts";
import { parquetSource } from "../../../../shared/preview/parquet-source.ts";
import { sparkNameOf } from "../../../../shared/preview/spark-sql.ts";
import { schemaColumns, type Table } from "../../../../shared/preview/table.ts";
import type { ProjectDocument } from "../../../../shared/project/model.ts";
import { stringLiteral } from "../../../../shared/sql/quote.ts";
import type { Span } from "../../../../shared/text.ts";
import type { FolderInput, TableInput } from "../../engines/spark/protocol.ts";
import { cachedTable } from "../../samples/cache.ts";
import { findFolder } from "./item-modules.ts";
import type { KeptResult } from "../kept-results.ts";
import { execute, type Run } from "../run.ts";
import { sparkField, type SparkTask } from "./task.ts";

/** Where a job's data comes from. */
export interface Sources {
  tableOf(input: Input): Promise<Table>;
  folderOf(document: ProjectDocument): Promise<KeptResult>;
}

/** A table or folder that a job names, and where it does. */
export type Wanted = { readonly span: Span } & (
  { readonly input: Input } | { readonly folder: ProjectDocument; readonly id: string; readonly name: string }
);

export interface GivenTable {
  readonly input: Input;
  readonly table: Table;
  readonly span: Span;
  readonly entry: TableInput;
}

export interface GivenFolder {
  /** As the item knows it, which may be by a shortcut. */
  readonly id: string;
  readonly kept: KeptResult;
  readonly entry: FolderInput;
}

/** What a job has been given so far, by id. */
export interface Given {
  readonly tables: Map<string, GivenTable>;
  readonly folders: Map<string, GivenFolder>;
}

/** What a name means to a task. Null where the project has no such thing. */
export async function findWanted(
  run: Run,
  { body, document }: SparkTask,
  area: "table" | "folder",
  parts: readonly string[],
  span: Span,
): Promise<Wanted | null> {
  const name = parts.join(".");
  if (area === "folder") {
    const id = objectId(body.itemId, name, "Files");
    const folder = await findFolder(run, id);
    return folder && { folder, id, name, span };
  }
  if (parts.length !== 2) return null;
  const isExcused = body.errors?.every((error) => error.span.to <= span.from || error.span.from >= span.to) ?? false;
  const mayBeUndeclared = isExcused || document?.language === "python";
  const input = findInput(run.project, body.itemId, { parts, span, mayBeUndeclared, anyCase: true });
  return input && { input, span };
}

/** Adds to `given`. Halts once for all that has no data. */
export async function gather(run: Run, sources: Sources, wanted: readonly Wanted[], given: Given): Promise<void> {
  async function add(one: Wanted): Promise<void> {
    if ("folder" in one) {
      const kept = await sources.folderOf(one.folder);
      given.folders.set(one.id, { id: one.id, kept, entry: { name: one.name, directory: kept.file } });
    } else if (![...given.tables.keys()].some((id) => id.toLowerCase() === one.input.id.toLowerCase())) {
      const { input, span } = one;
      const table = await sources.tableOf(input);
      const document = "document" in input ? input.document : null;
      const entry = entryOf(input.name, document, table.columns, await wholeFile(run, input, table));
      given.tables.set(input.id, { input, table, span, entry });
    }
  }
  const halts: SpannedHalt[] = [];
  for (const one of wanted) {
    const halt = await orHalt(add(one));
    if (halt instanceof Halt) halts.push({ halt, span: one.span });
  }
  const [first, ...rest] = halts;
  if (first) throw combineHalts([first, ...rest]);
}

/** A Table as its own body finds it before its first load: with its columns, and no rows. */
export function ownTable({ document }: SparkTask): TableInput[] {
  const declaration = document?.kind === "Table" ? document.declaration : null;
  const schema = document && schemaColumns(declaration, "spark", document.path);
  if (!schema || !declaration) return [];
  return [entryOf(document.name, document, withManaged(schema, managedColumns(declaration, "spark")), null)];
}

/** Has DuckDB write a query's rows as Parquet, and counts them. */
export async function copyRows(run: Run, sql: string, output: string): Promise<number> {
  const setup = [{ sql: `copy (${sql}) to ${stringLiteral(output, "duckdb")} (format parquet)`, span: null }];
  const result = { sql: `select count(*) from ${parquetSource(output)}`, span: null };
  const plan = { setup, result, limit: 1, sort: null, dialect: "spark" } as const;
  const { rows } = await execute(run, plan, { sql: "", offset: 0 });
  return Number(rows[0]?.[0]);
}

function entryOf(
  name: string,
  document: ProjectDocument | null,
  columns: readonly TableColumn[],
  file: string | null,
): TableInput {
  return {
    name,
    sparkName: sparkNameOf(name),
    file,
    columns: columns.map(sparkField),
    businessColumns: columns.filter(({ role }) => !role).map((column) => column.name),
    primaryKey: document?.declaration?.primaryKey ?? [],
  };
}

/** The very rows that DuckDB would read, with Weaver's columns and a shortcut's types. */
async function wholeFile(run: Run, input: Input, { source, columns }: Table): Promise<string> {
  const { file } = await cachedTable(run.resultsFolder, `for-spark:${input.id}`, source, async (output) => ({
    columns,
    rowCount: await copyRows(run, `select * from ${source}`, output),
    notes: [],
  }));
  return file;
}
