import { writeFile } from "node:fs/promises";
import type { RowsSaving } from "../../../shared/api/samples.ts";
import type { Cell } from "../../../shared/preview/result.ts";
import { quoteName, stringLiteral } from "../../../shared/sql/quote.ts";
import { isNested, storageType, TEXT, typeName, type Column, type DialectName } from "../../../shared/sql/types.ts";
import { queryCache } from "../export/stored-rows.ts";
import type { Run } from "../preview/run.ts";
import { withNumbersQuoted } from "./read-json.ts";
import { exactValue, expectedForm } from "./value-rules.ts";

/** A cell that cannot be saved. */
export type Misfit = Extract<RowsSaving, { kind: "misfit" }>;

/** A column of the grid. */
export interface EditedColumn extends Column {
  /** Whether its type is only a guess from its values, which gives way to a value of another kind. */
  readonly isGuessed: boolean;
}

/** A grid's cells as values. */
export interface TypedCells {
  readonly kind: "typed";
  readonly columns: readonly EditedColumn[];
  readonly dialect: DialectName;
  /** DuckDB text for the rows. */
  readonly sql: string;
}

interface Cells {
  readonly columns: readonly EditedColumn[];
  readonly rows: readonly (readonly Cell[])[];
  readonly dialect: DialectName;
}

const LONGEST_QUOTE = 60;
const ROWS_A_WRITE = 1000;

/** Reads each cell as its column's type, by way of the file `staging` in the cache. No value is rounded or cut. */
export async function typeCells(run: Run, cells: Cells, staging: string): Promise<TypedCells | Misfit> {
  const { columns, rows, dialect } = cells;
  for (const [index, row] of rows.entries()) {
    const column = row.findIndex((cell) => cell !== null && /\p{Surrogate}/u.test(cell));
    if (column !== -1) return misfit(cells, index, column, "holds half of a character, which no file can store.");
  }
  await writeFile(staging, stagedText(cells));
  const source = `read_json(${stringLiteral(staging, "duckdb")}, format = 'newline_delimited', hive_partitioning = false,
    columns = {place: 'INTEGER', staged: 'VARCHAR[]', cells: 'VARCHAR[]'})`;
  const valueOf = ({ type }: Column, position: number): string =>
    exactValue(`staged[${position + 1}]`, type, { dialect, fromCsv: true });

  const firsts = columns.map(
    (column, position) =>
      `min(case when staged[${position + 1}] is not null and (${valueOf(column, position)}) is null then place end)`,
  );
  const [firstMisfits = []] = await queryCache(run, { sql: `select ${firsts.join(", ")} from ${source}`, limit: 1 });
  const [first] = columns
    .map((column, position) => ({ ...column, position, row: firstMisfits[position] ?? null }))
    .filter(({ row, isGuessed }) => row !== null && !isGuessed)
    .toSorted((one, other) => Number(one.row) - Number(other.row));
  if (first) {
    const problem = `does not fit ${typeName(first.type, dialect)}, which takes ${expectedForm(first.type, dialect)}.`;
    return misfit(cells, Number(first.row), first.position, problem);
  }

  const fits = (position: number): boolean => firstMisfits[position] === null;
  const values = columns.map((column, position) => {
    const value = fits(position)
      ? `(${valueOf(column, position)})::${storageType(column.type)}`
      : `cells[${position + 1}]`;
    return `${value} as ${quoteName(column.name, "duckdb")}`;
  });
  return {
    kind: "typed",
    dialect,
    columns: columns.map((column, position) => (fits(position) ? column : { ...column, type: TEXT })),
    sql: `select ${values.join(", ")} from ${source}`,
  };
}

/** `problem` follows the cell's value in the message. */
export function misfit(
  { columns, rows }: Omit<Cells, "dialect">,
  row: number,
  column: number,
  problem: string,
): Misfit {
  const cell = rows[row]?.[column] ?? null;
  const shown = cell && cell.length > LONGEST_QUOTE ? `${cell.slice(0, LONGEST_QUOTE)}…` : cell;
  const value = shown === null ? "NULL" : JSON.stringify(shown);
  return {
    kind: "misfit",
    row,
    column,
    message: `Row ${row + 1}, column ${columns[column]?.name}: ${value} ${problem}`,
  };
}

/** In pieces, as a pulled table can be more than one string holds. */
function* stagedText({ columns, rows }: Cells): Generator<string> {
  for (let start = 0; start < rows.length; start += ROWS_A_WRITE) {
    const lines = rows.slice(start, start + ROWS_A_WRITE).map((row, index) => {
      const staged = columns.map((column, position) => stagedCell(row[position] ?? null, column));
      return `${JSON.stringify({ place: start + index, staged, cells: row })}\n`;
    });
    yield lines.join("");
  }
}

/** Only text and bytes can be empty, so in any other column an emptied cell is NULL. */
function stagedCell(cell: Cell, { type }: Column): Cell {
  if (cell === "") return type.kind === "text" || type.kind === "binary" ? cell : null;
  return cell !== null && isNested(type) ? withNumbersQuoted(cell) : cell;
}
