import type { DuckDBConnection } from "@duckdb/node-api";
import type { SampleAnswer } from "../../../shared/preview/question.ts";
import { stringLiteral } from "../../../shared/sql/quote.ts";
import { storageType, type SqlType } from "../../../shared/sql/types.ts";
import type { Conversion } from "./conversion.ts";
import { looseKeyOf } from "./name-keys.ts";
import { castsExactly, guessedFrom, isPrintedDouble, type NumberForm, type PlainForm } from "./plain-form.ts";
import type { RawColumn, RawTable } from "./raw-shape.ts";
import type { Survey } from "./survey-csv.ts";

/** The answers that say nothing of what a value means. */
const STRUCTURAL = new Set(["encoding", "delimiter", "header_line", "empty_rows"]);

const NUMERIC = new Set<SqlType["kind"]>(["integer", "decimal", "float"]);
const DATELESS = new Set<SqlType["kind"]>([...NUMERIC, "text", "boolean", "uuid", "binary", "time"]);

/** A surveyed file as DuckDB's reader gives it, with its plain columns typed. Its rows have no positions. */
export async function directTable(
  connection: DuckDBConnection,
  file: string,
  survey: Survey,
  conversion: Conversion,
): Promise<RawTable> {
  const source = directSource(file, survey, conversion);
  const described = await connection.run(`select * from ${source} limit 0`);
  const columns = plainTypes(survey, conversion).flatMap((type, index): RawColumn[] => {
    const [name, value] = [survey.table.names[index], `field${index}`];
    const ownType = type && described.columnType(index);
    return name ? [{ name, value, nested: value, ownType, fitsItsType: type !== null, holdsStrings: false }] : [];
  });
  return { ...survey.table, source, position: "0", unit: "line", columns, notes: [] };
}

/** What the rules for values would have said of the columns that they never saw. */
export function notesOnForms(survey: Survey, conversion: Conversion): string[] {
  return plainTypes(survey, conversion).flatMap((type, index) => {
    const form = survey.forms[index];
    const hasComma = type && form?.kind === "number" && form.mark === ",";
    return hasComma ? [`the values of ${survey.table.names[index]} have a decimal comma.`] : [];
  });
}

/** Whether no column is left that could hold dates in another spelling than ISO's. */
export function ignoresDateOrder(survey: Survey, conversion: Conversion): boolean {
  const types = plainTypes(survey, conversion);
  const isDateless = (name: string, index: number): boolean =>
    name === "" ||
    Boolean(types[index]) ||
    (conversion.declared !== null && declaredTypes(name, conversion).every(({ kind }) => DATELESS.has(kind)));
  return survey.table.names.every(isDateless) && conversion.answers.every(({ key }) => key !== "read_from");
}

function plainTypes(survey: Survey, conversion: Conversion): (SqlType | null)[] {
  return survey.forms.map(
    (form, index) => form && plainType(form, survey.table.names[index] ?? "", survey, conversion),
  );
}

/** The types of the columns that a name in the header could stand for. */
function declaredTypes(name: string, { declared, optional }: Conversion): SqlType[] {
  const columns = [...optional, ...(declared ?? [])];
  return columns.filter((column) => looseKeyOf(column.name) === looseKeyOf(name)).map(({ type }) => type);
}

/** The type as which DuckDB may read a column. Null where the rules for values have to see its text. */
function plainType(form: PlainForm, name: string, survey: Survey, conversion: Conversion): SqlType | null {
  const bearsOnIt = ({ key, column }: SampleAnswer): boolean =>
    !STRUCTURAL.has(key) && (key === "read_from" || column === null || looseKeyOf(column) === looseKeyOf(name));
  if (conversion.answers.some(bearsOnIt)) return null;
  if (form.kind === "number" && form.mark && !isMarkCertain(form, survey, conversion)) return null;
  const [type, rival] = declaredTypes(name, conversion);
  if (type) return !rival && (castsExactly(form, type) || isPrintedDouble(form, type)) ? type : null;
  return conversion.declared ? null : guessedFrom(form);
}

/** Declared numbers share what they show of the decimal mark, so all of them must be plain, and agree. */
function isMarkCertain(own: NumberForm, { table, forms }: Survey, conversion: Conversion): boolean {
  const isNumeric = (name = ""): boolean => declaredTypes(name, conversion).some(({ kind }) => NUMERIC.has(kind));
  const others = forms.filter((form, index) => form?.kind !== "empty" && isNumeric(table.names[index]));
  const agreeing = [own, ...others].filter(
    (form): form is NumberForm => form?.kind === "number" && (form.mark ?? own.mark) === own.mark,
  );
  return agreeing.length > others.length && (table.commaSeparated || agreeing.some((form) => form.isMarkProven));
}

/** How the reader takes a field, and DuckDB text for its value. */
function fieldOf(name: string, form: PlainForm | null, type: SqlType | null): { read: string; value: string } {
  if (!form || !type) return { read: "VARCHAR", value: name };
  if (!castsExactly(form, type)) {
    const isShort = `strlen(${name}) <= 15 and not contains(${name}, 'e')`;
    const value = `case when ${name} is null or ${isShort} or ${name}::double::varchar = ${name} then ${name}::double
      else error('A number has more digits than a double') end`;
    return { read: "VARCHAR", value };
  }
  return form.kind === "number" && form.mark === ","
    ? { read: "VARCHAR", value: `replace(${name}, ',', '.')::${storageType(type)}` }
    : { read: storageType(type), value: name };
}

/** DuckDB text for the file's fields. Only the line end is left for it to find: told CRLF, DuckDB 2.0 reads no rows. */
export function directSource(file: string, survey: Survey, conversion: Conversion): string {
  const { delimiter, forms } = survey;
  const types = plainTypes(survey, conversion);
  const fields = forms.map((form, index) => fieldOf(`field${index}`, form, types[index] ?? null));
  const values = fields.map(({ value }, index) => `${value} as field${index}`);
  const columns = fields.map(({ read }, index) => `field${index}: '${read}'`);
  return `(select ${values.join(", ")} from read_csv(${stringLiteral(file, "duckdb")},
    columns = {${columns.join(", ")}}, auto_detect = false, header = true, strict_mode = true,
    delim = '${delimiter}', quote = '"', escape = '"', comment = '',
    allow_quoted_nulls = false, compression = 'none', hive_partitioning = false))`;
}
