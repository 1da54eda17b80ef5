import { parquetSource } from "../../../shared/preview/parquet-source.ts";
import type { Cell } from "../../../shared/preview/result.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { quoteName, stringLiteral } from "../../../shared/sql/quote.ts";
import type { Query } from "../engines/engine-api.ts";
import type { Run } from "../preview/run.ts";

/** What reading and writing files in the cache takes. */
export type EngineRun = Pick<Run, "engine" | "places" | "signal" | "report">;

type Rows = readonly (readonly Cell[])[];

const FIRST_PAGE_ROWS = 200;
/** About how much text one page carries from the engine. */
const PAGE_CHARACTERS = 4_000_000;
const MOST_PAGE_ROWS = 100_000;
/** What a cell takes on the wire besides its text. */
const CELL_OVERHEAD = 4;

/** Runs SQL of our own over files in the cache. The time limit is for an author's SQL, and does not apply. */
export async function queryCache(
  run: EngineRun,
  query: Pick<Query, "sql" | "limit"> & Partial<Pick<Query, "setup" | "booleans">>,
): Promise<Rows> {
  const whole: Query = { tables: [], setup: [], sort: null, booleans: "words", ...query };
  const answer = await run.engine.query(run.places, whole, run.signal);
  if (answer.kind === "rows") return answer.rows;
  const [cause] = answer.message.split("\n", 1);
  throw new Refusal(
    "rows-unavailable",
    `The rows could not be copied by way of ${run.places.cacheFolder}. Check its disk, and try again. (${cause})`,
  );
}

/** Writes what a query returns as a Parquet file in the cache, with any key-value metadata. */
export async function copyToParquet(
  run: EngineRun,
  sql: string,
  file: string,
  metadata: Readonly<Record<string, string>> = {},
): Promise<void> {
  const pairs = Object.entries(metadata).map(
    ([key, value]) => `${quoteName(key, "duckdb")}: ${stringLiteral(value, "duckdb")}`,
  );
  const options = pairs.length > 0 ? `, kv_metadata {${pairs.join(", ")}}` : "";
  const copy = `copy (${sql}) to ${stringLiteral(file, "duckdb")} (format parquet${options})`;
  await queryCache(run, { setup: [copy], sql: "select 1", limit: 0 });
}

/** Every row of a Parquet file in the cache, in order and as the grid shows it, in pages of a bounded size. */
export async function* pagesOf(
  run: EngineRun,
  file: string,
  width: number,
  booleans: Query["booleans"],
): AsyncGenerator<Rows> {
  // Renamed, so that none of the file's own columns can hide the row number.
  const source = `${parquetSource(file)} as stored(${Array.from({ length: width }, (_, at) => `c${at}`).join(", ")})`;
  const fetchPage = (start: number, limit: number): Promise<Rows> => {
    const page = queryCache(run, {
      sql: `select * from ${source} where file_row_number between ${start} and ${start + limit - 1}`,
      limit,
      booleans,
    });
    // The reader may stop before it asks for this page.
    page.catch(() => {});
    return page;
  };
  let next = fetchPage(0, FIRST_PAGE_ROWS);
  for (let start = 0, limit = FIRST_PAGE_ROWS; ;) {
    const rows = await next;
    const isLast = rows.length < limit;
    start += rows.length;
    limit = rowsPerPage(rows);
    // The engine makes the next page while this one is used.
    if (!isLast) next = fetchPage(start, limit);
    yield rows;
    if (isLast) return;
  }
}

function rowsPerPage(rows: Rows): number {
  let characters = 1;
  for (const row of rows) for (const cell of row) characters += (cell?.length ?? 0) + CELL_OVERHEAD;
  return Math.min(Math.ceil((PAGE_CHARACTERS * rows.length) / characters), MOST_PAGE_ROWS);
}
