import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { dialectOfItem } from "../../../../shared/preview/inputs.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { parseTypeName, TEXT } from "../../../../shared/sql/types.ts";
import { scratchPath } from "../../engines/scratch.ts";
import { copyToParquet } from "../../export/stored-rows.ts";
import { explainingFailure } from "../../files/file-errors.ts";
import { partsOf, writeAtomically } from "../../files/write-atomically.ts";
import { inTurn } from "../../in-turn.ts";
import type { Run } from "../../preview/run.ts";
import { MARKS, typesMark } from "../../samples/parquet-marks.ts";
import { findPulledFile, pulledPathOf } from "../../samples/pulled-files.ts";
import { typeCells } from "../../samples/type-cells.ts";
import type { TableRows } from "../remote-engine.ts";
import type { PullTarget } from "./plan-pull.ts";

/** Makes rows an input's pulled sample: all of them, exactly, or else none. Gives what the user should know of it. */
export async function storePulled(
  run: Run,
  { input, itemId }: PullTarget,
  table: TableRows,
  isPartial: boolean,
): Promise<string[]> {
  const dialect = dialectOfItem(itemId);
  const columns = table.columns.map(({ name, type }) => ({
    name,
    type: parseTypeName(type, dialect) ?? TEXT,
    isGuessed: false,
  }));
  const marks = { [MARKS.types]: typesMark(columns, dialect), ...(isPartial && { [MARKS.partial]: "true" }) };
  const folder = await scratchPath(run.places.cacheFolder);
  try {
    await explainingFailure(`write to the cache in ${run.places.cacheFolder}`, async () => {
      await mkdir(folder);
      const typed = await typeCells(run, { columns, rows: table.rows, dialect }, join(folder, "cells"));
      if (typed.kind === "misfit") {
        throw new Refusal("inexact-rows", `It cannot be kept exactly. ${typed.message} Filter that row out.`);
      }
      await copyToParquet(run, typed.sql, join(folder, "rows"), marks);
    });
    await inTurn(`pulled:${run.home}`, async () => {
      const path = (await findPulledFile(run.home, input)) ?? `${pulledPathOf(input)}.parquet`;
      await writeAtomically(join(run.home, path), partsOf(join(folder, "rows"), run.signal));
    });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
  return table.columns
    .filter(({ type }) => !parseTypeName(type, dialect))
    .map(({ name, type }) => `${name} is kept as text, as the offline preview has no type ${type}.`);
}
