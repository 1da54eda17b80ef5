import { basename } from "node:path";
import { parquetSource } from "../../../shared/preview/parquet-source.ts";
import type { SampleAnswer } from "../../../shared/preview/question.ts";
import type { Cell } from "../../../shared/preview/result.ts";
import { storageType, type Column } from "../../../shared/sql/types.ts";
import type { Query } from "../engines/engine-api.ts";
import { queryCache } from "../export/stored-rows.ts";
import type { Run } from "../preview/run.ts";
import type { SampleTarget, TriedSample } from "./add-sample.ts";
import { questionOf } from "./conversion.ts";
import { isSameName, MOST_EDITED_ROWS } from "./read-rows.ts";
import { isDelimited } from "./rows-text.ts";
import { formatOf } from "./sample-files.ts";
import { misfit, type EditedColumn, type Misfit } from "./type-cells.ts";

type Rows = readonly (readonly Cell[])[];

/** A file of our own writing, and the rows that it must give back. */
export interface Written {
  readonly file: string;
  readonly extension: string;
  readonly columns: readonly EditedColumn[];
  readonly rows: Rows;
  readonly booleans: Query["booleans"];
}

/** Reads our own file as a preview will, and finds any cell that would come back changed. */
export async function readBack(run: Run, target: SampleTarget, written: Written): Promise<TriedSample | Misfit> {
  const { file, extension, columns, booleans } = written;
  const label = basename(target.samplePath) + extension;
  const output = `${file}.typed`;
  const answers = answersAbout(written);
  try {
    const conversion = { ...target.reading, answers, file, label, format: formatOf(label), output };
    const typed = { ...(await run.samples.convert(run.places, conversion, run)), file: output };
    const sql = `select * from ${parquetSource(output)}`;
    const rows = await queryCache(run, { sql, limit: MOST_EDITED_ROWS, booleans });
    return firstChange(written, typed.columns, rows) ?? { file, extension, answers, typed };
  } catch (error) {
    // What a column with no declared type means is the user's to settle, and the next preview asks.
    const isAboutGuess = questionOf(error, target.samplePath) !== null && columns.some(({ isGuessed }) => isGuessed);
    if (isAboutGuess) return { file, extension, answers, typed: null };
    throw error;
  }
}

/** What we know of our own file that its reader could not. */
function answersAbout({ extension, rows }: Written): SampleAnswer[] {
  const hasEmptyRow = isDelimited(extension) && rows.some((cells) => cells.every((cell) => cell === null));
  return hasEmptyRow ? [{ key: "empty_rows", column: null, value: "keep" }] : [];
}

function firstChange(written: Written, readColumns: readonly Column[], readRows: Rows): Misfit | null {
  const positions = written.columns.map(({ name, type, isGuessed }) => {
    const position = readColumns.findIndex((other) => isSameName(name, other.name));
    const read = readColumns[position];
    // A column that the table lacks is not read.
    if (!read) return null;
    // The file has these cells as they were typed, and a new guess may show `1.5` as `1.50`.
    const isGuessedAnew = isGuessed && storageType(read.type) !== storageType(type);
    return isGuessedAnew ? null : position;
  });
  const problem = `would not be read back the same from ${written.extension.slice(1).toUpperCase()}. Change it.`;
  for (const [row, cells] of written.rows.entries()) {
    const read = readRows[row];
    const column = positions.findIndex(
      (position, own) => !read || (position !== null && read[position] !== cells[own]),
    );
    if (column !== -1) return misfit(written, row, column, problem);
  }
  return null;
}
