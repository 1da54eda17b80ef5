import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { afterAll, expect, test } from "vitest";
import { faultOf, type Conversion, type ConvertedSample } from "../../../../electron/backend/samples/conversion.ts";
import { meterFor } from "../../../../electron/backend/samples/pace.ts";
import { stageText } from "../../../../electron/backend/samples/raw-table.ts";
import { storeDirectly } from "../../../../electron/backend/samples/store-directly.ts";
import { storeTyped } from "../../../../electron/backend/samples/store-typed.ts";
import { parquetSource } from "../../../../shared/preview/parquet-source.ts";
import {
  BIGINT,
  BOOLEAN,
  DATE,
  decimal,
  DOUBLE,
  INT,
  TEXT,
  TIMESTAMP,
  type Column,
  type SqlType,
} from "../../../../shared/sql/types.ts";

const SEEDS = Number(process.env["SELVEDGE_CSV_SEEDS"] ?? 40);

const folder = mkdtempSync(join(tmpdir(), "selvedge-direct-"));
const database = await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" });
const connection = await database.connect();
const meter = meterFor({ signal: new AbortController().signal, advance: () => {} });
afterAll(() => {
  connection.closeSync();
  database.closeSync();
  rmSync(folder, { recursive: true });
});

/** Types, a column's usual fields, and the odd ones that may come late. All are as they stand in the file. */
const KINDS: readonly (readonly [SqlType[], string[], string[]])[] = [
  [
    [INT, BIGINT, decimal(9, 2)],
    ["0", "7", "-12", '"345"', ""],
    ["007", "-0", "1.5", "1e3", " 1", "1_0", "0x1", '""'],
  ],
  [
    [INT, BIGINT],
    ["1", "2147483647"],
    ["2147483648", "-2147483648", "9223372036854775807", "9223372036854775808"],
  ],
  [
    [decimal(9, 2), DOUBLE],
    ["1.5", "-0.25", "10", ""],
    ["1.005", "-0.0", ".5", "1.", "NaN", "0.12345678901234567"],
  ],
  [
    [decimal(9, 3), { kind: "float", bits: 32 }],
    ["1.234", "2"],
    ["1.5", "16777217", "1234567.125"],
  ],
  [[DOUBLE], ["0.30000000000000004", "1e-05", "2.5", "7"], ["0.10000000000000001", "0.30000000000000005", "1e+22"]],
  [[decimal(9, 3)], ['"1,5"', '"2,125"', "3"], ["1.5", '"1.234,5"']],
  [
    [DATE, TIMESTAMP],
    ["2024-02-29", "1999-12-31", ""],
    ["2023-02-29", "2024-1-5", "31/01/2024", "infinity"],
  ],
  [
    [TIMESTAMP, { kind: "timestamp", precision: 3 }],
    ["2024-01-31 10:00:00", "2024-01-31T23:59:59.5Z"],
    ["2024-01-31 24:00:00", "2024-01-31 10:00:00.1234", "2024-01-31 10:00:00+02", "2024-01-31"],
  ],
  [[BOOLEAN], ["true", "FALSE", "False", ""], ["t", "1", "yes", "tRue"]],
  [
    [TEXT, { kind: "text", length: 12 }],
    ["a", " b ", "é", '""', "", '"x,;|\ty"', '"l\nm"', '"l\r\nm"', '"l\rm"', '"""q"""', "#c", "\\", "NULL", "'"],
    ['5" pipe', ' "a"', '"a" ', '"a"b', '"open', "a,;|\t", "\uFEFFa", "far too long for twelve", "\u2028"],
  ],
];

function randomFile(seed: number): { content: Buffer; declared: Column[] | null } {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const below = (limit: number): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = <Item>(items: readonly Item[]): Item => items[below(items.length)] as Item;
  const [delimiter, lineEnd] = [pick([",", ",", ";", "\t", "|"]), pick(["\n", "\n", "\r\n", "\r"])];
  const kinds = Array.from({ length: 1 + below(4) }, () => pick([...KINDS, ...KINDS.slice(-1)]));
  const quoted = below(6) === 0 ? (field: string) => (field.includes('"') ? field : `"${field}"`) : String;
  const padding = below(8) === 0 ? delimiter : "";

  const lines = Array.from({ length: 300 }, (_, row) => {
    const fields = kinds.map(([, usual, odd]) => quoted(pick(row > 210 && below(200) === 0 ? odd : usual)));
    const line = fields.some(Boolean) || below(100) === 0 ? fields : kinds.map(([, usual]) => usual[0]);
    const noise = row > 210 && below(200) === 0 ? pick(["\n", "\r\n", delimiter, `${lineEnd} `]) : "";
    return line.join(delimiter) + padding + noise;
  });
  const header = kinds.map((_, index) => quoted(`c${index}`)).join(delimiter) + pick([padding, ""]);
  const start = pick(["", "", "", "\uFEFF", `sep=${delimiter}${lineEnd}`, `Title${lineEnd}${lineEnd}`]);
  const text = start + [header, ...lines].join(lineEnd) + pick(["", lineEnd, lineEnd, lineEnd + lineEnd]);
  return {
    content: Buffer.from(text, pick(["utf8", "utf8", "utf8", "utf16le"] as const)),
    declared: below(2) === 0 ? null : kinds.map(([types], index) => ({ name: `c${index}`, type: pick(types) })),
  };
}

async function bothWays(content: Buffer | string, declared: Column[] | null) {
  const [file, staging, output] = [join(folder, "sample"), join(folder, "staging"), join(folder, "output")];
  writeFileSync(file, content);
  const reading = { dialect: "tsql", declared, optional: [], dateOrder: null, answers: [] } as const;
  const conversion: Conversion = { ...reading, file, label: "S.T.csv", format: "csv", output };
  async function outcome(store: () => Promise<ConvertedSample | null>) {
    const stored = await store().catch(faultOf);
    if (!stored || "problem" in stored) return stored;
    const rows = await connection.runAndReadAll(`select t::varchar from ${parquetSource(output)} t`);
    // Only the careful way counts the values that have a decimal comma.
    const notes = stored.notes.map((note) => note.replace(/^.* of (c\d).* (have a decimal comma)/, "$1 $2")).toSorted();
    return { columns: stored.columns, notes, rowCount: stored.rowCount, rows: rows.getRows().join("\n") };
  }
  return {
    fast: await outcome(() => storeDirectly(connection, conversion, staging, meter)),
    careful: await outcome(async () => storeTyped(connection, stageText(conversion, staging, meter), conversion)),
  };
}

test("gives what the careful way gives, or leaves the file to it", { timeout: SEEDS * 1500 }, async () => {
  const counts = { readable: 0, fast: 0 };
  for (let seed = 0; seed < SEEDS; seed++) {
    const { content, declared } = randomFile(seed);
    const { fast, careful } = await bothWays(content, declared);
    expect({ seed, outcome: fast ?? careful }).toEqual({ seed, outcome: careful });
    if (!careful || "problem" in careful) continue;
    counts.readable++;
    if (fast) counts.fast++;
  }
  expect(counts.readable).toBeGreaterThan(SEEDS / 3);
  // A file of one column with a NULL in it is always left to the careful way.
  expect(counts.fast).toBeGreaterThan(counts.readable * 0.8);
});

test.each([
  ["a wider number", "2147483648,1.25\n"],
  ["text", "00501,x\n"],
  ["another line end", "1,2\r\n"],
])("starts again when %s comes after DuckDB has begun", async (_, last) => {
  const { fast, careful } = await bothWays(`a,b\n${"1000000,2.5000000000\n".repeat(100_000)}${last}`, null);
  expect(fast).toMatchObject({ rowCount: 100_001 });
  expect(fast).toEqual(careful);
});
