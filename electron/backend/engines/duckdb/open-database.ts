import { DuckDBInstance } from "@duckdb/node-api";
import { stringLiteral } from "../../../../shared/sql/quote.ts";
import type { Confines } from "../engine-api.ts";
import { scratchPath } from "../scratch.ts";

/** How many times its memory limit a query may spill to disk, so that a runaway cannot fill it. */
const SPILL_FACTOR = 8;

/** An in-memory DuckDB that can reach its confines and `files`, and whose settings no SQL can change but `unlocked`. */
export async function openDatabase(
  confines: Confines,
  files: readonly string[] = [],
  unlocked: readonly string[] = [],
): Promise<DuckDBInstance> {
  const database = await DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    allow_community_extensions: "false",
    allow_persistent_secrets: "false",
    memory_limit: `${confines.memoryMegabytes}MiB`,
    temp_directory: await scratchPath(confines.cacheFolder),
    max_temp_directory_size: `${confines.memoryMegabytes * SPILL_FACTOR}MiB`,
  });
  const folders = [confines.cacheFolder, confines.tablesFolder].filter((folder) => folder !== undefined);
  const connection = await database.connect();
  await connection.run(`
    set global TimeZone = 'UTC';
    set global Calendar = 'gregorian';
    set global parquet_metadata_cache = true;
    set enable_external_file_cache = false;
    set allowed_directories = [${folders.map((folder) => stringLiteral(folder, "duckdb")).join(", ")}];
    set allowed_paths = [${files.map((file) => stringLiteral(file, "duckdb")).join(", ")}];
    set allowed_configs = [${unlocked.map((name) => stringLiteral(name, "duckdb")).join(", ")}];
    set enable_external_access = false;
    set lock_configuration = true;`);
  connection.closeSync();
  return database;
}
