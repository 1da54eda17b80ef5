import { rm } from "node:fs/promises";
import { SETTINGS_PATH } from "../../../shared/preview/settings.ts";
import { messageOf, Refusal } from "../../../shared/refusal.ts";
import { openDatabase } from "../engines/duckdb/open-database.ts";
import type { Confines } from "../engines/engine-api.ts";
import { scratchPath } from "../engines/scratch.ts";
import { explainingFailure } from "../files/file-errors.ts";
import type { Conversion, ConvertedSample } from "./conversion.ts";
import type { Pace } from "./pace.ts";
import { openParquet, stageText } from "./raw-table.ts";
import { storeTyped } from "./store-typed.ts";

/** The readers need this much for their buffers, however low the limit on a query is set. */
const LEAST_MEGABYTES = 512;

/** Writes a sample as typed Parquet, or refuses it. Uses a database of its own, which never sees a user's SQL. */
export async function convertSample(confines: Confines, conversion: Conversion, _pace: Pace): Promise<ConvertedSample> {
  const { file, label, format } = conversion;
  const staging = await scratchPath(confines.cacheFolder);
  const memoryMegabytes = Math.max(confines.memoryMegabytes, LEAST_MEGABYTES);
  const database = await openDatabase({ ...confines, memoryMegabytes }, [file]);
  const connection = await database.connect();
  try {
    return await explainingFailure(`read ${label}`, async () => {
      const table = format === "parquet" ? await openParquet(connection, file) : stageText(conversion, staging);
      return storeTyped(connection, table, conversion);
    });
  } catch (error) {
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
