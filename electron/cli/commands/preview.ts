import { realpath } from "node:fs/promises";
import { resolve } from "node:path";
import type { Project, ProjectDocument } from "../../../shared/project/model.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { positionAt, type Span } from "../../../shared/text.ts";
import { explainingFailure, unlessMissing } from "../../backend/files/file-errors.ts";
import { toProjectPath } from "../../backend/files/project-path.ts";
import { loadProject } from "../../backend/project/load-project.ts";
import { requireProject } from "../locate-project.ts";
import { EXIT, type CommonOptions, type Outcome } from "../outcome.ts";
import { previewLines, type Previewed } from "../output/preview-lines.ts";
import { withPreviewer } from "../with-previewer.ts";

/** The options of `selvedge preview`. */
export interface PreviewCommandOptions extends CommonOptions {
  readonly engine: string;
  readonly limit: number;
}

/** Runs the named documents, and the Assumptions and Tests in the named folders, on the project's samples. */
export async function preview(paths: readonly string[], options: PreviewCommandOptions): Promise<Outcome> {
  if (options.engine !== "duckdb") {
    throw new Refusal("engine-unavailable", `This version cannot preview on ${options.engine}. Use --engine duckdb.`);
  }
  const root = await requireProject(options.project);
  const previewed: Previewed[] = [];
  await withPreviewer(root, async (previewer) => {
    previewer.warmUp();
    const project = await loadProject(root);
    for (const document of await selectDocuments(root, project, paths)) {
      const subject = { kind: "document", path: document.path, text: document.text } as const;
      const result = await previewer.preview(project, subject, { limit: options.limit });
      if (!result) throw new Refusal("cancelled", `The preview of ${document.path} was cancelled. Run it again.`);
      previewed.push({ document, result });
    }
  });
  return {
    exitCode: exitCodeOf(previewed),
    json: { results: previewed.map(toJson) },
    lines: () => previewLines(previewed),
  };
}

async function selectDocuments(root: string, project: Project, paths: readonly string[]): Promise<ProjectDocument[]> {
  const selected = new Set<ProjectDocument>();
  for (const given of paths) {
    for (const document of documentsAt(project, await findInProject(root, given))) selected.add(document);
  }
  if (selected.size > 0) return [...selected];
  const advice = "Name the file of one, or a folder that holds some.";
  throw new Refusal("nothing-to-preview", `There is no Assumption or Test in ${paths.join(", ")}. ${advice}`);
}

async function findInProject(root: string, given: string): Promise<string> {
  let exists = false;
  for (const place of [resolve(given), resolve(root, given)]) {
    const real = await explainingFailure(`find ${given}`, () => unlessMissing(realpath(place)));
    if (real === null) continue;
    exists = true;
    const path = toProjectPath(root, place) ?? toProjectPath(root, real);
    if (path !== null) return path;
  }
  throw exists
    ? new Refusal("outside-project", `${given} is outside the project ${root}. Name its project with --project DIR.`)
    : new Refusal("not-found", `There is no ${given} in the working directory or in ${root}. Check the path.`);
}

function documentsAt(project: Project, path: string): readonly ProjectDocument[] {
  const named = project.documentAt(path);
  if (named) return [named];
  const isBelow = (other: string): boolean => path === "" || `${other}/`.startsWith(`${path}/`);

  // Passing over a misplaced or misnamed file would report success for a check that never ran.
  const stray = project.problems.find(
    (problem) =>
      problem.severity === "error" &&
      isBelow(problem.path) &&
      !project.documentAt(problem.path) &&
      (problem.path === path || /\/(assumptions|tests)\/.*\.(sql|py|dax)$/i.test(problem.path)),
  );
  if (stray) throw new Refusal(stray.code, `Cannot preview ${stray.path}. ${stray.message}`);
  return project.documents.filter(({ kind, path: own }) => (kind === "Assumption" || kind === "Test") && isBelow(own));
}

function exitCodeOf(previewed: readonly Previewed[]): number {
  const verdicts = previewed.map(({ result }) => result.verdict);
  if (verdicts.some((verdict) => verdict !== "passed" && verdict !== "failed")) return EXIT.notJudged;
  return verdicts.includes("failed") ? EXIT.failed : EXIT.ok;
}

function toJson({ document, result }: Previewed): object {
  const { comparison } = result;
  const placeOf = (span: Span | null) => (span ? positionAt(document.text, span.from) : { line: null, column: null });
  return {
    id: document.id,
    path: document.path,
    verdict: result.verdict,
    rowCount: result.rowCount,
    ...(comparison && { missingCount: comparison.missing.rowCount, unexpectedCount: comparison.unexpected.rowCount }),
    columns: result.columns.map(({ name, type }) => ({ name, type })),
    rows: result.rows,
    message: result.message,
    ...placeOf(result.span),
    warnings: result.warnings.map(({ code, message, span }) => ({ code, message, ...placeOf(span) })),
    sources: result.sources,
    asOf: result.asOf,
  };
}
