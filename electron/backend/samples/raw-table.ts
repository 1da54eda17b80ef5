import { closeSync, openSync, writeFileSync } from "node:fs";
import type { DuckDBConnection, DuckDBType } from "@duckdb/node-api";
import { parquetSource } from "../../../shared/preview/parquet-source.ts";
import { quoteName, stringLiteral } from "../../../shared/sql/quote.ts";
import type { Conversion } from "./conversion.ts";
import { readCsv } from "./read-csv.ts";
import { readJson, withNumbersQuoted } from "./read-json.ts";
import { withTextReader } from "./text-reader.ts";
import type { RowSink, TextTable } from "./text-table.ts";

export interface RawColumn {
  readonly name: string;
  /** DuckDB text for its value: text, unless it has a type of its own. */
  readonly value: string;
  /** For a text file, its text with every JSON number quoted. */
  readonly nested: string;
  readonly ownType: DuckDBType | null;
  readonly holdsStrings: boolean;
}

/** A sample file as DuckDB can query it, before any value has been interpreted. */
export interface RawTable {
  readonly source: string;
  /** DuckDB text for a row's place in the file, counted in `unit`s from 1. */
  readonly position: string;
  readonly unit: "line" | "row";
  readonly columns: readonly RawColumn[];
  readonly commaSeparated: boolean;
  readonly notes: readonly string[];
}

const FLUSH_LENGTH = 1 << 20;

/** A Parquet file is queried where it lies. */
export async function openParquet(connection: DuckDBConnection, file: string): Promise<RawTable> {
  const source = parquetSource(file);
  const result = await connection.run(`select * from ${source} limit 0`);
  const columns = result.columnNames().map((name, index) => {
    const value = quoteName(name, "duckdb");
    return { name, value, nested: value, ownType: result.columnType(index), holdsStrings: false };
  });
  return { source, position: "file_row_number + 1", unit: "row", columns, commaSeparated: true, notes: [] };
}

/** A text file is rewritten at `staging` in one unambiguous form, with each row's line. */
export function stageText(conversion: Conversion, staging: string): RawTable {
  const { file, label, format, declared } = conversion;
  const hasNested = declared?.some(({ type }) => ["array", "map", "struct"].includes(type.kind)) ?? false;
  const descriptor = openSync(staging, "w");
  let pending = "";
  const sink: RowSink = (line, cells) => {
    const nested = hasNested ? cells.map((cell) => cell && withNumbersQuoted(cell)) : undefined;
    pending += `${JSON.stringify({ line, cells, nested })}\n`;
    if (pending.length < FLUSH_LENGTH) return;
    writeFileSync(descriptor, pending);
    pending = "";
  };

  let table: TextTable;
  try {
    const names = declared?.map(({ name }) => name) ?? [];
    table = withTextReader(file, label, (reader) =>
      format === "json" ? readJson(reader, sink) : readCsv(reader, format === "tsv", names, sink),
    );
    writeFileSync(descriptor, pending);
  } finally {
    closeSync(descriptor);
  }

  const columns = table.names.map((name, index) => ({
    name,
    value: `cells[${index + 1}]`,
    nested: `nested[${index + 1}]`,
    ownType: null,
    holdsStrings: table.stringColumns.has(index),
  }));
  return {
    source: `read_json(${stringLiteral(staging, "duckdb")}, format = 'newline_delimited', hive_partitioning = false,
      columns = {line: 'BIGINT', cells: 'VARCHAR[]', nested: 'VARCHAR[]'})`,
    position: "line",
    unit: "line",
    columns: columns.filter(({ name }) => name !== ""),
    commaSeparated: table.commaSeparated,
    notes: table.notes,
  };
}
