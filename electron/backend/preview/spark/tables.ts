import { rm } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import type { LocalStep } from "../../../../shared/api/python.ts";
import { Halt, InputHalt, noSample, orHalt, outOfDate } from "../../../../shared/preview/halt.ts";
import { folderSlotOf, sampleSlotOf, type Input } from "../../../../shared/preview/inputs.ts";
import { requireTableColumns } from "../../../../shared/preview/load-query.ts";
import type { MissingSample } from "../../../../shared/preview/result.ts";
import { schemaColumns, type Table } from "../../../../shared/preview/table.ts";
import type { Problem, ProjectDocument } from "../../../../shared/project/model.ts";
import { positionAt } from "../../../../shared/text.ts";
import { scratchPath } from "../../engines/scratch.ts";
import { digestOfContent, keep, type KeptResult } from "../kept-results.ts";
import type { Run } from "../run.ts";
import type { Shapes } from "../shapes.ts";
import { copyRows, type Sources } from "./inputs.ts";
import { selectResult, storedColumns, withSparkResult, type SparkResult } from "./job.ts";
import { documentTask } from "./task.ts";
import { codeDigest, createVersions } from "../versions.ts";

/** The Tables, Views and Folders that come from Spark. Call one function at a time. */
export interface SparkTables extends Sources {
  /** The kept result where that still holds. Otherwise SQL is run, and Python is if the run allows it. */
  resultOf(document: ProjectDocument, problems: readonly Problem[]): Promise<KeptResult>;
  /** Whether a body is being run on Spark now, so that what is asked for is on its behalf. */
  isRunning(): boolean;
}

/** The ids in `rerun` are run even if their results still hold. */
export function createSparkTables(
  run: Run,
  shapes: Shapes,
  tableOf: (input: Input) => Promise<Table>,
  rerun: readonly string[],
): SparkTables {
  const due = new Set(rerun);
  const versions = createVersions(run, shapes, due);
  const known = new Map<string, KeptResult | Halt>();
  const running = new Set<string>();

  async function resultOf(document: ProjectDocument, problems: readonly Problem[]): Promise<KeptResult> {
    if (running.has(document.id)) throw new Halt("blocked", `${document.name} reads itself, in a cycle. Break it.`);
    const result = known.get(document.id) ?? (await orHalt(keptOrRun(document, problems)));
    known.set(document.id, result);
    if (result instanceof Halt) throw result;
    return result;
  }

  async function keptOrRun(document: ProjectDocument, problems: readonly Problem[]): Promise<KeptResult> {
    const isPython = document.language === "python";
    const standing = await versions.standingOf(document);
    const movesWithClock = "kept" in standing && !isPython && standing.kept.readsClock && run.settings.asOf === null;
    if ("kept" in standing && !movesWithClock) {
      if (isPython) run.localSteps.push(stepOf(document, "kept", standing.kept, []));
      return standing.kept;
    }
    if (isPython && !run.runsTables) {
      const slot = slotOf(document);
      throw "change" in standing && standing.change ? outOfDate(slot, standing.change) : noSample(slot);
    }
    const printed: string[] = [];
    running.add(document.id);
    const result = await orHalt(runOnSpark(document, problems, printed)).finally(() => running.delete(document.id));
    run.printed.push(...printed);
    if (isPython) run.localSteps.push(stepOf(document, "ran", result, printed));
    if (result instanceof Halt) throw result;
    due.delete(document.id);
    versions.forget();
    return result;
  }

  async function runOnSpark(document: ProjectDocument, problems: readonly Problem[], printed: string[]) {
    const task = documentTask(document, problems);
    // Taken first, so that an edit made during the run leaves its result out of date.
    const library = document.language === "python" ? await digestsOf(run, [`${document.itemId}/lib`]) : {};
    return withSparkResult(run, { tableOf, folderOf }, { task, printed }, async (result) => {
      const { tables, folders } = result.given;
      const inputs: Record<string, string | null> = {};
      for (const id of [...tables.keys(), ...folders.keys()]) inputs[id] = await versions.versionOf(id);
      const root = await run.codeRoot();
      const modules = (result.modules ?? []).map((file) => relative(root, file).replaceAll(sep, "/"));
      const helpers = await digestsOf(
        run,
        modules.filter((path) => path !== document.path),
      );
      const read = [
        ...[...tables.values()].map(({ table }) => table),
        ...[...folders.values()].map(({ kept }) => kept),
      ];
      return store(run, document, result, {
        code: codeDigest(run, document),
        helpers: { ...helpers, ...library },
        inputs,
        generated: read.some(({ generated }) => generated),
        partial: read.some(({ partial }) => partial),
        files: [...new Set(read.flatMap(({ files }) => files))],
        warnings: result.warnings.map((warning) => ({ ...warning, span: null })),
        readsClock: result.usesRunClock,
        readsRealClock: result.readsClock ?? false,
      });
    });
  }

  async function folderOf(document: ProjectDocument): Promise<KeptResult> {
    if (run.loaded) return run.loaded.folderOf(document);
    const result = await orHalt(resultOf(document, run.project.problems));
    if (!(result instanceof Halt)) return result;
    if (result instanceof InputHalt) throw result;
    const place = result.span ? `, line ${positionAt(document.text, result.span.from).line}` : "";
    const verdict = result.verdict === "unsupported" ? "unsupported" : "blocked";
    throw new Halt(verdict, `${document.path}${place}: ${result.message}`, null, [folderSlotOf(document)]);
  }

  return { tableOf, folderOf, resultOf, isRunning: () => running.size > 0 };
}

async function store(
  run: Run,
  document: ProjectDocument,
  result: SparkResult,
  basis: Omit<KeptResult, "file" | "columns" | "count">,
): Promise<KeptResult> {
  const { resultsFolder } = run;
  if (document.kind === "Folder") {
    return keep(resultsFolder, document.id, {
      ...basis,
      file: result.output,
      columns: [],
      count: result.fileCount ?? 0,
    });
  }
  const columns = schemaColumns(document.declaration, "spark", document.path) ?? storedColumns(result);
  requireTableColumns(columns);
  const file = await scratchPath(resultsFolder);
  try {
    const count = await copyRows(run, selectResult(result, columns), file);
    return await keep(resultsFolder, document.id, { ...basis, file, columns, count });
  } finally {
    await rm(file, { force: true });
  }
}

async function digestsOf(run: Run, paths: readonly string[]): Promise<Record<string, string>> {
  const root = await run.codeRoot();
  const digests = paths.map(async (path) => [path, await digestOfContent(join(root, path))] as const);
  return Object.fromEntries(await Promise.all(digests));
}

function slotOf(document: ProjectDocument): MissingSample {
  const { id, itemId, name } = document;
  if (document.kind === "Folder") return folderSlotOf(document);
  return sampleSlotOf({ id, itemId, name, kind: "Table", document });
}

function stepOf(
  { id, name, path, text }: ProjectDocument,
  outcome: "ran" | "kept",
  result: KeptResult | Halt,
  printed: readonly string[],
): LocalStep {
  const step = { id, name, path, output: printed.join("") };
  if (!(result instanceof Halt)) return { ...step, outcome, count: result.count, message: null, line: null };
  const line = result.span && positionAt(text, result.span.from).line;
  return { ...step, outcome: "failed", count: null, message: result.message, line };
}
