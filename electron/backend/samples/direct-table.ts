import type { DuckDBConnection } from "@duckdb/node-api";
import type { SampleAnswer } from "../../../shared/preview/question.ts";
import { stringLiteral } from "../../../shared/sql/quote.ts";
import { storageType, type SqlType } from "../../../shared/sql/types.ts";
import { withBufferedFile } from "./buffered-file.ts";
import type { Conversion } from "./conversion.ts";
import { comparableName } from "./find-header.ts";
import type { Meter } from "./pace.ts";
import { castsExactly, guessedFrom, type PlainForm } from "./plain-form.ts";
import type { RawColumn, RawTable } from "./raw-table.ts";
import { surveyCsv, type Survey } from "./survey-csv.ts";
import { withTextReader } from "./text-reader.ts";

/** A delimited file as DuckDB's own reader gives it. Its rows have no positions. */
export interface DirectTable extends RawTable {
  /** As the strict reader counts them. */
  readonly rowCount: number;
  /** Whether no column is left that could hold dates in another spelling than ISO's. */
  readonly ignoresDateOrder: boolean;
}

/** The answers that say nothing of what a value means. */
const STRUCTURAL = new Set(["encoding", "delimiter", "header_line", "empty_rows"]);

const DATELESS = new Set<SqlType["kind"]>(["text", "integer", "decimal", "float", "boolean", "uuid", "binary", "time"]);

/**
 * Has DuckDB read the file where it lies, or else a regular copy at `staging`, with the columns whose values are all
 * plain already typed. Null where DuckDB's reader cannot be proved exact.
 */
export async function openDirect(
  connection: DuckDBConnection,
  conversion: Conversion,
  staging: string,
  meter: Meter,
): Promise<DirectTable | null> {
  const inPlace = runSurvey(conversion, meter);
  const survey = inPlace ?? surveyCopying(conversion, meter, staging);
  if (!survey) return null;

  const { table, forms, rowCount } = survey;
  const types = forms.map((form, index) => form && plainType(form, table.names[index] ?? "", survey, conversion));
  const source = sourceOf(inPlace ? conversion.file : staging, survey, types);
  const described = await connection.prepare(`select * from ${source}`);
  const columns = table.names
    .map((name, index): RawColumn => {
      const ownType = name && types[index] ? described.columnType(index) : null;
      return { name, value: `field${index}`, nested: `field${index}`, ownType, holdsStrings: false };
    })
    .filter(({ name }) => name !== "");
  described.destroySync();

  const isDateless = ({ name, ownType }: RawColumn): boolean =>
    ownType !== null || DATELESS.has(declaredType(name, conversion)?.kind ?? "date");
  const ignoresDateOrder = columns.every(isDateless) && conversion.answers.every(({ key }) => key !== "read_from");
  return { ...table, source, position: "0", unit: "line", columns, rowCount, ignoresDateOrder };
}

function runSurvey(conversion: Conversion, meter: Meter, write?: (text: string) => void): Survey | null {
  const { file, label, answers } = conversion;
  const options = { answers, advance: meter.step(0.3) };
  return withTextReader(file, label, (reader) => surveyCsv(reader, conversion, write), options);
}

function surveyCopying(conversion: Conversion, meter: Meter, staging: string): Survey | null {
  return withBufferedFile(staging, (write) => runSurvey(conversion, meter, write));
}

function declaredType(name: string, { declared, optional }: Conversion): SqlType | undefined {
  return [...optional, ...(declared ?? [])].find((column) => comparableName(column.name) === comparableName(name))
    ?.type;
}

/** The type as which DuckDB may read a column. Null where the rules for values have to see its text. */
function plainType(form: PlainForm, name: string, { table }: Survey, conversion: Conversion): SqlType | null {
  const bearsOnIt = ({ key, column }: SampleAnswer): boolean =>
    !STRUCTURAL.has(key) && (key === "read_from" || column === null || comparableName(column) === comparableName(name));
  if (conversion.answers.some(bearsOnIt)) return null;
  if (form.kind === "number" && form.mark && !form.isMarkProven && !table.commaSeparated) return null;
  const type = declaredType(name, conversion);
  if (type) return castsExactly(form, type) ? type : null;
  return conversion.declared ? null : guessedFrom(form);
}

/** Every option is given, so that nothing is left to DuckDB's guesses. */
function sourceOf(file: string, { delimiter, lineEnd, forms }: Survey, types: readonly (SqlType | null)[]): string {
  const fields = forms.map((form, index) => {
    const [name, type] = [`field${index}`, types[index] ? storageType(types[index]) : "VARCHAR"];
    return types[index] && form?.kind === "number" && form.mark === ","
      ? { read: `${name}: 'VARCHAR'`, value: `replace(${name}, ',', '.')::${type} as ${name}` }
      : { read: `${name}: '${type}'`, value: name };
  });
  return `(select ${fields.map(({ value }) => value).join(", ")} from read_csv(${stringLiteral(file, "duckdb")},
    columns = {${fields.map(({ read }) => read).join(", ")}}, auto_detect = false, header = true, strict_mode = true,
    delim = '${delimiter}', new_line = '${JSON.stringify(lineEnd).slice(1, -1)}', quote = '"', escape = '"', comment = '',
    allow_quoted_nulls = false, compression = 'none', hive_partitioning = false))`;
}
