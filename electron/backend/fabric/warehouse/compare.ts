import { positionOf } from "../../../../shared/fabric/tsql/row-order.ts";
import { Halt } from "../../../../shared/preview/halt.ts";
import { resultColumn } from "../../../../shared/preview/result-column.ts";
import type { Warning } from "../../../../shared/preview/result.ts";
import type { TestKey } from "../../../../shared/preview/test-sides.ts";
import { quoteName } from "../../../../shared/sql/quote.ts";
import { TEXT } from "../../../../shared/sql/types.ts";
import type { Outcome } from "../../preview/outcome.ts";
import { blaming, type Captured } from "./capture.ts";
import { countRows, readColumns, readKept } from "./rows.ts";
import type { Session } from "./sessions.ts";

/** A Test's two results, and how many rows to show of each difference. */
export interface Sides {
  readonly expected: Captured;
  readonly actual: Captured;
  readonly key: TestKey | null;
  readonly limit: number;
}

/** What is found out about a check's rows. */
export type Findings = Pick<Outcome, "columns" | "rows" | "comparison" | "warnings"> & { readonly rowCount: number };

/** Takes each side from the other with the engine's EXCEPT, once their shapes and keys are as Weaver requires. */
export async function compare(session: Session, { expected, actual, key, limit }: Sides): Promise<Findings> {
  const warnings = checkShapes(expected, actual);
  if (key) {
    await checkKey(session, expected, "expected", key).catch(blaming(() => key.span, "Primary key: "));
    await checkKey(session, actual, "actual", key).catch(blaming(() => key.span, "Primary key: "));
  }
  const keyPositions = key?.value.map((name) => positionOf(name, namesOf(expected))) ?? [];
  const positions = new Set([...keyPositions, ...expected.columns.keys()]);
  const sorts = [...positions].map((column) => ({ column, descending: false }));

  async function difference(table: string, from: Captured, without: Captured) {
    const rest = `select * from ${from.table} except select * from ${without.table}`;
    await session
      .run(`select * into ${table} from (${rest}) as rest;`)
      .catch(blaming(() => actual.span, "The expected and actual rows cannot be compared. "));
    const columns = await readColumns(session, table);
    return { columns, found: await readKept(session, { from: table, columns, sorts, limit }) };
  }

  const { columns, found: missing } = await difference("#selvedge_missing", expected, actual);
  const { found: unexpected } = await difference("#selvedge_unexpected", actual, expected);
  return {
    rowCount: missing.rowCount + unexpected.rowCount,
    columns: [resultColumn({ name: "Side", type: TEXT }, "tsql"), ...columns],
    rows: [...missing.rows.map((row) => ["missing", ...row]), ...unexpected.rows.map((row) => ["unexpected", ...row])],
    comparison: { columns, missing, unexpected },
    warnings,
  };
}

function namesOf({ columns }: Captured): string[] {
  return columns.map(({ name }) => name);
}

function checkShapes(expected: Captured, actual: Captured): Warning[] {
  const [left, right] = [namesOf(expected), namesOf(actual)];
  const listed = `Expected has ${left.join(", ")}; actual has ${right.join(", ")}.`;
  if (left.length !== right.length) {
    throw new Halt("error", `A Test's two queries need the same number of columns. ${listed}`, actual.span);
  }
  const isReordered = left.every((name) => right.includes(name)) && left.some((name, index) => name !== right[index]);
  const message = `The two queries have the same columns in another order, and a Test compares them by position. ${listed}`;
  return isReordered ? [{ code: "column-order", message, span: actual.span }] : [];
}

async function checkKey(session: Session, { table }: Captured, side: string, key: TestKey): Promise<void> {
  const names = key.value.map((name) => quoteName(name, "tsql"));
  const blank = names.map((name) => `${name} is null or trim(convert(nvarchar(max), ${name})) = ''`).join(" or ");
  const repeats = `(select count_big(*) as total from ${table} group by ${names.join(", ")}) as repeats where total > 1`;
  const faults = [
    [`${table} where ${blank}`, `is NULL or blank in one of the ${side} rows`],
    [repeats, `is repeated in the ${side} rows`],
  ] as const;
  for (const [from, fault] of faults) {
    if ((await countRows(session, from)) === 0) continue;
    const advice = "Weaver then compares nothing. Choose a key that identifies each row, or remove it.";
    throw new Halt("error", `The Primary key (${key.value.join(", ")}) ${fault}. ${advice}`, key.span);
  }
}
