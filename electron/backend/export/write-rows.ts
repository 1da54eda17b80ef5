import { rm, stat } from "node:fs/promises";
import { parquetSource } from "../../../shared/preview/parquet-source.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { quoteName, stringLiteral } from "../../../shared/sql/quote.ts";
import { storageType, type DialectName, type SqlType } from "../../../shared/sql/types.ts";
import { scratchPath } from "../engines/scratch.ts";
import { createAtomically, partsOf, writeAtomically } from "../files/write-atomically.ts";
import { csvRecordSql } from "./csv-sql.ts";
import { csvRecord, inertCell } from "./csv-text.ts";
import { admitDestination, alreadyThere, type Destination } from "./export-path.ts";
import { copyToParquet, pagesOf, queryCache, type EngineRun } from "./stored-rows.ts";

/** Rows in the cache, and how they are shown. */
export interface StoredRows {
  /** Parquet, whose columns are taken by position. */
  readonly file: string;
  /** One whose type is null is written as it is stored. */
  readonly columns: readonly { readonly name: string; readonly type: SqlType | null }[];
  readonly rowCount: number;
  readonly dialect: DialectName;
}

/** Without it, Excel reads UTF-8 as the system's code page. */
const BYTE_ORDER_MARK = "\uFEFF";

const NUMERIC_KINDS = new Set<SqlType["kind"] | undefined>(["integer", "decimal", "float"]);

/** Writes stored rows as CSV or Parquet at a project path: all of them, or nothing. */
export async function writeRows(run: EngineRun, rows: StoredRows, destination: Destination): Promise<void> {
  const { path, replace } = destination;
  const { file, format } = await admitDestination(run.places.root, destination);
  const content = untilAborted(format === "csv" ? csvOf(run, rows, path) : parquetOf(run, rows, path), run.signal);
  try {
    await (replace ? writeAtomically(file, content) : createAtomically(file, content));
  } catch (error) {
    throw error instanceof Refusal && error.code === "already-exists" ? alreadyThere(path) : error;
  }
}

async function* untilAborted(parts: AsyncIterable<string | Uint8Array>, signal: AbortSignal) {
  yield* parts;
  signal.throwIfAborted();
}

async function* csvOf(run: EngineRun, { file, columns, rowCount, dialect }: StoredRows, path: string) {
  const isNumeric = columns.map(({ type }) => NUMERIC_KINDS.has(type?.kind));
  yield `${BYTE_ORDER_MARK}${csvRecord(columns.map(({ name }) => inertCell(name, false)))}\r\n`;
  const booleans = dialect === "tsql" ? "bits" : "words";
  const sql = `select typeof(columns(*)) from ${parquetSource(file)} limit 1`;
  const [storedTypes = []] = await queryCache(run, { sql, limit: 1 });
  const stored = isNumeric.map((numeric, at) => ({ storedType: storedTypes[at] ?? "", isNumeric: numeric }));
  const record = csvRecordSql(stored, booleans);
  if (record !== null) return yield* linesOf(run, `select ${record} from ${parquetSource(file)}`, path);
  let written = 0;
  for await (const page of pagesOf(run, file, columns.length, booleans)) {
    yield page
      .map((row) => `${csvRecord(row.map((cell, position) => inertCell(cell, isNumeric[position] ?? false)))}\r\n`)
      .join("");
    written += page.length;
    run.report({ label: `Writing ${path}`, fraction: rowCount === 0 ? 1 : written / rowCount });
  }
}

/** Has DuckDB write a query's one column as lines, which is several times as quick as fetching each cell. */
async function* linesOf(run: EngineRun, sql: string, path: string) {
  const label = `Writing ${path}`;
  run.report({ label, fraction: null });
  const lines = await scratchPath(run.places.cacheFolder);
  try {
    const options = String.raw`format csv, header false, quote '', escape '', new_line '\r\n'`;
    const copy = `copy (${sql}) to ${stringLiteral(lines, "duckdb")} (${options})`;
    await queryCache(run, { setup: [copy], sql: "select 1", limit: 0 });
    const { size } = await stat(lines);
    let written = 0;
    for await (const part of partsOf(lines, run.signal)) {
      yield part;
      written += part.length;
      run.report({ label, fraction: written / size });
    }
  } finally {
    await rm(lines, { force: true });
  }
}

async function* parquetOf(run: EngineRun, { file, columns, dialect }: StoredRows, path: string) {
  run.report({ label: `Writing ${path}`, fraction: null });
  const values = distinctNames(columns.map(({ name }) => name)).map((name, position) => {
    const type = columns[position]?.type;
    return `#${position + 1}${type ? `::${parquetType(type, dialect)}` : ""} as ${quoteName(name, "duckdb")}`;
  });
  const named = await scratchPath(run.places.cacheFolder);
  try {
    await copyToParquet(run, `select ${values.join(", ")} from ${parquetSource(file)}`, named);
    yield* partsOf(named, run.signal);
  } finally {
    await rm(named, { force: true });
  }
}

/** As in the cache, but for Spark's `timestamp`: it is an instant, and would otherwise return as `timestamp_ntz`. */
function parquetType(type: SqlType, dialect: DialectName): string {
  const inner = (part: SqlType): string => parquetType(part, dialect);
  switch (type.kind) {
    case "timestamp":
      return dialect === "spark" && type.variant !== "ntz" ? "TIMESTAMPTZ" : storageType(type);
    case "array":
      return `${inner(type.element)}[]`;
    case "map":
      return `MAP(${inner(type.key)}, ${inner(type.value)})`;
    case "struct":
      return `STRUCT(${type.fields.map((field) => `${quoteName(field.name, "duckdb")} ${inner(field.type)}`).join(", ")})`;
    default:
      return storageType(type);
  }
}

/** Readers of Parquet refuse an empty or repeated name. A name that needs no change keeps its claim. */
function distinctNames(names: readonly string[]): string[] {
  const keys = names.map((name) => name.toLowerCase());
  const taken = new Set(keys);
  return names.map((name, position) => {
    if (name !== "" && keys.indexOf(name.toLowerCase()) === position) return name;
    const stem = name === "" ? `Column${position + 1}` : name;
    let candidate = stem;
    for (let suffix = 2; taken.has(candidate.toLowerCase()); suffix++) candidate = `${stem}_${suffix}`;
    taken.add(candidate.toLowerCase());
    return candidate;
  });
}
