import type { DuckDBConnection } from "@duckdb/node-api";
import { parquetSource } from "../../../shared/preview/parquet-source.ts";
import { quoteName } from "../../../shared/sql/quote.ts";
import type { Column } from "../../../shared/sql/types.ts";
import type { Conversion } from "./conversion.ts";
import { quoted } from "./respelling.ts";
import { matches } from "./value-rules.ts";

const NUMBER_OR_DATE = String.raw`\s*-?\d[\d.,/-]*([ T][\d:.]+Z?)?\s*`;
const MOST_STRAYS = 3;

const TOTAL =
  /^\s*((grand |sub-?)?totals?|sum|summe|gesamt(summe|ergebnis)?|total (général|general|geral)|totaa?le?|summa|suma|razem)\s*:?\s*$/i;

/** A note where a few words, such as a unit or `N/A`, are all that keeps a column as text. `cells` selects `cell`. */
export async function strayNotes(connection: DuckDBConnection, cells: string, name: string): Promise<string[]> {
  const some = async (condition: string, limit: number): Promise<string[]> => {
    const found = await connection.runAndReadAll(`select cell from ${cells} and ${condition} limit ${limit}`);
    return found.getRows().map(([cell]) => String(cell));
  };
  const isRegular = matches("cell", NUMBER_OR_DATE);
  const strays = await some(`not ${isRegular}`, MOST_STRAYS + 1);
  if (strays.length === 0 || strays.length > MOST_STRAYS) return [];
  if ((await some(isRegular, strays.length + 1)).length <= strays.length) return [];
  return [
    `${name} is read as text, as it holds ${[...new Set(strays)].map(quoted).join(", ")} among its numbers or dates. ` +
      "If that is no data, set null_values or skip_rows_with for this sample.",
  ];
}

/** A note where the last row that was stored is labelled as a report's totals, and so may fit every type. */
export async function totalNotes(
  connection: DuckDBConnection,
  { output, format }: Conversion,
  columns: readonly Column[],
  rowCount: number,
): Promise<string[]> {
  const names = columns.filter(({ type }) => type.kind === "text").map(({ name }) => name);
  if (format === "parquet" || format === "json" || rowCount < 2 || names.length === 0) return [];
  const values = names.map((name) => quoteName(name, "duckdb")).join(", ");
  const last = await connection.runAndReadAll(
    `select ${values} from ${parquetSource(output)} limit 2 offset ${rowCount - 2}`,
  );
  const [before = [], cells = []] = last.getRows().map((row) => row.map(String));
  // A word that the row before has too is a category.
  const position = cells.findIndex((cell, at) => TOTAL.test(cell) && cell !== before[at]);
  if (position < 0) return [];
  return [
    `The last row is read as data, but its ${names[position]} is ${quoted(cells[position] ?? "")}. ` +
      "If it is a row of totals, set skip_rows_with for this sample.",
  ];
}
