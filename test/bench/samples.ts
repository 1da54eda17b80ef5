import { createReadStream, createWriteStream, mkdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { DuckDBInstance } from "@duckdb/node-api";
import type { Reading } from "../../electron/backend/samples/conversion.ts";
import { createSampleStore } from "../../electron/backend/samples/sample-store.ts";
import { forkEngine } from "../../electron/cli/fork-engine.ts";
import { stringLiteral } from "../../shared/sql/quote.ts";
import { BIGINT, BOOLEAN, DATE, decimal, DOUBLE, INT, TIMESTAMP, type Column } from "../../shared/sql/types.ts";
import { residentMegabytes, scratchFolder, timed, type Benchmark } from "./measure.ts";

const MEGABYTES = Number(process.env["SELVEDGE_BENCH_MEGABYTES"] ?? 1000);
const BYTES_A_ROW = 114;
const BASELINE = "DuckDB's own conversion";

/** Each with its value in row `i`. There are NULLs, quotes, commas in text and letters beyond ASCII. */
const COLUMNS: readonly (Column & { readonly value: string })[] = [
  { name: "Id", type: BIGINT, value: "i" },
  { name: "Customer", type: INT, value: "hash(i) % 1000000" },
  { name: "Amount", type: decimal(12, 2), value: "(hash(i, 1) % 10000000 / 100)::decimal(12,2)" },
  { name: "Weight", type: DOUBLE, value: "case when i % 11 > 0 then hash(i, 2) % 100000 / 1000 end" },
  { name: "Day", type: DATE, value: "date '2020-01-01' + (hash(i, 3) % 2000)::int" },
  { name: "Booked", type: TIMESTAMP, value: "timestamp '2020-01-01' + to_seconds(hash(i, 4) % 100000000)" },
  { name: "Paid", type: BOOLEAN, value: "i % 3 = 0" },
  { name: "City", type: { kind: "text", length: 40 }, value: "['Leeds', 'Zürich', 'Cork', 'Oslo'][1 + i % 4]" },
  {
    name: "Note",
    type: { kind: "text", length: 200 },
    value: `case when i % 5 = 0 then 'Ring, then say "hi" ' else 'Parcel ' end || md5(i::varchar)`,
  },
];

const UNDECLARED: Reading = { dialect: "tsql", declared: null, optional: [], dateOrder: null, answers: [] };
const DECLARED: Reading = { ...UNDECLARED, declared: COLUMNS.map(({ name, type }) => ({ name, type })) };

async function onDuckDb(sql: string): Promise<void> {
  const database = await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" });
  const connection = await database.connect();
  await connection.run(sql);
  connection.closeSync();
  database.closeSync();
}

function writeSample(file: string, megabytes: number, delimiter = ","): Promise<void> {
  const rows = `select ${COLUMNS.map(({ name, value }) => `${value} as ${name}`).join(", ")}
    from range(${Math.round((megabytes * 1e6) / BYTES_A_ROW)}) rows(i)`;
  return onDuckDb(`copy (${rows}) to ${stringLiteral(file, "duckdb")} (delimiter '${delimiter}')`);
}

function recode(source: string, target: string, title: string, encoding: BufferEncoding): Promise<void> {
  async function* recoded(chunks: AsyncIterable<string>) {
    yield Buffer.from(title, encoding);
    for await (const chunk of chunks) yield Buffer.from(chunk, encoding);
  }
  return pipeline(createReadStream(source, "utf8"), recoded, createWriteStream(target));
}

/** The time of one load by a new store, with the start of its engine, and the most memory that the engine held. */
async function load(root: string, path: string, reading: Reading): Promise<{ time: number; memory: number }> {
  const store = createSampleStore(forkEngine);
  const places = { root, cacheFolder: join(root, "cache"), memoryMegabytes: 2048 };
  let memory = 0;
  const watch = setInterval(() => {
    memory = Math.max(memory, residentMegabytes(process.pid) - process.memoryUsage.rss() / 2 ** 20);
  }, 500);
  const time = await timed(() => store.load(places, path, reading));
  clearInterval(watch);
  store.close();
  return { time, memory };
}

/** Reading a large CSV. `SELVEDGE_BENCH_MEGABYTES` sets its size. */
export const samplesBenchmark: Benchmark = async function* () {
  const root = scratchFolder();
  mkdirSync(join(root, "cache"));
  const [big, quarter] = [join(root, "big.csv"), join(root, "quarter.csv")];
  await writeSample(big, MEGABYTES);
  const size = `${Math.round(statSync(big).size / 1e6)} MB`;
  const ownConversion = (file: string): Promise<number> => {
    const [source, target] = [file, join(root, "own.parquet")].map((path) => stringLiteral(path, "duckdb"));
    return timed(() => onDuckDb(`copy (from read_csv(${source})) to ${target} (format parquet)`));
  };

  const own = { unit: "ms", baseline: BASELINE, baselineValue: await ownConversion(big) } as const;
  const first = await load(root, "big.csv", DECLARED);
  yield { ...own, measure: `First read of ${size}, with a Schema`, value: first.time, target: 2 };
  const guessed = await load(root, "big.csv", UNDECLARED);
  yield { ...own, measure: `First read of ${size}, with no Schema`, value: guessed.time, target: 2 };

  const again = { unit: "ms", baseline: "The first read", baselineValue: first.time } as const;
  yield { ...again, measure: "Second read", value: (await load(root, "big.csv", DECLARED)).time, target: 0.01 };
  utimesSync(big, new Date(), new Date());
  yield { ...again, measure: "Read after a touch", value: (await load(root, "big.csv", DECLARED)).time };
  rmSync(big);

  await writeSample(quarter, MEGABYTES / 4, ";");
  const small = { ...own, baseline: `${BASELINE} of it in UTF-8`, baselineValue: await ownConversion(quarter) };
  yield {
    measure: `Peak memory of the engine, for ${size}`,
    unit: "MB",
    value: first.memory,
    baseline: "For a quarter of that",
    baselineValue: (await load(root, "quarter.csv", DECLARED)).memory,
    target: 1.5,
  };
  for (const [name, encoding] of [
    ["Windows-1252", "latin1"],
    ["UTF-16", "utf16le"],
  ] as const) {
    await recode(quarter, join(root, "recoded.csv"), "Bookings\n\n", encoding);
    const { time } = await load(root, "recoded.csv", DECLARED);
    yield { ...small, measure: `A quarter of the rows, with a title and semicolons, in ${name}`, value: time };
  }
};
