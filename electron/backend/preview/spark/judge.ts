import { resultColumn } from "../../../../shared/preview/result-column.ts";
import type { Column, Difference, Sort } from "../../../../shared/preview/result.ts";
import { TEXT } from "../../../../shared/sql/types.ts";
import type { QueryRows } from "../../engines/engine-api.ts";
import { RAN, sourceOf, type Outcome, type Page } from "../outcome.ts";
import { execute, type Run } from "../run.ts";
import { selectResult, storedColumns, withSparkResult, type SparkResult } from "./job.ts";
import type { SparkTask } from "./task.ts";
import { createTables } from "../tables.ts";

type Rows = Pick<Outcome, "columns" | "rows" | "comparison"> & { readonly rowCount: number };

/** Runs an Assumption or a Test on Spark. DuckDB pages the result, so that a cell reads the same from either engine. */
export function judgeOnSpark(base: Run, task: SparkTask, page: Page): Promise<Outcome> {
  const run = { ...base, prefersSpark: true };
  return withSparkResult(run, createTables(run).onSpark, { task, printed: run.printed }, async (result) => {
    const found =
      task.contract.kind === "Test"
        ? await differences(run, result, task.contract.primaryKey, page)
        : await violations(run, result, page);
    return {
      ...RAN,
      ...found,
      verdict: found.rowCount === 0 ? "passed" : "failed",
      warnings: result.warnings,
      sources: [...result.given.tables.values()].map(({ input, table }) => sourceOf(input, input.name, table)),
      asOf: result.usesRunClock ? run.settings.asOf : null,
    };
  });
}

async function violations(run: Run, result: SparkResult, page: Page): Promise<Rows> {
  const columns = columnsOf(result);
  const sort = page.sort && columns[page.sort.column] ? page.sort : null;
  const { rows, rowCount } = await fetchRows(run, selectResult(result), { ...page, sort });
  return { columns, rows, rowCount };
}

/** The result's first column is the side. The limit is for each side. */
async function differences(run: Run, result: SparkResult, key: readonly string[], page: Page): Promise<Rows> {
  const [, ...columns] = columnsOf(result);
  const chosen: Sort[] = page.sort && columns[page.sort.column] ? [page.sort] : [];
  const keyPositions = key.map((name) => columns.findIndex((column) => column.name === name));
  const order = [...chosen, ...[...keyPositions, ...columns.keys()].map((column) => ({ column, descending: false }))]
    .map(({ column, descending }) => `c${column + 1} ${descending ? "desc nulls last" : "asc nulls first"}`)
    .join(", ");
  const all = `from (${selectResult(result)})`;
  const side = async (name: string): Promise<Difference> => {
    const sql = `select * exclude (c0) ${all} where c0 = '${name}' order by ${order}`;
    const { rows, rowCount } = await fetchRows(run, sql, { limit: page.limit, sort: null });
    return { rows, rowCount };
  };
  const [missing, unexpected] = [await side("missing"), await side("unexpected")];
  if (page.copyTo) await fetchRows(run, `select * ${all} order by c0, ${order}`, { ...page, limit: 0, sort: null });
  return {
    rowCount: missing.rowCount + unexpected.rowCount,
    columns: [resultColumn({ name: "Side", type: TEXT }, "spark"), ...columns],
    rows: [...missing.rows.map((row) => ["missing", ...row]), ...unexpected.rows.map((row) => ["unexpected", ...row])],
    comparison: { columns, missing, unexpected },
  };
}

/** A type that is held as another, such as an interval, keeps Spark's name for it. */
function columnsOf(result: SparkResult): Column[] {
  return storedColumns(result).map((stored, position) => {
    const column = resultColumn(stored, "spark");
    const type = result.columns[position]?.type ?? column.type;
    return type.replaceAll("`", "") === column.type.replaceAll("`", "") ? column : { ...column, type, family: "other" };
  });
}

function fetchRows(run: Run, sql: string, page: Page): Promise<QueryRows> {
  return execute(run, { setup: [], result: { sql, span: null }, dialect: "spark", ...page }, { sql: "", offset: 0 });
}
