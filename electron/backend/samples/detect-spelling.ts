import type { DuckDBConnection } from "@duckdb/node-api";
import { SETTINGS_PATH, type DateOrder } from "../../../shared/preview/settings.ts";
import { unreadable } from "./conversion.ts";
import type { MatchedColumn } from "./match-columns.ts";
import type { RawColumn, RawTable } from "./raw-table.ts";
import { matches, YEAR_LAST } from "./value-rules.ts";

/** Whether some number in the file has a comma that cannot be grouping thousands. */
export async function usesDecimalComma(
  connection: DuckDBConnection,
  table: RawTable,
  columns: readonly MatchedColumn[],
): Promise<boolean> {
  const proofs = columns.flatMap(({ raw, type }) =>
    raw && (type?.kind === "decimal" || type?.kind === "float")
      ? [
          `(${matches(raw.value, String.raw`[+-]?\d+,\d+`)} and not ${matches(raw.value, String.raw`[+-]?[1-9]\d{0,2},\d{3}`)})`,
        ]
      : [],
  );
  if (table.commaSeparated || proofs.length === 0) return false;
  return (await connection.run(`select 1 from ${table.source} where ${proofs.join(" or ")} limit 1`)).rowCount > 0;
}

/** The order that a column's own dates prove. Null where none has the year last. Refuses where both would do. */
export async function provenDateOrder(
  connection: DuckDBConnection,
  table: RawTable,
  column: RawColumn,
  label: string,
): Promise<DateOrder | null> {
  const part = (group: number): string => `try_cast(regexp_extract(cell, '${YEAR_LAST}', ${group}) as integer)`;
  const result = await connection.runAndReadAll(`
    select place, cell, ${part(1)} as former, ${part(2)} as latter
    from (select ${table.position} as place, trim(${column.value}::varchar) as cell from ${table.source})
    where ${matches("cell", YEAR_LAST)}
    order by greatest(former, latter) <= 12, former = latter, place limit 1`);
  const [place, cell, former, latter] = result.getRows()[0] ?? [];
  if (place === undefined) return null;
  if (Number(former) > 12 || former === latter) return "day-first";
  if (Number(latter) > 12) return "month-first";
  throw unreadable(
    label,
    `${table.unit} ${String(place)}, column ${column.name}`,
    `"${String(cell)}" is ambiguous: the day could come first, or the month. Write dates as YYYY-MM-DD, or put ` +
      `"date_order: day-first" or "date_order: month-first" in ${SETTINGS_PATH}.`,
  );
}
