import type { DuckDBConnection } from "@duckdb/node-api";
import { parquetSource } from "../../../shared/preview/parquet-source.ts";
import { quoteName, stringLiteral } from "../../../shared/sql/quote.ts";
import { openBufferedFile } from "./buffered-file.ts";
import type { Conversion } from "./conversion.ts";
import type { Meter } from "./pace.ts";
import type { Marks } from "./parquet-marks.ts";
import type { RawTable } from "./raw-shape.ts";
import { readCsv } from "./read-csv.ts";
import { readJson, withNumbersQuoted } from "./read-json.ts";
import { withTextReader, type TextReader } from "./text-reader.ts";
import type { RowSink, TextTable } from "./text-table.ts";
import { readWorkbook } from "./xlsx/read-workbook.ts";

/** A Parquet file is queried where it lies. */
export async function openParquet(
  connection: DuckDBConnection,
  file: string,
  types: Marks["types"],
): Promise<RawTable> {
  const source = parquetSource(file);
  const result = await connection.run(`select * from ${source} limit 0`);
  const columns = result.columnNames().map((name, index) => {
    const value = quoteName(name, "duckdb");
    return {
      name,
      value,
      nested: value,
      ownType: result.columnType(index),
      holdsStrings: false,
      markedType: types.get(name),
    };
  });
  return { source, position: "file_row_number + 1", unit: "row", columns, commaSeparated: true, notes: [] };
}

/** Whether some declared column holds JSON. */
export function hasNestedColumn({ declared }: Conversion): boolean {
  return declared?.some(({ type }) => ["array", "map", "struct"].includes(type.kind)) ?? false;
}

function readRows(conversion: Conversion, meter: Meter, sink: RowSink): TextTable {
  const { file, label, format, answers } = conversion;
  const read = (reader: TextReader): TextTable => {
    const table = format === "json" ? readJson(reader, sink, conversion) : readCsv(reader, conversion, sink);
    return { ...table, notes: [...reader.notes, ...table.notes] };
  };
  return withTextReader(file, label, read, { answers, advance: meter.step(0.6) });
}

/** A text file is rewritten at `staging` in one unambiguous form, with each row's line. */
export function stageText(conversion: Conversion, staging: string, meter: Meter): RawTable {
  const staged = openStaging(conversion, staging);
  try {
    return stagedTable(readRows(conversion, meter, staged.sink), staging);
  } finally {
    staged.close();
  }
}

/** As `stageText`, for one sheet of a workbook. */
export async function stageWorkbook(conversion: Conversion, staging: string, meter: Meter): Promise<RawTable> {
  const staged = openStaging(conversion, staging);
  try {
    return stagedTable(await readWorkbook(conversion, staged.sink, meter), staging);
  } finally {
    staged.close();
  }
}

function openStaging(conversion: Conversion, staging: string): { sink: RowSink; close: () => void } {
  const hasNested = hasNestedColumn(conversion);
  const { write, close } = openBufferedFile(staging);
  const sink: RowSink = (line, cells) => {
    const nested = hasNested ? cells.map((cell) => cell && withNumbersQuoted(cell)) : undefined;
    write(`${JSON.stringify({ line, cells, nested })}\n`);
  };
  return { sink, close };
}

function stagedTable(table: TextTable, staging: string): RawTable {
  const columns = table.names.map((name, index) => ({
    name,
    value: `cells[${index + 1}]`,
    nested: `nested[${index + 1}]`,
    ownType: null,
    holdsStrings: table.stringColumns.has(index),
    holdsNumbers: table.numberColumns?.has(index) ?? false,
  }));
  return {
    ...table,
    source: `read_json(${stringLiteral(staging, "duckdb")}, format = 'newline_delimited', hive_partitioning = false,
      columns = {line: 'BIGINT', cells: 'VARCHAR[]', nested: 'VARCHAR[]'})`,
    position: "line",
    unit: "line",
    columns: columns.filter(({ name }) => name !== ""),
  };
}
