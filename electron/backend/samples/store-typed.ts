import { DuckDBTypeId, type DuckDBConnection } from "@duckdb/node-api";
import { messageOf, type Refusal } from "../../../shared/refusal.ts";
import { quoteName, stringLiteral } from "../../../shared/sql/quote.ts";
import { storageType, typeName, type Column, type SqlType } from "../../../shared/sql/types.ts";
import { guessType, typeOfParquet } from "./column-types.ts";
import { unreadable, type Conversion, type ConvertedSample } from "./conversion.ts";
import { provenDateOrder, usesDecimalComma } from "./detect-spelling.ts";
import { matchColumns, type MatchedColumn } from "./match-columns.ts";
import type { RawColumn, RawTable } from "./raw-table.ts";
import { exactValue, expectedForm, type Spelling } from "./value-rules.ts";

/** DuckDB text for one column: what the file holds, as text, and its typed value, which is NULL where it does not fit. */
interface TypedColumn extends Column {
  readonly original: string;
  readonly value: string;
}

const MISFIT = "selvedge:misfit";
const LONGEST_QUOTE = 60;
const NESTED_TYPES = [DuckDBTypeId.LIST, DuckDBTypeId.MAP, DuckDBTypeId.STRUCT];

/** Reads every value as its column's type and writes the rows as Parquet, or refuses the first that does not fit. */
export async function storeTyped(
  connection: DuckDBConnection,
  table: RawTable,
  conversion: Conversion,
): Promise<ConvertedSample> {
  const { dialect, format, output } = conversion;
  const matched = matchColumns(table, conversion);
  const spelling: Spelling = {
    dialect,
    fromCsv: format === "csv" || format === "tsv",
    decimalComma: await usesDecimalComma(connection, table, matched.columns),
    dateOrder: conversion.dateOrder,
  };
  const columns: TypedColumn[] = [];
  for (const column of matched.columns)
    columns.push(await typeColumn(connection, table, column, spelling, conversion.label));

  const typed = `select ${table.position} as place, ${columns
    .map(({ original, value }, index) => `${original} as original${index}, ${value} as value${index}`)
    .join(", ")} from ${table.source}`;
  const checked = columns.map(
    ({ name }, index) =>
      `case when ${isMisfit(index)} then error('${MISFIT}') else value${index} end as ${quoteName(name, "duckdb")}`,
  );
  try {
    const copy = `copy (select ${checked.join(", ")} from (${typed})) to ${stringLiteral(output, "duckdb")} (format parquet)`;
    return {
      rowCount: Number((await connection.runAndReadAll(copy)).value(0, 0)),
      columns: columns.map(({ name, type }) => ({ name, type })),
      notes: [...table.notes, ...matched.notes],
    };
  } catch (error) {
    if (!messageOf(error).includes(MISFIT)) throw error;
    throw await firstMisfit(connection, typed, columns, table.unit, conversion);
  }
}

function isMisfit(index: number): string {
  return `value${index} is null and original${index} is not null`;
}

async function typeColumn(
  connection: DuckDBConnection,
  table: RawTable,
  { name, raw, type: declared }: MatchedColumn,
  spelling: Spelling,
  label: string,
): Promise<TypedColumn> {
  if (!raw) return { name, type: declared, original: "null", value: `null::${storageType(declared)}` };
  const type = declared ?? (raw.ownType && typeOfParquet(raw.ownType, spelling.dialect));
  if (!type) {
    const plain = { ...spelling, decimalComma: false };
    const guess = await guessType(connection, table, raw, plain);
    return { name, type: guess, original: raw.value, value: exactValue(raw.value, guess, plain) };
  }
  const direct = directValue(raw, type);
  if (direct !== null) return { name, type, original: raw.value, value: direct };

  const original = textOf(raw, type, spelling);
  const hasDate = type.kind === "date" || type.kind === "timestamp";
  const dateOrder = hasDate ? (spelling.dateOrder ?? (await provenDateOrder(connection, table, raw, label))) : null;
  const text = isNested(type) && !raw.ownType ? raw.nested : original;
  return { name, type, original, value: exactValue(text, type, { ...spelling, dateOrder }) };
}

function isNested({ kind }: SqlType): boolean {
  return kind === "array" || kind === "map" || kind === "struct";
}

/** A Parquet value that need not go by way of its text. */
function directValue({ value, ownType }: RawColumn, type: SqlType): string | null {
  if (!ownType) return null;
  const stored = storageType(type);
  if (isNested(type) && NESTED_TYPES.includes(ownType.typeId)) {
    const cast = `try_cast(${value} as ${stored})`;
    return `case when try_cast(${cast} as ${ownType.toString()}) is not distinct from ${value} then ${cast} end`;
  }
  if (ownType.toString() !== stored || type.kind === "text") return null;
  if (type.kind === "binary" && type.length !== null) {
    return `case when octet_length(${value}) <= ${type.length} then ${value} end`;
  }
  return (type.kind === "time" || type.kind === "timestamp") && type.precision < 6 ? null : value;
}

function textOf({ value, ownType }: RawColumn, type: SqlType, { fromCsv }: Spelling): string {
  // A writer that quotes every field has no other way to leave a number or a date out.
  if (!ownType) return fromCsv && type.kind !== "text" && type.kind !== "binary" ? `nullif(${value}, '')` : value;
  if (ownType.typeId === DuckDBTypeId.BLOB) return `decode(${value})`;
  return NESTED_TYPES.includes(ownType.typeId) ? `to_json(${value})::varchar` : `${value}::varchar`;
}

async function firstMisfit(
  connection: DuckDBConnection,
  typed: string,
  columns: readonly TypedColumn[],
  unit: RawTable["unit"],
  { label, dialect }: Conversion,
): Promise<Refusal> {
  const cases = (result: (index: number) => string): string =>
    `case ${columns.map((_, index) => `when ${isMisfit(index)} then ${result(index)}`).join(" ")} end`;
  const result = await connection.runAndReadAll(`
    select place, ${cases(String)} as misfit, ${cases((index) => `original${index}::varchar`)}
    from (${typed}) where misfit is not null order by place limit 1`);
  const [place, index, value] = result.getRows()[0] ?? [];
  const column = columns[Number(index)];
  if (!column) return unreadable(label, null, "it changed while it was being read. Preview again.");
  const text = String(value);
  const quoted = JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
  return unreadable(
    label,
    `${unit} ${String(place)}, column ${column.name}`,
    `${quoted} does not fit ${typeName(column.type, dialect)}, which takes ${expectedForm(column.type, dialect)}. ` +
      "Correct the value, or the column's type.",
  );
}
