import type { PreviewSubject } from "../../../shared/api/backend.ts";
import { LANGUAGE_NAMES } from "../../../shared/document/kinds.ts";
import { bodyOf, parseBody, spanInFile, type Body } from "../../../shared/preview/body.ts";
import { Halt, orHalt } from "../../../shared/preview/halt.ts";
import { dialectOf, dialectOfItem, inputById, type Input } from "../../../shared/preview/inputs.ts";
import { resultColumn } from "../../../shared/preview/result-column.ts";
import type { DataSource, PreviewResult, Sort, Warning } from "../../../shared/preview/result.ts";
import { SETTINGS_PATH } from "../../../shared/preview/settings.ts";
import { compilerWarnings, dataWarnings, tableWarnings, type Table } from "../../../shared/preview/table.ts";
import type { Inspection, Problem, Project, ProjectDocument } from "../../../shared/project/model.ts";
import type { Column, DialectName } from "../../../shared/sql/types.ts";
import type { Query } from "../engines/engine-api.ts";
import { execute, type Run } from "./run.ts";
import { createTables } from "./tables.ts";

/** Which of a result's rows to fetch. */
export interface Page {
  readonly limit: number;
  readonly sort: Sort | null;
}

export type Outcome = Omit<PreviewResult, "milliseconds">;

const USE_FABRIC = 'Run it on Fabric, with "weaver test".';

/** The result of a preview that has no rows to show. */
export function haltedOutcome({ verdict, message, span, missing }: Halt): Outcome {
  return {
    verdict,
    message,
    span,
    missing,
    rowCount: null,
    columns: [],
    rows: [],
    warnings: [],
    sources: [],
    asOf: null,
  };
}

/** Runs a subject on the project's samples. */
export async function previewSubject(run: Run, subject: PreviewSubject, page: Page): Promise<Outcome> {
  const outcome = await settled(outcomeOf(run, subject, page));
  const unknownSettings = run.settings.unknownKeys.map((key) => ({
    code: "unknown-setting",
    message: `${SETTINGS_PATH} has the key ${key}, which means nothing to this version. Check its spelling.`,
    span: null,
  }));
  return withWarnings(outcome, unknownSettings);
}

async function outcomeOf(run: Run, subject: PreviewSubject, page: Page): Promise<Outcome> {
  switch (subject.kind) {
    case "query": {
      const item = run.project.items.find(({ id }) => id === subject.itemId);
      if (!item) throw new Halt("error", `The project has no item ${subject.itemId}. Choose another.`);
      if (item.type === "SemanticModel") throw noLocalEngine("dax");
      return judge(run, { itemId: item.id, sql: subject.sql, offset: 0, errors: null }, page);
    }
    case "relation": {
      const input = inputById(run.project, subject.relationId);
      if (input) return show(run, input, await createTables(run).tableOf(input), page);
      if (run.project.relationById(subject.relationId)) throw noLocalEngine("dax");
      throw new Halt("error", `The project has no table, view or shortcut ${subject.relationId}. Choose another.`);
    }
    case "document": {
      const { document, problems } = inspect(run.project, subject.path, subject.text);
      const errors = problems.filter(({ severity }) => severity === "error");
      if (!document)
        throw new Halt(
          "error",
          errors[0]?.message ?? `${subject.path} is not a Weaver document. Choose an Assumption, a Table or a View.`,
        );
      const outcome = await settled(previewDocument(run, document, errors, page));
      const remaining = errors.filter(({ message }) => message !== outcome.message);
      return withWarnings(
        outcome,
        remaining.map(({ code, message, span }) => ({ code, message, span })),
      );
    }
  }
}

/** A saved document is taken as it was checked, since its text alone cannot tell an unread file from an empty one. */
function inspect(project: Project, path: string, text: string): Inspection {
  const saved = project.documentAt(path);
  if (saved?.text !== text) return project.inspect(path, text);
  return { document: saved, problems: project.problems.filter((problem) => problem.path === path) };
}

async function previewDocument(
  run: Run,
  document: ProjectDocument,
  errors: readonly Problem[],
  page: Page,
): Promise<Outcome> {
  const { id, itemId, name, kind, language } = document;
  if (kind === "Table" || kind === "View") {
    const input = { id, itemId, name, kind, document };
    return show(run, input, await createTables(run).editedTable(input, errors), page);
  }
  if (kind === "Folder")
    throw new Halt("unsupported", "A Folder holds files and not rows. Preview a Table that reads it.");
  if (language === "python" || language === "dax") throw noLocalEngine(language);
  const body = bodyOf(document, errors);
  if (kind === "Test") {
    throw new Halt("unsupported", `The offline preview does not compare a Test's two results. ${USE_FABRIC}`);
  }
  return judge(run, body, page);
}

function noLocalEngine(language: "python" | "dax"): Halt {
  const engine = language === "python" ? "Spark" : "a semantic model's engine";
  return new Halt(
    "unsupported",
    `${LANGUAGE_NAMES[language]} needs ${engine}, and the offline preview runs only SQL. ${USE_FABRIC}`,
  );
}

/** Runs an Assumption's body, for which each row is a violation. */
async function judge(run: Run, source: Body, page: Page): Promise<Outcome> {
  const body = parseBody(run.project, source);
  const { compiled, tables } = await createTables(run).prepare(body);
  const [, surplus] = compiled.results;
  if (surplus) {
    const message = "An Assumption has exactly one result query. Combine them with UNION ALL, or remove this one.";
    throw new Halt("error", message, spanInFile(surplus.span, body));
  }
  const { sql, columns, span } = compiled.result;
  const dialect = dialectOfItem(body.itemId);
  const query = pagedQuery(compiled.setup, sql, columns, dialect, page);
  const { rows, rowCount } = await execute(run, query, body, spanInFile(span, body));
  const readsClock = compiled.readsClock || [...tables.values()].some((table) => table.readsClock);
  return {
    ...RAN,
    verdict: rowCount === 0 ? "passed" : "failed",
    rowCount,
    rows,
    columns: columns.map((column) => resultColumn(column, dialect)),
    warnings: [...compilerWarnings(body, compiled), ...dataWarnings(body, compiled, tables)],
    sources: body.references.flatMap(({ input, name }) => {
      const table = tables.get(input.id);
      return table ? [sourceOf(input, name, table)] : [];
    }),
    asOf: readsClock ? run.settings.asOf : null,
  };
}

const RAN = { message: null, span: null, missing: [] } as const;

/** Shows a relation's rows, which are not judged. */
async function show(run: Run, input: Input, table: Table, page: Page): Promise<Outcome> {
  const dialect = dialectOf(input);
  const query = pagedQuery([], `select * from ${table.source}`, table.columns, dialect, page);
  const { rows, rowCount } = await execute(run, query, { offset: 0 }, null);
  return {
    ...RAN,
    verdict: "passed",
    rowCount,
    rows,
    columns: table.columns.map((column) => resultColumn(column, dialect)),
    warnings: tableWarnings(table, input.name, () => true),
    sources: [sourceOf(input, input.name, table)],
    asOf: table.readsClock ? run.settings.asOf : null,
  };
}

function pagedQuery(
  setup: readonly string[],
  sql: string,
  columns: readonly Column[],
  dialect: DialectName,
  { limit, sort }: Page,
): Query {
  // An edit can remove the column that the grid is still sorted by.
  const isSorted = sort !== null && columns[sort.column] !== undefined;
  return { setup, sql, limit, sort: isSorted ? sort : null, booleans: dialect === "tsql" ? "bits" : "words" };
}

function sourceOf(input: Input, name: string, { origin, files, rowCount }: Table): DataSource {
  return { relationId: input.id, name, origin, files, rowCount };
}

async function settled(work: Promise<Outcome>): Promise<Outcome> {
  const outcome = await orHalt(work);
  return outcome instanceof Halt ? haltedOutcome(outcome) : outcome;
}

/** Two inputs that share a source would each repeat its warnings. */
function withWarnings(outcome: Outcome, more: readonly Warning[]): Outcome {
  const all = [...outcome.warnings, ...more];
  return {
    ...outcome,
    warnings: all.filter((warning, index) => all.findIndex(({ message }) => message === warning.message) === index),
  };
}
