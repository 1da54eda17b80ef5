import { expect, test } from "vitest";
import { rowOrderOf } from "../../../../shared/fabric/tsql/row-order.ts";
import { spliceInto } from "../../../../shared/fabric/tsql/select-into.ts";
import { tokensOf } from "../../../../shared/fabric/tsql/tokens.ts";

test.each([
  "select 1 as a| -- from here",
  "select 1 as a|;",
  "select 1 as a| union select 2 from t",
  "select distinct top (5) with ties *|from t order by 1",
  "with c as (select a from t), d as (select 1 a) select (select 1 from d) as [from]|\nfrom c",
  "select case when a is not distinct from b then 1 end x| from t",
  "select string_agg(a, ',') within group (order by a) x| from t group by b",
  "select 'it''s\n from' x, trim('a' from b) y| where 1 = 0",
  "select g.STAsText() x, {fn now()} y| from t for system_time all option (label = 'x')",
])("INTO goes in at %j", (marked) => {
  const sql = marked.replace("|", "");
  expect(spliceInto(sql, [{ query: { from: 0, to: sql.length }, table: "#t" }])).toBe(marked.replace("|", " into #t "));
});

test.each([
  ["select a, b from t order by B desc, 1, b", "1- 0"],
  ["select top 3 a = x + 1, y b from t order by y, x + 1 desc offset 1 rows", "1 0-"],
  ["select a as b, b as a from t order by a", "0"],
  ["select a, t.b from t order by t.a, t.b option (recompile)", "0 1"],
  ["select t.a, t.b from t, u order by t.b, u.a, t.a", "1 ?"],
  ["select a, rank() over (order by c) b from t", ""],
])("%j sorts by %j", (sql, keys) => {
  const { sorts, isWhole } = rowOrderOf(tokensOf(sql), ["a", "b"]);
  const found = sorts.map(({ column, descending }) => `${column}${descending ? "-" : ""}`);
  expect([...found, ...(isWhole ? [] : ["?"])].join(" ")).toBe(keys);
});
