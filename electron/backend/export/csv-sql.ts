import type { Query } from "../engines/engine-api.ts";
import { inertFieldSql } from "./csv-text.ts";

/** A column of stored rows. */
export interface CsvColumn {
  /** DuckDB's name for it. */
  readonly storedType: string;
  readonly isNumeric: boolean;
}

/** DuckDB text for a row's CSV record, with its cells as the grid shows them. Null where it cannot spell one so. */
export function csvRecordSql(columns: readonly CsvColumn[], booleans: Query["booleans"]): string | null {
  const fields = columns.map((column, position) => fieldSql(`#${position + 1}`, column, booleans));
  return fields.includes(null) ? null : `concat(${fields.join(", ',', ")})`;
}

function fieldSql(value: string, { storedType, isNumeric }: CsvColumn, booleans: Query["booleans"]): string | null {
  const text = `${value}::varchar`;
  if (isNumeric) {
    if (storedType === "DOUBLE") return doubleSql(value);
    // Where a decimal has no whole digits, DuckDB leaves out the 0 before its point.
    return /^(U?TINYINT|SMALLINT|INTEGER|BIGINT|DECIMAL\((\d+),(?!\2\))\d+\))$/.test(storedType) ? text : null;
  }
  if (storedType === "VARCHAR") return inertFieldSql(value);
  if (storedType === "BOOLEAN") return booleans === "bits" ? `${value}::int` : text;
  if (storedType === "TIMESTAMP") return `${text} || repeat('0', (6 - length(split_part(${text}, '.', 2))) % 6)`;
  return storedType === "DATE" ? text : null;
}

/** DuckDB has JavaScript's digits, but ends a whole number in `.0`, and turns to an exponent sooner. */
function doubleSql(value: string): string {
  const text = `${value}::varchar`;
  const mantissa = `split_part(${text}, 'e', 1)`;
  const exponent = `split_part(${text}, 'e', 2)::int`;
  const [sign, digits] = [`if(${value} < 0, '-', '')`, `translate(${mantissa}, '-.', '')`];
  return `case when isnan(${value}) then 'NaN'
    when isinf(${value}) then if(${value} < 0, '''-Infinity', 'Infinity')
    when ${value} = 0 or abs(${value}) >= 1e-4 and abs(${value}) < 1e16
      then if(${value} = trunc(${value}), left(${text}, -2), ${text})
    when ${exponent} between -6 and 0 then ${sign} || '0.' || repeat('0', -1 - ${exponent}) || ${digits}
    when ${exponent} between 0 and 20 then ${sign} || rpad(${digits}, 1 + ${exponent}, '0')
    else ${mantissa} || if(${exponent} < 0, 'e', 'e+') || ${exponent} end`;
}
