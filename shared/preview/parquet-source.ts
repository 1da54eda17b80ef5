import { stringLiteral } from "../sql/quote.ts";

/** DuckDB text for the rows of a Parquet file, with no columns added for a folder that is named like `key=value`. */
export function parquetSource(path: string): string {
  return `read_parquet(${stringLiteral(path, "duckdb")}, hive_partitioning = false)`;
}
