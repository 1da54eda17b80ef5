import type { ColumnProfile } from "../../../shared/api/tables.ts";
import type { Cell } from "../../../shared/preview/result.ts";
import type { Table } from "../../../shared/preview/table.ts";
import { quoteName } from "../../../shared/sql/quote.ts";
import { isNested, storageType, type Column, type SqlType } from "../../../shared/sql/types.ts";
import type { Run } from "../preview/run.ts";
import { fetchRows, type Comparing } from "./queries.ts";
import { MOST_BARS, numberRanges, timeRanges, type Range } from "./ranges.ts";

/** Columns are profiled in batches, which bounds both the memory that a query needs and its length. */
const BATCH_CELLS = 2_000_000;
const BATCH_COLUMNS = 40;

/** The years 1 to 9999, in seconds since 1970. A column that goes beyond them shows its commonest values. */
const CALENDAR = { first: -62_135_596_800, last: 253_402_300_799 };

type Rows = Pick<Table, "columns" | "source" | "invented" | "rowCount">;

/** How to count a column's bars. The query gives a key and a count for each that is not empty. */
interface Histogram {
  readonly sql: string;
  read(counts: readonly (readonly [key: string, count: number])[]): ColumnProfile["histogram"];
}

/** Exact figures for each column of a table whose values are its own. */
export async function profileColumns(run: Run, table: Rows, comparing: Comparing): Promise<ColumnProfile[]> {
  const columns = table.columns.filter(({ name }) => !table.invented.includes(name));
  const size = Math.min(BATCH_COLUMNS, Math.ceil(BATCH_CELLS / Math.max(table.rowCount, 1)));
  const profiles: ColumnProfile[] = [];
  for (let done = 0; done < columns.length; done += size) {
    run.report({ label: "Profiling columns", fraction: done / columns.length });
    profiles.push(...(await profileBatch(run, table, columns.slice(done, done + size), comparing)));
  }
  return profiles;
}

async function profileBatch(run: Run, table: Rows, columns: readonly Column[], comparing: Comparing) {
  const values = columns.map(({ name }, index) => `${quoteName(name, "duckdb")} as c${index}`);
  const batch = `with batch as (select ${values.join(", ")} from ${table.source})`;
  const figures = columns.map(({ type }, index) => figuresSql(`c${index}`, type, comparing));
  const [row = []] = await fetchRows(run, comparing.dialect, `${batch} select ${figures.flat().join(", ")} from batch`);
  const cells = [...row];
  const measured = columns.map(({ name, type }, index) => {
    const [present, distinct, lowest = null, highest = null, from = null, to = null] = cells.splice(0, 6);
    const value = `c${index}`;
    const ranges = from === null || to === null ? null : rangesOf(type, from, to);
    const histogram = ranges ? rangeHistogram(value, type, ranges) : valueHistogram(value, type, comparing);
    return {
      name,
      nullCount: table.rowCount - Number(present),
      distinctCount: Number(distinct),
      lowest,
      highest,
      histogram,
    };
  });
  // Side by side, each column's values keep their own type, and so come back as its cells.
  const counting = measured.map(({ histogram }) => `(${histogram.sql})`).join(" positional join ");
  const rows = await fetchRows(run, comparing.dialect, `${batch} select * from ${counting}`, { limit: 2 * MOST_BARS });
  return measured.map((column, index): ColumnProfile => ({
    ...column,
    histogram: column.histogram.read(countsAt(rows, 2 * index)),
  }));
}

function countsAt(rows: readonly (readonly Cell[])[], position: number): [string, number][] {
  return rows.flatMap((row): [string, number][] => {
    const key = row[position] ?? null;
    return key === null ? [] : [[key, Number(row[position + 1])]];
  });
}

/** The values, the distinct values, the lowest, the highest, and the two ends of what ranges must cover. */
function figuresSql(value: string, type: SqlType, comparing: Comparing): string[] {
  const key = comparing.sortKey(value, type);
  const extreme = (end: string): string => {
    if (isNested(type)) return "null";
    return key === value ? `${end}(${value})` : `arg_${end}(${value}, (${key}, ${value}))`;
  };
  const position = positionSql(value, type) ?? "null";
  const counts = [`count(${value})`, `count(distinct ${comparing.equalityKey(value, type)})`];
  return [...counts, extreme("min"), extreme("max"), `min(${position})`, `max(${position})`];
}

/** Where a value lies on a histogram's axis, which is NULL for NaN and infinity. Null for a type with no axis. */
function positionSql(value: string, { kind }: SqlType): string | null {
  if (kind === "integer" || kind === "decimal") return value;
  if (kind === "float") return `case when isfinite(${value}) then ${value} end`;
  if (kind === "time") return `floor(epoch(${value}))::bigint`;
  if (kind === "date") return `epoch(${value})::bigint`;
  return kind === "timestamp" ? `epoch(date_trunc('second', ${value}))::bigint` : null;
}

function rangesOf({ kind }: SqlType, from: string, to: string): Range[] | null {
  if (kind === "integer" || kind === "decimal" || kind === "float") return numberRanges(from, to, kind);
  if (kind !== "date" && kind !== "time" && kind !== "timestamp") return null;
  const [low, high] = [Number(from), Number(to)];
  return low < CALENDAR.first || high > CALENDAR.last ? null : timeRanges(low, high, kind);
}

function rangeHistogram(value: string, type: SqlType, ranges: readonly Range[]): Histogram {
  const position = positionSql(value, type);
  const axis = ["integer", "decimal", "float"].includes(type.kind) ? storageType(type) : "bigint";
  const below = ranges.slice(1).map(({ start }, index) => `when ${position} < '${start}'::${axis} then '${index}'`);
  const bar = `case when (${position}) is null then ${value}::varchar ${below.join(" ")} else '${ranges.length - 1}' end`;
  return {
    sql: `select ${bar}, count(*) from batch where ${value} is not null group by 1`,
    read(counts) {
      const outlying = (label: string, pattern: RegExp) => {
        const count = counts.reduce((sum, [key, rows]) => sum + (pattern.test(key) ? rows : 0), 0);
        return count > 0 ? [{ label, count }] : [];
      };
      const byIndex = new Map(counts);
      const bars = ranges.map(({ label }, index) => ({ label, count: byIndex.get(String(index)) ?? 0 }));
      return {
        kind: "ranges",
        bars: [...outlying("-Infinity", /^-inf/), ...bars, ...outlying("Infinity", /^inf/), ...outlying("NaN", /nan/)],
      };
    },
  };
}

function valueHistogram(value: string, type: SqlType, comparing: Comparing): Histogram {
  const key = comparing.equalityKey(value, type);
  return {
    sql: `select ${key === value ? value : `min(${value})`}, count(*) from batch where ${value} is not null
      group by ${key} order by 2 desc, 1 limit ${MOST_BARS}`,
    read: (counts) => ({ kind: "values", bars: counts.map(([label, count]) => ({ label, count })) }),
  };
}
