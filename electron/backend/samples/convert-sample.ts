import { rm, stat } from "node:fs/promises";
import type { DuckDBConnection } from "@duckdb/node-api";
import { SETTINGS_PATH } from "../../../shared/preview/settings.ts";
import { messageOf, Refusal } from "../../../shared/refusal.ts";
import { interruptibly } from "../engines/duckdb/interrupt.ts";
import { openDatabase } from "../engines/duckdb/open-database.ts";
import type { Confines } from "../engines/engine-api.ts";
import { scratchPath } from "../engines/scratch.ts";
import { explainingFailure } from "../files/file-errors.ts";
import type { Conversion, ConvertedSample } from "./conversion.ts";
import { meterFor, type Meter, type Pace } from "./pace.ts";
import { readMarks } from "./parquet-marks.ts";
import { hasNestedColumn, openParquet, stageText, stageWorkbook } from "./raw-table.ts";
import { storeDirectly } from "./store-directly.ts";
import { storeTyped } from "./store-typed.ts";

/** The readers need this much for their buffers, however low the limit on a query is set. */
const LEAST_MEGABYTES = 512;

/** Under this size, the careful way takes no longer than a survey and DuckDB's reader. */
const LEAST_DIRECT_BYTES = 1 << 20;

/** Writes a sample as typed Parquet, or refuses it. Uses a database of its own, which never sees a user's SQL. */
export async function convertSample(confines: Confines, conversion: Conversion, pace: Pace): Promise<ConvertedSample> {
  const { file, label, format } = conversion;
  const staging = await scratchPath(confines.cacheFolder);
  const memoryMegabytes = Math.max(confines.memoryMegabytes, LEAST_MEGABYTES);
  const database = await openDatabase(
    { ...confines, memoryMegabytes },
    [file],
    ["enable_progress_bar", "enable_progress_bar_print"],
  );
  const connection = await database.connect();
  try {
    await connection.run("set enable_progress_bar_print = false; set enable_progress_bar = true");
    const meter = meterFor(pace);
    const run = () => meter.following(connection, () => convert(connection, conversion, staging, meter));
    return await explainingFailure(`read ${label}`, () => interruptibly(connection, pace.signal, run));
  } catch (error) {
    pace.signal.throwIfAborted();
    if (error instanceof Refusal) throw error;
    if (messageOf(error).startsWith("Out of Memory Error")) {
      const advice = `Raise memory_limit_megabytes in ${SETTINGS_PATH}, or use a smaller sample.`;
      throw new Refusal("conversion-failed", `Reading ${label} needs more than ${memoryMegabytes} MB. ${advice}`);
    }
    const [cause] = messageOf(error).replaceAll(file, label).replaceAll(staging, label).split("\n");
    throw new Refusal("conversion-failed", `${label} cannot be read as ${format}. Export it again. (${cause})`);
  } finally {
    connection.closeSync();
    database.closeSync();
    await rm(staging, { force: true });
  }
}

async function convert(
  connection: DuckDBConnection,
  conversion: Conversion,
  staging: string,
  meter: Meter,
): Promise<ConvertedSample> {
  const { file, format } = conversion;
  if (format === "parquet") {
    const { types, generated, partial } = await readMarks(connection, file, conversion.dialect);
    const stored = await storeTyped(connection, await openParquet(connection, file, types), conversion);
    return { ...stored, ...(generated && { generated }), ...(partial && { partial }) };
  }
  if (format === "xlsx") return storeTyped(connection, await stageWorkbook(conversion, staging, meter), conversion);
  const isDelimited = format === "csv" || format === "tsv";
  const isDirect = isDelimited && !hasNestedColumn(conversion) && (await stat(file)).size >= LEAST_DIRECT_BYTES;
  const direct = isDirect ? await storeDirectly(connection, conversion, staging, meter) : null;
  return direct ?? storeTyped(connection, stageText(conversion, staging, meter), conversion);
}
