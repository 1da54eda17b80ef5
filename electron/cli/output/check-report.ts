import type { Fix } from "../../../shared/document/fix.ts";
import type { Problem, Project, ProjectEntry } from "../../../shared/project/model.ts";
import { BYTE_ORDER_MARK, type Position, type Span } from "../../../shared/text.ts";

/** A span as lines and columns. The end is exclusive, and columns count UTF-16 code units. */
export interface Range extends Position {
  readonly endLine: number;
  readonly endColumn: number;
}

/** A fix for readers who have lines and columns, and not the text that was checked. */
export type ReportedFix =
  | Exclude<Fix, { kind: "edit" }>
  | { readonly title: string; readonly kind: "edit"; readonly edits: readonly (Range & { readonly insert: string })[] };

/** A problem with all that the output formats need. */
export interface ReportedProblem extends Omit<Problem, "fixes">, Range {
  readonly fixes: readonly ReportedFix[];
  /** Its file's text, where that was read. */
  readonly text: string | undefined;
}

/** Joins a project's problems to the entries that it was made from. */
export function reportProblems(
  { problems }: Pick<Project, "problems">,
  entries: readonly ProjectEntry[],
): ReportedProblem[] {
  const paths = new Set(problems.map(({ path }) => path));
  const sources = new Map(entries.filter(({ path }) => paths.has(path)).map((entry) => [entry.path, sourceOf(entry)]));
  return problems.map((problem) => {
    const { text, rangeOf } = sources.get(problem.path) ?? sourceOf(null);
    const fixes = (problem.fixes ?? []).map((fix): ReportedFix => {
      if (fix.kind !== "edit") return fix;
      return { ...fix, edits: fix.edits.map((edit) => ({ ...rangeOf(edit), insert: edit.insert })) };
    });
    return { ...problem, ...rangeOf(problem.span), fixes, text };
  });
}

/** One of the `problems` of `check` and `build`. */
export function problemJson(problem: ReportedProblem): object {
  const { severity, code, path, line, column, message, endLine, endColumn, fixes } = problem;
  return { severity, code, path, line, column, message, endLine, endColumn, fixes };
}

function sourceOf(entry: ProjectEntry | null) {
  const misread = entry?.kind === "unreadable" ? entry.misread : undefined;
  const text = entry?.kind === "text" ? entry.text : misread?.text;
  const locate = locatorOf(text ?? "");
  function rangeOf({ from, to }: Span): Range {
    const end = locate(to);
    return { ...locate(from), endLine: end.line, endColumn: end.column };
  }
  return { text, rangeOf };
}

/** As `positionAt`, but by a binary search, since one file may have thousands of problems. */
function locatorOf(text: string): (offset: number) => Position {
  const starts = [text.startsWith(BYTE_ORDER_MARK) ? 1 : 0];
  for (let end = text.indexOf("\n"); end !== -1; end = text.indexOf("\n", end + 1)) starts.push(end + 1);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return { line: low + 1, column: Math.max(offset - (starts[low] ?? 0), 0) + 1 };
  };
}
