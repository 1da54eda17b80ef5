import type { DuckDBConnection } from "@duckdb/node-api";
import { z } from "zod";
import { stringLiteral } from "../../../shared/sql/quote.ts";
import { parseTypeName, typeName, type Column, type DialectName, type SqlType } from "../../../shared/sql/types.ts";

/** The keys of our own metadata in a Parquet file, which travels with the file wherever it is copied. */
export const MARKS = { generated: "selvedge.generated", partial: "selvedge.partial", types: "selvedge.types" } as const;

const TYPES = z.object({ dialect: z.string(), columns: z.array(z.object({ name: z.string(), type: z.string() })) });

/** What a Parquet file says of itself. */
export interface Marks {
  readonly generated: boolean;
  readonly partial: boolean;
  /** By column name. Parquet itself has no place for a length, or for the precision of a time. */
  readonly types: ReadonlyMap<string, SqlType>;
}

/** The value of `MARKS.types`. */
export function typesMark(columns: readonly Column[], dialect: DialectName): string {
  return JSON.stringify({
    dialect,
    columns: columns.map(({ name, type }) => ({ name, type: typeName(type, dialect) })),
  });
}

/** Types that were written in another dialect are left out. */
export async function readMarks(connection: DuckDBConnection, file: string, dialect: DialectName): Promise<Marks> {
  const keys = Object.values(MARKS).map((key) => `'${key}'::blob`);
  const result = await connection.runAndReadAll(`
    select decode(key), try(decode(value)) from parquet_kv_metadata(${stringLiteral(file, "duckdb")})
    where key in (${keys.join(", ")})`);
  const values = new Map(result.getRows().map(([key, value]) => [String(key), String(value)]));
  return {
    generated: values.has(MARKS.generated),
    partial: values.has(MARKS.partial),
    types: new Map(typesIn(values.get(MARKS.types) ?? "", dialect)),
  };
}

/** Without a mark that can be read, the file's own types stand. */
function typesIn(mark: string, dialect: DialectName): [string, SqlType][] {
  try {
    const written = TYPES.parse(JSON.parse(mark));
    return (written.dialect === dialect ? written.columns : []).flatMap(({ name, type }) => {
      const parsed = parseTypeName(type, dialect);
      return parsed ? [[name, parsed]] : [];
    });
  } catch {
    return [];
  }
}
