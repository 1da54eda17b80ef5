import { copyFile, mkdir, rm, writeFile } from "node:fs/promises";
import { extname, join } from "node:path";
import type { RowsEdit, RowsSaving } from "../../../shared/api/samples.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { stringLiteral } from "../../../shared/sql/quote.ts";
import { TEXT } from "../../../shared/sql/types.ts";
import { scratchPath } from "../engines/scratch.ts";
import { copyToParquet, queryCache } from "../export/stored-rows.ts";
import { explainingFailure } from "../files/file-errors.ts";
import type { Run } from "../preview/run.ts";
import { keepSample, sampleTargetOf, type SampleTarget } from "./add-sample.ts";
import { MARKS, typesMark } from "./parquet-marks.ts";
import { readBack, type Written } from "./read-back.ts";
import { baseRowsOf, isSameName, MOST_EDITED_ROWS, tooLarge, versionOf, type BaseRows } from "./read-rows.ts";
import { isDelimited, rowsText } from "./rows-text.ts";
import { findSampleFile, formatOf } from "./sample-files.ts";
import { typeCells, type EditedColumn, type TypedCells } from "./type-cells.ts";

/** Makes a grid's rows the relation's sample, in the format that it has. */
export async function saveRows(run: Run, edit: RowsEdit): Promise<RowsSaving> {
  if (edit.rows.length > MOST_EDITED_ROWS) throw tooLarge("The edit");
  const target = await sampleTargetOf(run, edit.relationId);
  const path = await requireVersion(run, target, edit.baseVersion);
  const base = await baseRowsOf(run, target, path);
  const extension = extensionFor(path, base);
  const columns = editedColumns(edit, target, base, extension);

  const folder = await scratchPath(run.places.cacheFolder);
  try {
    const tried = await explainingFailure(`write to the cache in ${run.places.cacheFolder}`, async () => {
      await mkdir(folder);
      const cells = { columns, rows: edit.rows, dialect: target.reading.dialect };
      const typed = await typeCells(run, cells, join(folder, "cells"));
      if (typed.kind === "misfit") return typed;
      const metadata = {
        [MARKS.types]: typesMark(typed.columns, typed.dialect),
        ...(base.generated && (await generatedMark(run, path, folder))),
        ...(base.partial && { [MARKS.partial]: "true" }),
      };
      return readBack(run, target, await writeTyped(run, typed, join(folder, `rows${extension}`), metadata));
    });
    if ("kind" in tried) return tried;
    const confirm = () => requireVersion(run, target, edit.baseVersion);
    return { kind: "saved", path: await keepSample(run, target, tried, confirm) };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Writes in the format of the file's extension. Only Parquet takes the metadata. */
async function writeTyped(
  run: Run,
  typed: TypedCells,
  file: string,
  metadata: Record<string, string>,
): Promise<Written> {
  const { columns, sql, dialect } = typed;
  const extension = extname(file);
  // Where nothing declares the type, 1 and 0 would come back as numbers.
  const hasGuessedBits = columns.some(({ type, isGuessed }) => isGuessed && type.kind === "boolean");
  const booleans = dialect === "tsql" && !hasGuessedBits && isDelimited(extension) ? "bits" : "words";
  const rows = await queryCache(run, { sql, limit: MOST_EDITED_ROWS, booleans });
  if (extension === ".parquet") await copyToParquet(run, sql, file, metadata);
  else await writeFile(file, rowsText(extension, columns, rows));
  return { file, extension, columns, rows, booleans };
}

/** Gives the project path of the sample file, if there is one. */
async function requireVersion(run: Run, target: SampleTarget, version: string | null): Promise<string | null> {
  const path = await findSampleFile(run.places.root, target.samplePath);
  if ((await versionOf(run, path)) === version) return path;
  throw new Refusal(
    "changed-on-disk",
    `The sample of ${target.input.name} has changed since these rows were read. Copy your rows, and open it again.`,
  );
}

/** Only Parquet can bear the mark of generated or partial rows, and we write no workbooks. */
function extensionFor(path: string | null, { generated, partial }: BaseRows): string {
  if (generated || partial) return ".parquet";
  return path === null || formatOf(path) === "xlsx" ? ".csv" : extname(path).toLowerCase();
}

function editedColumns(edit: RowsEdit, { reading }: SampleTarget, base: BaseRows, extension: string): EditedColumn[] {
  requireShape(edit);
  const names = edit.columnNames.map((name) => name.trim());
  const isFixed = reading.declared !== null;
  const areBase = base.columns.every((column) => names.some((name) => isSameName(name, column.name)));
  if (isFixed && !(areBase && names.length === base.columns.length)) {
    const wanted = base.columns.map(({ name }) => name).join(", ");
    throw badColumns(`The columns must be ${wanted}. If they have changed, copy your rows and open the table again.`);
  }
  return names.map((name) => {
    const given = [...(reading.declared ?? []), ...reading.optional].find((other) => isSameName(name, other.name));
    if (given) return { name: given.name, type: given.type, isGuessed: false };
    const before = base.columns.find((other) => isSameName(name, other.name));
    return { name, type: before?.type ?? TEXT, isGuessed: extension !== ".parquet" };
  });
}

function requireShape({ columnNames, rows }: RowsEdit): void {
  if (columnNames.length === 0) throw badColumns("A sample needs at least one column. Add one.");
  for (const [position, name] of columnNames.entries()) {
    if (name.trim() === "") throw badColumns(`Column ${position + 1} has no name. Give it one.`);
    if (columnNames.findIndex((other) => isSameName(name, other)) !== position) {
      throw badColumns(`Two columns are named ${name}, case aside. Rename one.`);
    }
  }
  const ragged = rows.findIndex((row) => row.length !== columnNames.length);
  if (ragged !== -1) throw badColumns(`Row ${ragged + 1} must have a cell for each of ${columnNames.length} columns.`);
}

function badColumns(message: string): Refusal {
  return new Refusal("invalid-columns", message);
}

/** The old file's mark, which the engine can read only from a copy in the cache. */
async function generatedMark(run: Run, path: string | null, folder: string): Promise<Record<string, string>> {
  if (path === null) return { [MARKS.generated]: "true" };
  const copy = join(folder, "old");
  await copyFile(join(run.places.root, path), copy);
  const sql = `select decode(value) from parquet_kv_metadata(${stringLiteral(copy, "duckdb")})
    where key = encode('${MARKS.generated}')`;
  const [[mark] = []] = await queryCache(run, { sql, limit: 1 });
  return { [MARKS.generated]: mark ?? "true" };
}
