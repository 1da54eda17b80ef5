// SELVEDGE_ORACLE_RUNS is the number of generated queries, and SELVEDGE_ORACLE_SEED the first seed.
// SELVEDGE_ORACLE_ONLY=lpad,rpad keeps to the forms in signatures.ts that mention those words.
//   SELVEDGE_ORACLE_RUNS=5000 npx vitest run test/oracle/spark -t generated
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { spark as dialect } from "../../../shared/sql/spark/dialect.ts";
import { collectRules } from "../../shared/sql/rules.ts";
import { addTable, compile, fixture, type Table } from "../../shared/sql/run.ts";
import { describeWithSpark } from "../../support/python.ts";
import { awkwardTable, TABLE } from "./awkward-data.ts";
import { compare, type Comparison } from "./compare.ts";
import { DIGITS_QUERIES, DIGITS_TABLE, digitsTable } from "./many-digits.ts";
import { queryOf } from "./queries.ts";
import { startSpark, type RealSpark } from "./real-spark.ts";

const RUNS = Number(process.env.SELVEDGE_ORACLE_RUNS ?? 150);
const FIRST_SEED = Number(process.env.SELVEDGE_ORACLE_SEED ?? 1);
const WORDS = process.env.SELVEDGE_ORACLE_ONLY?.replaceAll(",", "|");
const ONLY = WORDS ? new RegExp(`\\b(${WORDS})\\b`) : undefined;

/** Fewer runs than this say nothing about a share, as when one seed is replayed. */
const ENOUGH_RUNS = 100;
const MOST_UNSUPPORTED = 0.15;
const LEAST_WITH_ROWS = 0.75;
/** Spark generates Java for one query in this many, and interprets the rest. */
const GENERATED_CODE_EVERY = 8;
/** The table's values are paired afresh after this many seeds. */
const SEEDS_PER_TABLE = 500;

/** Functions whose answer is not decided by the data. */
const UNREPEATABLE = ["current_date", "curdate", "current_timestamp", "now", "localtimestamp"];

const RULES_FOLDER = join(import.meta.dirname, "../../shared/sql");
const ruleFiles = readdirSync(RULES_FOLDER)
  .filter((name) => name.endsWith(".test.ts"))
  .map((name) => join(RULES_FOLDER, name))
  .filter((path) => /testRules\(\s*"spark"/.test(readFileSync(path, "utf8")));
const rules = await collectRules(() => Promise.all(ruleFiles.map((path) => import(path))));

const say = (line: string) => process.stderr.write(`${line}\n`);

function readsClock(sql: string) {
  const compiled = compile(sql, "spark");
  return "readsClock" in compiled && compiled.readsClock;
}

function commonest(details: string[]) {
  const groups = Map.groupBy(details, (detail) => detail.replace(/ is not supported.*/s, ""));
  const sorted = [...groups].toSorted(([, a], [, b]) => b.length - a.length);
  return sorted.slice(0, 25).map(([detail, { length }]) => `  ${length} × ${detail}`);
}

test("the generator calls every function that it can", () => {
  const queries = Array.from({ length: 30_000 }, (_, seed) => queryOf(seed).sql);
  const called = new Set(queries.flatMap((sql) => sql.match(/\w+(?=\()/g) ?? []));
  const unused = [...dialect.functions.keys()].filter((name) => !called.has(name) && !UNREPEATABLE.includes(name));
  expect(unused.join(" ")).toBe("");
});

describeWithSpark("The compiler against real Spark", () => {
  let spark: RealSpark;
  const tables = new Set<number>();

  beforeAll(() => void (spark = startSpark()));
  afterAll(() => spark.stop());

  const addToBoth = (name: string, table: Table) => Promise.all([addTable(name, table), spark.addTable(name, table)]);

  async function tableFor(seed: number) {
    const number = Math.floor(seed / SEEDS_PER_TABLE);
    const name = `${TABLE}${number}`;
    if (!tables.has(number)) {
      tables.add(number);
      await addToBoth(name, awkwardTable(number));
    }
    return name;
  }

  /** Compares a seed's query. A difference is printed, narrowed to the shortest expression that shows one. */
  async function trySeed(seed: number): Promise<Comparison> {
    const { sql, parts } = queryOf(seed, ONLY);
    const table = await tableFor(seed);
    const options = { generateCode: seed % GENERATED_CODE_EVERY === 0 };
    const attempt = (query: string) => compare(query.replaceAll(TABLE, table), spark, options);
    const whole = await attempt(sql);
    if (whole.outcome !== "different") return whole;
    for (const query of [...parts, sql]) {
      const { outcome, detail } = query === sql ? whole : await attempt(query);
      if (outcome !== "different") continue;
      say(`Seed ${seed}: ${query}\n  ${detail}`);
      break;
    }
    return whole;
  }

  test("generated queries give the same rows and types", { timeout: 120_000 + RUNS * 1000 }, async () => {
    const started = performance.now();
    const results: (Comparison & { seed: number })[] = [];
    for (let seed = FIRST_SEED; seed < FIRST_SEED + RUNS; seed++) results.push({ seed, ...(await trySeed(seed)) });
    const groups = Object.groupBy(results, ({ outcome }) => outcome);
    const { different = [], unsupported = [], "same rows": same = [] } = groups;
    const counts = Object.entries(groups).map(([outcome, { length }]) => `${length} ${outcome}`);
    say(`${RUNS} queries in ${Math.round((performance.now() - started) / 1000)} s: ${counts.join(", ")}.`);
    say(commonest(unsupported.map(({ detail }) => detail)).join("\n"));

    expect(different.map(({ seed }) => seed).join(" ")).toBe("");
    if (RUNS < ENOUGH_RUNS || ONLY) return;
    expect(unsupported.length / RUNS).toBeLessThanOrEqual(MOST_UNSUPPORTED);
    expect(same.length / RUNS).toBeGreaterThanOrEqual(LEAST_WITH_ROWS);
  });

  test("long decimals and floats have the same digits", { timeout: 240_000 }, async () => {
    const table = digitsTable(FIRST_SEED, Math.min(RUNS, 1000));
    await addToBoth(DIGITS_TABLE, table);
    const differences = [];
    for (const sql of DIGITS_QUERIES) {
      const { outcome, detail } = await compare(sql, spark);
      if (outcome !== "same rows") differences.push(`${sql}\n  ${detail}`);
    }
    expect(differences.join("\n")).toBe("");
  });

  // Each rule's own test shows that we give its recorded answer, so Spark gives it too if Spark agrees with us.
  test("the one-line rules record what Spark answers", { timeout: 120_000 + rules.length * 2000 }, async () => {
    for (const [name, table] of Object.entries<Table>(fixture("tables"))) await spark.addTable(name, table);
    const checkable = rules.filter((rule) => rule.dialect === "spark" && !readsClock(rule.sql));
    const differences = [];
    for (const { sql } of checkable) {
      const { outcome, detail } = await compare(sql, spark, { ordered: /order by[^)]*$/i.test(sql) });
      if (outcome === "different") differences.push(`${sql}\n  ${detail}`);
    }
    say([`${checkable.length} rules from ${ruleFiles.length} files.`, ...differences].join("\n"));
    expect(checkable.length).toBeGreaterThan(0);
    expect(differences).toHaveLength(0);
  });
});
