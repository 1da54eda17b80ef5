import { describe, expect, test } from "vitest";
import { fixture, run, type Cell } from "./run.ts";

type Case = { name: string; sql: string; rows?: Cell[][]; refused?: boolean };

const unordered = (rows: Cell[][]) =>
  rows.map((row) => JSON.stringify(row.map((cell) => (cell === null ? null : String(cell))))).toSorted();

/** The cases that are refused today. Any other must give the right rows. */
const UNSUPPORTED = {
  spark: `like_any rlike_lookahead initcap bround_half_even percentile_threshold percentile_approx_threshold
    months_between size_of_null_is_minus_one split_is_regex split_index_zero_based element_at_last lateral_view_outer
    explode_in_select array_contains_distinct higher_order_filter collect_list_joined get_json_object
    get_json_object_nested hash_bucket_sample stack_unpivot`,
  tsql: "isnumeric",
};

describe.each(["spark", "tsql"] as const)("%s", (dialect) => {
  const cases: Case[] = fixture(dialect);
  const unsupported = UNSUPPORTED[dialect].split(/\s+/);

  test.each(cases.filter(({ refused }) => !refused))("$name", async ({ name, sql, rows = [] }) => {
    const result = await run(sql, dialect);
    expect("rows" in result ? unordered(result.rows) : result).toMatchObject(
      unsupported.includes(name) ? { verdict: "unsupported" } : unordered(rows),
    );
  });

  test.each(cases.filter(({ refused }) => refused))("$name does not run", async ({ sql }) => {
    expect(await run(sql, dialect)).toHaveProperty("verdict");
  });
});
