import { Halt } from "../../../shared/preview/halt.ts";
import type { Cell } from "../../../shared/preview/result.ts";
import { BINARY_COLLATION } from "../../../shared/preview/settings.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { tsql } from "../../../shared/sql/tsql/dialect.ts";
import type { DialectName, SqlType } from "../../../shared/sql/types.ts";
import { execute, type Run } from "../preview/run.ts";

/** How one engine compares values. Each function gives DuckDB text. */
export interface Comparing {
  readonly dialect: DialectName;
  readonly ignoresCase: boolean;
  equalityKey(sql: string, type: SqlType): string;
  sortKey(sql: string, type: SqlType): string;
}

/** Case is folded here, since the compiler's collation would refuse a whole table over one uncertain character. */
export function comparingIn(dialect: DialectName, { settings }: Run): Comparing {
  if (dialect === "spark") return { dialect, ignoresCase: false, equalityKey: (sql) => sql, sortKey: (sql) => sql };
  const ignoresCase = settings.collation !== BINARY_COLLATION;
  const folded = (sql: string, type: SqlType) => ({
    sql: ignoresCase && type.kind === "text" ? `lower(${sql})` : sql,
    type,
  });
  return {
    dialect,
    ignoresCase,
    equalityKey: (sql, type) => tsql.equalityKey(folded(sql, type)),
    sortKey: (sql, type) => tsql.sortKey(folded(sql, type)),
  };
}

/** The rows of DuckDB text that we wrote, as the cells of `dialect`. */
export async function fetchRows(
  run: Run,
  dialect: DialectName,
  sql: string,
  { limit = 1, setup = [] }: { limit?: number; setup?: readonly string[] } = {},
): Promise<readonly (readonly Cell[])[]> {
  const steps = setup.map((statement) => ({ sql: statement, span: null }));
  const plan = { setup: steps, result: { sql, span: null }, limit, sort: null, dialect };
  return (await execute(run, plan, { sql: "", offset: 0 })).rows;
}

/** A request has no verdict to give, so what would halt a preview refuses it, in the same words. */
export async function refusingHalts<Result>(work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    throw error instanceof Halt ? new Refusal(error.verdict, error.message) : error;
  }
}
