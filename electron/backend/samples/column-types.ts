import { DuckDBTypeId, type DuckDBConnection, type DuckDBType } from "@duckdb/node-api";
import {
  BIGINT,
  BOOLEAN,
  DATE,
  decimal,
  DOUBLE,
  INT,
  TEXT,
  TIMESTAMP,
  type DialectName,
  type SqlType,
} from "../../../shared/sql/types.ts";
import type { RawColumn, RawTable } from "./raw-shape.ts";
import { exactValue, matches, type Spelling } from "./value-rules.ts";

const SMALLINT: SqlType = { kind: "integer", bits: 16 };

/** The dialect's nearest type that holds every value of a Parquet column. Text stands in where it has none. */
export function typeOfParquet(type: DuckDBType, dialect: DialectName): SqlType {
  const spark = dialect === "spark";
  const inner = (part: DuckDBType): SqlType => typeOfParquet(part, dialect);
  switch (type.typeId) {
    case DuckDBTypeId.BOOLEAN:
      return BOOLEAN;
    case DuckDBTypeId.TINYINT:
      return spark ? { kind: "integer", bits: 8 } : SMALLINT;
    case DuckDBTypeId.UTINYINT:
    case DuckDBTypeId.SMALLINT:
      return SMALLINT;
    case DuckDBTypeId.USMALLINT:
    case DuckDBTypeId.INTEGER:
      return INT;
    case DuckDBTypeId.UINTEGER:
    case DuckDBTypeId.BIGINT:
      return BIGINT;
    case DuckDBTypeId.UBIGINT:
      return decimal(20, 0);
    case DuckDBTypeId.DECIMAL:
      return decimal(type.width, type.scale);
    case DuckDBTypeId.FLOAT:
      return { kind: "float", bits: 32 };
    case DuckDBTypeId.DOUBLE:
      return DOUBLE;
    case DuckDBTypeId.BLOB:
      return { kind: "binary", length: null };
    case DuckDBTypeId.DATE:
      return DATE;
    case DuckDBTypeId.TIMESTAMP:
    case DuckDBTypeId.TIMESTAMP_TZ:
    case DuckDBTypeId.TIMESTAMP_S:
    case DuckDBTypeId.TIMESTAMP_MS:
    case DuckDBTypeId.TIMESTAMP_NS:
      return TIMESTAMP;
    case DuckDBTypeId.TIME:
      return spark ? TEXT : { kind: "time", precision: 6 };
    case DuckDBTypeId.UUID:
      return spark ? TEXT : { kind: "uuid" };
    case DuckDBTypeId.LIST:
      return spark ? { kind: "array", element: inner(type.valueType) } : TEXT;
    case DuckDBTypeId.MAP:
      return spark ? { kind: "map", key: inner(type.keyType), value: inner(type.valueType) } : TEXT;
    case DuckDBTypeId.STRUCT:
      return spark
        ? { kind: "struct", fields: type.entryNames.map((name) => ({ name, type: inner(type.typeForEntry(name)) })) }
        : TEXT;
    default:
      return TEXT;
  }
}

/** No sign, padding or leading zero, as any of those would be lost. */
const WHOLE = String.raw`(0|-?[1-9]\d*)`;
const FRACTION = String.raw`-?(0|[1-9]\d*)\.\d+`;
const ISO_DAY = String.raw`\d{4}-\d\d-\d\d`;

/** The narrowest type that loses nothing from any value of a text file's column. */
export async function guessType(
  connection: DuckDBConnection,
  table: RawTable,
  column: RawColumn,
  spelling: Spelling,
): Promise<SqlType> {
  const values = `(select ${column.value} as cell from ${table.source}) where cell is not null`;
  const holds = async (pattern: string, type: SqlType | null): Promise<boolean> => {
    const fits = type ? `(${exactValue("cell", type, spelling)}) is not null` : "true";
    const misfit = `select 1 from ${values} and not (${matches("cell", pattern)} and ${fits}) limit 1`;
    return (await connection.run(misfit)).rowCount === 0;
  };

  if ((await connection.run(`select 1 from ${values} limit 1`)).rowCount === 0) return TEXT;
  if (!column.holdsStrings) {
    if (await holds(`${WHOLE}|${FRACTION}`, null)) return narrowestNumber(connection, values);
    // In CSV, `12E3` is as likely to be a code.
    if (!spelling.fromCsv && (await holds(String.raw`-?\d.*`, DOUBLE))) return DOUBLE;
    if (await holds("(?i)true|false", null)) return BOOLEAN;
  }
  if (await holds(ISO_DAY, DATE)) return DATE;
  return (await holds(String.raw`${ISO_DAY}[ T][\d:.]+Z?`, TIMESTAMP)) ? TIMESTAMP : TEXT;
}

async function narrowestNumber(connection: DuckDBConnection, values: string): Promise<SqlType> {
  const result = await connection.runAndReadAll(`
    select max(length(ltrim(split_part(cell, '.', 1), '-'))), max(length(split_part(cell, '.', 2))),
      bool_and(try_cast(cell as integer) is not null), bool_and(try_cast(cell as bigint) is not null)
    from ${values}`);
  const [digits, scale] = [Number(result.value(0, 0)), Number(result.value(1, 0))];
  return numberType(digits, scale, result.value(2, 0) === true, result.value(3, 0) === true);
}

/** The type guessed for numbers that have at most `digits` before the point and `scale` after it. */
export function numberType(digits: number, scale: number, fitsInt: boolean, fitsBigint: boolean): SqlType {
  if (scale === 0 && fitsInt) return INT;
  if (scale === 0 && fitsBigint) return BIGINT;
  return digits + scale <= 38 ? decimal(Math.max(digits + scale, 18), scale) : TEXT;
}
