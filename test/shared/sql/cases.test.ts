import { describe, expect, test } from "vitest";
import type { DialectName } from "../../../shared/sql/types.ts";
import { fixture, run, type Cell } from "./run.ts";

type Case = { name: string; sql: string; rows?: Cell[][]; refused?: boolean };

const unordered = (rows: Cell[][]) =>
  rows.map((row) => JSON.stringify(row.map((cell) => (cell === null ? null : String(cell))))).toSorted();

// Spark's answers come from Apache Spark 4.1.2. T-SQL's are model-labelled, as no engine is at hand.
// `unsupported` names the cases that we refuse. Any other must give the right rows.
describe.each([
  { file: "spark", dialect: "spark", unsupported: [] },
  { file: "spark-further", dialect: "spark", unsupported: ["further_13"] },
  { file: "tsql", dialect: "tsql", unsupported: [] },
  { file: "tsql-further", dialect: "tsql", unsupported: [] },
] as { file: string; dialect: DialectName; unsupported: string[] }[])("$file", ({ file, dialect, unsupported }) => {
  const cases: Case[] = fixture(file);

  test.each(cases.filter(({ refused }) => !refused))("$name", async ({ name, sql, rows = [] }) => {
    const result = await run(sql, dialect);
    expect("rows" in result ? unordered(result.rows) : result).toMatchObject(
      unsupported.includes(name) ? { verdict: "unsupported" } : unordered(rows),
    );
  });

  test.each(cases.filter(({ refused }) => refused))("$name is an error", async ({ sql }) => {
    expect(await run(sql, dialect)).toHaveProperty("verdict", "error");
  });
});
