import { DuckDBInstance } from "@duckdb/node-api";
import { expect, test } from "vitest";
import { compileProgram, explainEngineError, isFailure, parseProgram } from "../../../shared/sql/compile.ts";
import { contextFor } from "./run.ts";

const instance = await DuckDBInstance.create(":memory:", {
  autoinstall_known_extensions: "false",
  autoload_known_extensions: "false",
});
const connection = await instance.connect();

/** The rows of a query that reads no table, or its refusal, under the case-insensitive collation. */
async function outcome(sql: string) {
  const program = parseProgram(sql, "tsql");
  const context = { ...contextFor("tsql"), caseInsensitive: true };
  const compiled = isFailure(program) ? program : compileProgram(program, context);
  if (isFailure(compiled)) return `${compiled.verdict}: ${compiled.message}`;
  try {
    const reader = await connection.runAndReadAll(compiled.results.map((result) => result.sql).join(";"));
    return reader.getRows().join("; ");
  } catch (error) {
    const { verdict, message } = explainEngineError(String(error));
    return `${verdict}: ${message}`;
  }
}

const CODES = "(values ('ab'), ('AB '), ('C')) v(Code)";

// The outcomes are model-labelled; no engine ran them.
test.each([
  [`with Codes as (select * from ${CODES}) select count(distinct c.code) from CODES C`, "2"],
  [`select count(*) from ${CODES} group by Code order by 1`, "1; 2"],
  [`select Code from ${CODES} where Code in (select 'c')`, "C"],
  [`select max(Code), count(*) from ${CODES} where Code between 'AA' and 'd'`, "C,3"],
  [`select count(*) from ${CODES} join (values ('Ab')) w(Other) on Other = Code`, "2"],
  ["select count(*) from (select 'a' x union select 'A ') t", "1"],
  ["select iif('É' = 'é', 1, 0), iif('é' = 'e', 1, 0), iif('a-b' = 'ab', 1, 0)", "1,0,0"],
  ["select iif('B' like '[a-c]', 1, 0), iif('b' like '[^A-Z]', 1, 0), iif('aB' like 'A' + '%', 1, 0)", "1,0,1"],
  ["select charindex('B', 'abc'), patindex('%[A-C]%', '1b'), greatest('a', 'B')", "2,2,B"],
  [String.raw`select replace('aXbx', 'x', '\1'), replace('a', '', 'b')`, String.raw`a\1b\1,a`],
])("%s", async (sql, rows) => {
  expect(await outcome(sql)).toBe(rows);
});

test.each([
  ["select iif('Straße' = 'Strasse', 1, 0)", "comparing text"],
  ["select x from (values ('a-b'), ('ab')) v(x) order by x", "ordering text"],
  ["select iif('é' like '[a-z]', 1, 0)", "matching text"],
  ["select iif('a' like '[!-~]', 1, 0)", "the range !-~"],
  ["select translate('a', 'A', 'b')", "a letter"],
])("refuses %s", async (sql, construct) => {
  expect(await outcome(sql)).toContain(`unsupported: Under the case-insensitive collation, ${construct}`);
});
