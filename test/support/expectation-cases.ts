import { compileEditorText } from "../../shared/expectation/compile.ts";
import { parseExpectation } from "../../shared/expectation/expectation.ts";
import { withExpectation } from "../../shared/expectation/read.ts";
import type { Column } from "../../shared/preview/result.ts";

export type Dialect = "tsql" | "spark";

/** A query that reads no table, its one column `V`, and an expectation that it does or does not meet. */
export interface ExpectationCase {
  readonly name: string;
  readonly dialect: Dialect;
  readonly sql: string;
  readonly column: Column;
  readonly spelling: string;
  readonly passes: boolean;
}

const T = "(values (2), (3), (1), (3)) as t(N)";
const INT: Column = { name: "V", type: "int", family: "number" };

/** Each with its count of rows and its first value. */
const SHAPES: readonly (readonly [Dialect | "both", string, number, number | null])[] = [
  ["both", `select N as V from ${T} order by N;`, 4, 1],
  ["both", `select N + 10 as V from ${T} order by -N -- last; it's`, 4, 13],
  ["both", `with c as (select N from ${T})\nselect distinct N as V from c order by V desc; -- last`, 3, 3],
  ["both", `select N as V from ${T} union select 7 order by V desc;`, 4, 7],
  ["both", "select 5 as V union all select 5", 2, 5],
  ["both", `select N as V from ${T} where N > 9;`, 0, null],
  ["both", "select cast(null as int) as V;", 1, null],
  ["tsql", `select top 2 N as V from ${T} order by N desc;`, 2, 3],
  ["tsql", `select top (0) N as V from ${T} order by N;`, 0, null],
  ["tsql", `select N as V from ${T} order by N offset 1 rows;`, 3, 2],
  ["tsql", `select N as V from ${T} order by N offset 1 rows fetch next 2 rows only`, 2, 2],
  ["tsql", `declare @n int = 1;\nselect N into #t from ${T};\nselect N as V from #t where N > @n order by N;`, 3, 2],
  ["spark", `select N as V from ${T} order by N desc limit 2;`, 2, 3],
  ["spark", `select N as V from ${T} order by N limit 2 offset 1;`, 2, 2],
  ["spark", `create or replace temporary view s as select N from ${T};\nselect N as V from s order by N;`, 4, 1],
];

/** A type in each dialect, a value of it, and comparisons that hold and that do not. */
const VALUES: readonly (readonly [string, string, Column["family"], string, string[], string[]])[] = [
  ["decimal(9,2)", "decimal(9,2)", "number", "0.11", ["eq:0.110", "gt:0.105", "neq:0.114"], ["eq:0.105", "lte:0.109"]],
  ["decimal(38,2)", "decimal(38,2)", "number", "-0.11", ["lt:-0.105", "gte:-0.111"], ["eq:-0.105", "lte:-0.111"]],
  ["bigint", "bigint", "number", "9007199254740993", ["gt:9007199254740992.5"], ["eq:9007199254740992"]],
  ["real", "float", "number", "0.5", ["eq:0.5"], ["lt:0.5"]],
  ["date", "date", "temporal", "2026-03-01", ["gt:2026-02-28"], ["neq:2026-03-01"]],
  [
    "datetime2(3)",
    "timestamp",
    "temporal",
    "2026-03-01 10:00:00.123",
    ["lt:2026-03-01 10:00:00.1231"],
    ["lt:2026-03-01"],
  ],
  ["varchar(20)", "string", "text", "007", ["eq:007", "lt:1", "neq:' or 1=1 */ -- ${x}\n\\"], ["eq:7"]],
  ["bit", "boolean", "boolean", "true", ["eq:true"], ["eq:0"]],
];

function casesOf(dialect: Dialect): Omit<ExpectationCase, "name" | "dialect">[] {
  const shapes = SHAPES.filter(([only]) => only === "both" || only === dialect).flatMap(([, sql, count, first]) =>
    Object.entries({
      [`rows:${count}..${count}`]: true,
      [count > 2 ? `rows:..${count - 1}` : `rows:${count + 1}..`]: false,
      [`value:V:eq:${first ?? 0}`]: first !== null,
      [`value:V:neq:${first ?? 0}`]: false,
      ...(count < 2 && { unset: true }),
    }).map(([spelling, passes]) => ({ sql, column: INT, spelling, passes })),
  );
  const values = VALUES.flatMap(([tsql, spark, family, value, holding, failing]) => {
    const column = { name: "V", type: dialect === "tsql" ? tsql : spark, family };
    const sql = `select cast('${value}' as ${column.type}) as V;`;
    return [...holding, ...failing].map((rest) => ({
      sql,
      column,
      spelling: `value:V:${rest}`,
      passes: holding.includes(rest),
    }));
  });
  return [...shapes, ...values];
}

export const EXPECTATION_CASES: readonly ExpectationCase[] = (["tsql", "spark"] as const).flatMap((dialect) =>
  casesOf(dialect).map((each, index) => ({ ...each, dialect, name: `Checks.Expect${index}` })),
);

/** A case's file in the editor form. */
export function editorTextOf({ name, sql, spelling }: Pick<ExpectationCase, "name" | "sql" | "spelling">): string {
  return withExpectation(`/*\nAssumption ID: ${name}\nDescription: A case.\n*/\n\n${sql}`, parseExpectation(spelling));
}

/** A case's file as it is saved. */
export function savedTextOf(each: ExpectationCase): string {
  return compileEditorText(editorTextOf(each), each.dialect, [each.column]);
}
