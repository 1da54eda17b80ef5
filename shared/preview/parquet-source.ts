import { stringLiteral } from "../sql/quote.ts";

/** DuckDB text for the rows of exactly one Parquet file, though its path may look like a glob or hold `key=value`. */
export function parquetSource(path: string): string {
  return `read_parquet(${exactFile(path)}, hive_partitioning = false)`;
}

/** A literal for one file, as DuckDB's readers take every path for a glob. */
export function exactFile(path: string): string {
  return stringLiteral(path.replace(/[*?[]/g, "[$&]"), "duckdb");
}
