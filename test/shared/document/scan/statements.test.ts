import { expect, test } from "vitest";
import { splitStatements } from "../../../../shared/document/scan/statements.ts";

test.each([
  ["spark", "set a = ';'; -- b\n(select 1);;", ["setup set a = ';'", "result (select 1)"]],
  ["spark", "/* only */ -- comments", []],
  [
    "tsql",
    "declare @a int\nselect 1\nunion all\nselect 2 -- c",
    ["setup declare @a int", "result select 1\nunion all\nselect 2"],
  ],
  ["tsql", ";with a as (select 1) select * from a", ["result with a as (select 1) select * from a"]],
  [
    "tsql",
    "select 1 into #a\nselect 2\ndrop table #a",
    ["setup select 1 into #a", "result select 2", "setup drop table #a"],
  ],
] as const)("%s: %j", (language, body, expected) => {
  const found = splitStatements(body, language).map(
    ({ isResult, from, to }) => `${isResult ? "result" : "setup"} ${body.slice(from, to)}`,
  );
  expect(found).toEqual(expected);
});

test("says whether a semicolon ends each statement", () => {
  expect(splitStatements("select 1; select 2", "spark").map((statement) => statement.terminated)).toEqual([
    true,
    false,
  ]);
});
