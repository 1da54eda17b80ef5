import { expect, test } from "vitest";
import { sparkColumnName } from "../../../shared/sql/bind/column-name.ts";
import { grammar } from "../../../shared/sql/spark/grammar.ts";
import { Cursor } from "../../../shared/sql/syntax/cursor.ts";
import { parseExpression } from "../../../shared/sql/syntax/expression.ts";
import { parseQuery } from "../../../shared/sql/syntax/query.ts";
import { compile } from "./run.ts";

function compiled(sql: string) {
  const program = compile(sql, "spark");
  if ("verdict" in program) throw new Error(program.message);
  return program;
}

test.each([
  ["count(*)", "count(1)"],
  ["MAX(t.A)", "max(A)"],
  ["count(distinct a)", "count(DISTINCT a)"],
  ["a+1", "(a + 1)"],
  ["a<>1", "(NOT (a = 1))"],
  ["a||'x'", "concat(a, x)"],
  ["a is null", "(a IS NULL)"],
  ["round(a)", undefined],
])("Spark names %s as %s", (text, name) => {
  expect(sparkColumnName(parseExpression(new Cursor(text, grammar, parseQuery)))).toBe(name);
});

test.each([
  ["collect_set(a)", ["arbitrary-order"]],
  ["concat_ws(',', collect_list(a))", ["arbitrary-order"]],
  ["sort_array(collect_set(a)), size(collect_list(a))", []],
])("%s warns of %j", (list, codes) => {
  expect(compiled(`select ${list} from values (1) t(a)`).warnings.map(({ code }) => code)).toEqual(codes);
});
