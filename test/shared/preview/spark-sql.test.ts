import { expect, test } from "vitest";
import { forSpark, writtenSpan } from "../../../shared/preview/spark-sql.ts";
import type { Project } from "../../../shared/project/model.ts";

const EMPTY = { relationsOf: () => [] } as unknown as Project;

function statementsOf(sql: string, asOf: string | null = "2024-06-01 12:00:00") {
  return forSpark(EMPTY, { itemId: "Lakehouse/Landing", sql, offset: 10, errors: null }, asOf).statements;
}

test.each([
  ["select current_date, now( )", "select date'2024-06-01', timestamp'2024-06-01 12:00:00'"],
  ["select now, 'now()', t.current_date, 1 as current_date, unix_timestamp(a)", null],
  ["select 1 from Far.dbo.Away", "select 1 from `Far_2e_dbo`.`Away`"],
  ["select 1 from t where a is distinct from t.s.field", null],
])("gives Spark %s", (sql, given) => {
  expect(statementsOf(sql)[0]?.sql).toBe(given ?? sql);
});

test("leaves the clock alone where no time is set", () => {
  expect(statementsOf("select now()", null)[0]?.sql).toBe("select now()");
});

test("finds what was written behind a place in the edited statement", () => {
  const sql = "set a = 1; select '😀', now(), nope from Far.dbo.Away";
  const statement = statementsOf(sql)[1]!;
  const from = statement.sql.indexOf("nope") - 1;
  const span = writtenSpan(statement, { from, to: from + 4 });
  expect(sql.slice(span.from - 10, span.to - 10)).toBe("nope");
});
