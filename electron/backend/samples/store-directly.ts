import { setImmediate } from "node:timers/promises";
import type { DuckDBConnection } from "@duckdb/node-api";
import { interruptibly } from "../engines/duckdb/interrupt.ts";
import { openBufferedFile } from "./buffered-file.ts";
import type { Conversion, ConvertedSample } from "./conversion.ts";
import { directSource, directTable, ignoresDateOrder, notesOnForms } from "./direct-table.ts";
import type { Meter } from "./pace.ts";
import { storeTyped } from "./store-typed.ts";
import { surveyCsv, type Survey } from "./survey-csv.ts";
import { openTextReader } from "./text-reader.ts";

/** How long the survey keeps the thread, which DuckDB's answers and the backend's messages need too. */
const TURN_MILLISECONDS = 10;

/** After this many rows, the columns' types seldom change. */
const ROWS_BEFORE_START = 20_000;

/** DuckDB's conversion of a file, on the strength of a survey. */
interface Attempt {
  readonly source: string;
  /** Null where it failed. */
  readonly stored: Promise<ConvertedSample | null>;
  abandon(): Promise<unknown>;
}

/**
 * The fast way for delimited text: DuckDB reads the file where it lies, or else a regular copy at `staging`. It starts
 * while the survey runs, and again if the survey ends by proving something else.
 * Null where a value is amiss, since only the careful way can say in which line.
 */
export async function storeDirectly(
  connection: DuckDBConnection,
  conversion: Conversion,
  staging: string,
  meter: Meter,
): Promise<ConvertedSample | null> {
  let attempt: Attempt | undefined;
  const startEarly = (survey: Survey): void => {
    if (survey.rowCount >= ROWS_BEFORE_START) attempt ??= start(connection, conversion.file, survey, conversion);
  };
  try {
    const inPlace = await runSurvey(conversion, meter.step(0.1), { onTurn: startEarly });
    if (!inPlace) await attempt?.abandon();
    const survey = inPlace ?? (await surveyCopying(conversion, meter.step(0.4), staging));
    if (!survey) return null;

    const file = inPlace ? conversion.file : staging;
    if (attempt?.source !== directSource(file, survey, conversion)) {
      await attempt?.abandon();
      attempt = start(connection, file, survey, conversion);
    }
    const stored = await attempt.stored;
    if (stored?.rowCount !== survey.rowCount) return null;
    const notes = [...survey.table.notes, ...stored.notes, ...notesOnForms(survey, conversion)];
    return { ...stored, notes, ignoresDateOrder: ignoresDateOrder(survey, conversion) };
  } finally {
    await attempt?.abandon();
  }
}

function start(connection: DuckDBConnection, file: string, survey: Survey, conversion: Conversion): Attempt {
  const controller = new AbortController();
  const stored = interruptibly(connection, controller.signal, async () =>
    storeTyped(connection, await directTable(connection, file, survey, conversion), conversion),
  ).catch(() => null);
  return {
    source: directSource(file, survey, conversion),
    stored,
    abandon() {
      controller.abort();
      return stored;
    },
  };
}

async function runSurvey(
  conversion: Conversion,
  advance: (fraction: number) => void,
  { write, onTurn }: { write?: (text: string) => void; onTurn?: (soFar: Survey) => void },
): Promise<Survey | null> {
  const reader = openTextReader(conversion.file, conversion.label, { answers: conversion.answers, advance });
  try {
    const steps = surveyCsv(reader, conversion, write);
    for (let turnEnd = 0; ;) {
      const step = steps.next();
      if (step.done) return step.value;
      if (performance.now() < turnEnd) continue;
      onTurn?.(step.value());
      await setImmediate();
      turnEnd = performance.now() + TURN_MILLISECONDS;
    }
  } finally {
    reader.close();
  }
}

async function surveyCopying(
  conversion: Conversion,
  advance: (fraction: number) => void,
  staging: string,
): Promise<Survey | null> {
  const copy = openBufferedFile(staging);
  try {
    return await runSurvey(conversion, advance, { write: copy.write });
  } finally {
    copy.close();
  }
}
