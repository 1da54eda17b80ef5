import { rm } from "node:fs/promises";
import { Halt, namingEngine } from "../../../../shared/preview/halt.ts";
import { parquetSource } from "../../../../shared/preview/parquet-source.ts";
import type { Warning } from "../../../../shared/preview/result.ts";
import { forSpark, writtenSpan, type SparkStatement } from "../../../../shared/preview/spark-sql.ts";
import { tableWarnings } from "../../../../shared/preview/table.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { quoteName } from "../../../../shared/sql/quote.ts";
import { parseTypeName, storageType, TEXT, type Column } from "../../../../shared/sql/types.ts";
import { lineSpan, type Span } from "../../../../shared/text.ts";
import { scratchPath } from "../../engines/scratch.ts";
import type { Answer, Done, Fault, Job, Program } from "../../engines/spark/protocol.ts";
import { programOf } from "./item-modules.ts";
import { CACHE_UNAVAILABLE, type Run } from "../run.ts";
import { findWanted, gather, ownTable, type Given, type Sources, type Wanted } from "./inputs.ts";
import type { SparkTask } from "./task.ts";

/** What a task gave on Spark. */
export interface SparkResult extends Done {
  /** As in `Job`. */
  readonly output: string;
  readonly given: Given;
  readonly warnings: readonly Warning[];
  /** Whether it, or what it read, is SQL that read the run's clock. */
  readonly usesRunClock: boolean;
}

interface Code {
  readonly program: Program | null;
  readonly statements: readonly SparkStatement[];
  readonly wanted: readonly Wanted[];
  readonly readsClock: boolean;
}

const NOWHERE: Span = { from: 0, to: 0 };

/** Runs a task, and lends its result to `read`, after which the output is removed. What it prints joins `printed`. */
export async function withSparkResult<Result>(
  run: Run,
  sources: Sources,
  { task, printed }: { readonly task: SparkTask; readonly printed: string[] },
  read: (result: SparkResult) => Promise<Result>,
): Promise<Result> {
  const code = await codeOf(run, task);
  const given: Given = { tables: new Map(), folders: new Map() };
  const own = ownTable(task);
  const isOwn = (one: Wanted): boolean =>
    "folder" in one ? one.id === task.document?.id : own.length > 0 && one.input.id === task.document?.id;
  await gather(
    run,
    sources,
    code.wanted.filter((one) => !isOwn(one)),
    given,
  );
  const output = await scratchPath(run.places.cacheFolder);
  try {
    for (;;) {
      const attempt: string[] = [];
      const job: Job = {
        itemId: task.body.itemId,
        contract: task.contract,
        program: code.program,
        statements: code.statements.map(({ sql, isResult }) => ({ sql, isResult })),
        tables: [...own, ...[...given.tables.values()].map(({ entry }) => entry)],
        folders: [...given.folders.values()].map(({ entry }) => entry),
        now: run.now,
        output,
      };
      const answer = await send(run, job, attempt).catch((error: unknown) => {
        printed.push(...attempt);
        throw error;
      });
      if (answer.kind === "gone") throw new Refusal(CACHE_UNAVAILABLE, "The cache changed meanwhile. Try again.");
      // An attempt that only found out what it reads is made again from the start, and prints again.
      if (answer.kind === "needs") {
        const span = spanOf(answer, task, code) ?? NOWHERE;
        const wanted = await findWanted(run, task, answer.area, answer.parts, span);
        const count = given.tables.size + given.folders.size;
        if (wanted && !isOwn(wanted)) await gather(run, sources, [wanted], given);
        if (given.tables.size + given.folders.size > count) continue;
      }
      printed.push(...attempt);
      if (answer.kind === "done") return await read(resultOf(run, task, code, { ...answer, output, given }));
      printed.push(answer.traceback);
      run.revealing.add(answer.message);
      const message = answer.verdict === "unsupported" ? namingEngine(answer.message) : answer.message;
      throw new Halt(answer.verdict, message, spanOf(answer, task, code));
    }
  } finally {
    await rm(output, { recursive: true, force: true });
  }
}

/** A result's columns in the types that hold them. */
export function storedColumns({ columns }: Done): Column[] {
  return columns.map(({ name, storedType }) => ({ name, type: parseTypeName(storedType, "spark") ?? TEXT }));
}

/** DuckDB text for a result's rows, in order. Its columns are named by position, unless `named` gives them. */
export function selectResult(result: SparkResult, named?: readonly Column[]): string {
  const values = (named ?? storedColumns(result)).map(({ name, type }, position) => {
    const alias = named ? quoteName(name, "duckdb") : `c${position}`;
    return `cast(result.c${position} as ${storageType(type)}) as ${alias}`;
  });
  return `select ${values.join(", ")} from ${parquetSource(result.output)} as result`;
}

async function codeOf(run: Run, task: SparkTask): Promise<Code> {
  const { body, document } = task;
  if (document?.language === "python") {
    const { program, imports } = await programOf(run, document);
    const wanted: Wanted[] = [];
    for (const { area, name, span } of imports) {
      const found = await findWanted(run, task, area, name.split("."), span);
      // An import of what the item lacks is a mistake for Python to report, and no want of data.
      if (found && ("folder" in found || found.input.kind !== "External")) wanted.push(found);
    }
    return { program, statements: [], wanted, readsClock: false };
  }
  const { statements, references, readsClock } = forSpark(run.project, body, run.settings.asOf);
  const [first, surplus] = statements.filter(({ isResult }) => isResult);
  if (!first) throw new Halt("error", "There is no query to run. End with a SELECT.", statements.at(-1)?.span);
  if (surplus && task.contract.kind === "Assumption") {
    const message = "An Assumption has exactly one result query. Combine them with UNION ALL, or remove this one.";
    throw new Halt("error", message, surplus.span);
  }
  return { program: null, statements, wanted: references, readsClock };
}

function send(run: Run, job: Job, printed: string[]): Promise<Answer> {
  return run.spark.run(job, {
    signal: run.signal,
    timeLimitSeconds: run.settings.timeLimitSeconds,
    report(progress) {
      if (progress.output) printed.push(progress.output);
      run.report(progress);
    },
  });
}

function resultOf(
  run: Run,
  { body, contract }: SparkTask,
  code: Code,
  result: Omit<SparkResult, "warnings" | "usesRunClock">,
): SparkResult {
  const tables = [...result.given.tables.values()];
  const text = body.sql.toLowerCase();
  const returned = new Set(result.columns.map(({ name }) => name.toLowerCase()));
  const isRead = (column: string): boolean => returned.has(column.toLowerCase()) || text.includes(column.toLowerCase());
  const warnings: Warning[] = [
    ...tables.flatMap(({ input, table, span }) =>
      tableWarnings(table, input.name, isRead).map((warning) => ({ ...warning, span })),
    ),
    ...[...result.given.folders.values()].flatMap(({ kept }) => kept.warnings),
  ];
  if (result.readsClock && run.settings.asOf !== null) {
    const message = `The "as of" time does not apply to Python, so ${contract.name} read the real clock.`;
    warnings.push({ code: "real-clock", message, span: null });
  }
  return { ...result, warnings, usesRunClock: code.readsClock || tables.some(({ table }) => table.readsClock) };
}

function spanOf({ line, statement, place }: Fault, { document }: SparkTask, { statements }: Code): Span | null {
  if (line && document) return lineSpan(document.text, line);
  const failed = statement === undefined ? undefined : statements[statement];
  if (failed) return place ? writtenSpan(failed, place) : failed.span;
  return statements.findLast(({ isResult }) => isResult)?.span ?? null;
}
