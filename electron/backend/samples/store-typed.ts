import { DuckDBTypeId, type DuckDBConnection } from "@duckdb/node-api";
import { quoteName, stringLiteral } from "../../../shared/sql/quote.ts";
import { isNested, storageType, typeName, type SqlType } from "../../../shared/sql/types.ts";
import type { Refusal } from "../../../shared/refusal.ts";
import { typeOfParquet } from "./column-types.ts";
import { unreadable, type Conversion, type ConvertedSample } from "./conversion.ts";
import { detectConventions, type SourceColumn } from "./detect-spelling.ts";
import { guessRespelled } from "./guess-respelled.ts";
import { matchColumns } from "./match-columns.ts";
import { totalNotes } from "./odd-rows.ts";
import type { RawColumn, RawTable } from "./raw-shape.ts";
import { nullChoices } from "./respell.ts";
import { quoted, type Conventions } from "./respelling.ts";
import { skipChoices, withoutSkippedRows } from "./skip-rows.ts";
import { REJECT, RESPELL, startTally, type Obstacle } from "./tally.ts";
import { exactValue, expectedForm, isPlainValue, matches } from "./value-rules.ts";

/** DuckDB text for one column, in steps that can each name the ones before. */
interface Steps {
  /** What the file holds, as text. */
  readonly original: string;
  /** That in its plain spelling. */
  readonly plain: string;
  /** That in the column's type, which is NULL where it does not fit. */
  readonly typed: string;
}

const NESTED_TYPES = [DuckDBTypeId.LIST, DuckDBTypeId.MAP, DuckDBTypeId.STRUCT];

/** Reads every value as its column's type and writes the rows as Parquet, or refuses the first that does not fit. */
export async function storeTyped(
  connection: DuckDBConnection,
  whole: RawTable,
  conversion: Conversion,
): Promise<ConvertedSample> {
  const matched = matchColumns(whole, conversion);
  const table = await withoutSkippedRows(connection, whole, matched.columns, conversion.answers);
  const notes = [...table.notes, ...matched.notes];
  const columns: { name: string; type: SqlType; raw: RawColumn | null }[] = [];
  for (const column of matched.columns) {
    if (!column.raw) {
      columns.push(column);
      continue;
    }
    const { markedType, ownType } = column.raw;
    const known = column.type ?? markedType ?? (ownType && typeOfParquet(ownType, conversion.dialect));
    const guess = known ? { type: known, notes: [] } : await guessRespelled(connection, table, column.raw, conversion);
    columns.push({ ...column, type: guess.type });
    notes.push(...guess.notes);
  }

  const sources = columns.filter((column): column is SourceColumn => column.raw !== null);
  const conventions = await detectConventions(connection, table, sources, conversion);
  const tally = startTally(connection, conventions);
  const steps = sources.map(({ raw }, index) => stepsOf(raw, conventions[index], index));
  const outputs = columns.map(({ name, type }) => {
    const index = sources.findIndex((source) => source.name === name);
    return `${index < 0 ? `null::${storageType(type)}` : checked(index, type)} as ${quoteName(name, "duckdb")}`;
  });
  const named = (step: keyof Steps): string[] => steps.map((column, index) => `${column[step]} as ${step}${index}`);
  const read = `select ${[`(${table.position})::bigint as place`, ...named("original"), ...named("plain")].join(", ")} from ${table.source}`;
  const copied = await connection.runAndReadAll(`
    copy (select ${outputs.join(", ")} from (select ${["*", ...named("typed")].join(", ")} from (${read})))
    to ${stringLiteral(conversion.output, "duckdb")} (format parquet)`);

  if (tally.obstacle) throw refusalOf(tally.obstacle, table, sources, conversion);
  const rowCount = Number(copied.value(0, 0));
  return {
    rowCount,
    columns: columns.map(({ name, type }) => ({ name, type })),
    notes: [...notes, ...tally.notes(), ...(await totalNotes(connection, conversion, columns, rowCount))],
    surplus: matched.surplus,
  };
}

function checked(index: number, type: SqlType): string {
  return `case when typed${index} is null and plain${index} is not null
    then ${REJECT}(${index}, place, original${index})::${storageType(type)} else typed${index} end`;
}

function stepsOf(raw: RawColumn, conventions: Conventions | undefined, index: number): Steps {
  if (!conventions) throw new Error(`Column ${index} has no conventions`);
  const { type } = conventions;
  const [original, plain] = [textOf(raw), `plain${index}`];
  const nulls = conventions.answers("null_values").map((text) => stringLiteral(text, "duckdb"));
  const direct = nulls.length === 0 || !raw.ownType || !isNumeric(type) ? directValue(raw, plain, conventions) : null;
  if (direct !== null) return { original: `try(${original})`, plain: raw.value, typed: direct };

  const text = isNested(type) && !raw.ownType ? raw.nested : original;
  const isNoToken = nulls.length > 0 ? ` and trim(${original}) not in (${nulls.join(", ")})` : "";
  return {
    original,
    // Most values are plain already, and never leave DuckDB.
    plain: `case when ${isPlain(text, conventions)}${isNoToken} then ${text}
      when ${original} is not null then ${RESPELL}(${index}, place, ${original}) end`,
    typed: exactValue(plain, type, { ...conventions, fromCsv: false }),
  };
}

function isNumeric({ kind }: SqlType): boolean {
  return kind === "integer" || kind === "decimal" || kind === "float";
}

function isPlain(text: string, conventions: Conventions): string {
  const { type, decimalMark, doubtsPoint } = conventions;
  if (type.kind === "text") return `(${exactValue(text, type, conventions)}) is not null`;
  if (isNested(type)) return `not ${matches(text, String.raw`\s*`)}`;
  const doubtsPoints = isNumeric(type) && (decimalMark === "comma" || doubtsPoint);
  return isPlainValue(text, type) + (doubtsPoints ? ` and not contains(${text}, '.')` : "");
}

/** A typed value that need not go by way of its text. */
function directValue(
  { ownType, fitsItsType }: RawColumn,
  value: string,
  { type, dialect }: Conventions,
): string | null {
  if (!ownType) return null;
  const stored = storageType(type);
  if (isNested(type) && NESTED_TYPES.includes(ownType.typeId)) {
    const cast = `try_cast(${value} as ${stored})`;
    return `case when try_cast(${cast} as ${ownType.toString()}) is not distinct from ${value} then ${cast} end`;
  }
  if (ownType.toString() !== stored || type.kind === "text") return null;
  if (fitsItsType) return value;
  // A Warehouse has no NaN and no infinity.
  if (type.kind === "float" && dialect === "tsql") return `case when isfinite(${value}) then ${value} end`;
  if (type.kind === "binary" && type.length !== null) {
    return `case when octet_length(${value}) <= ${type.length} then ${value} end`;
  }
  return (type.kind === "time" || type.kind === "timestamp") && type.precision < 6 ? null : value;
}

function textOf({ value, ownType }: RawColumn): string {
  if (!ownType) return value;
  if (ownType.typeId === DuckDBTypeId.BLOB) return `decode(${value})`;
  return NESTED_TYPES.includes(ownType.typeId) ? `to_json(${value})::varchar` : `${value}::varchar`;
}

function refusalOf(
  { conventions: { column, type }, place, original, problem, choices }: Obstacle,
  table: RawTable,
  sources: readonly SourceColumn[],
  { label, dialect }: Conversion,
): Refusal {
  const header = sources.find(({ name }) => name === column)?.raw.name ?? column;
  const where = `${table.placeOf?.(place, header) ?? `${table.unit} ${place}`}, column ${column}`;
  if (problem !== null) return unreadable(label, where, `${quoted(original)} ${problem}`, choices);
  return unreadable(
    label,
    where,
    `${quoted(original)} does not fit ${typeName(type, dialect)}, which takes ${expectedForm(type, dialect)}. ` +
      "Correct the value, or the column's type.",
    [...choices, ...nullChoices(original, column), ...skipChoices(original, column)],
  );
}
