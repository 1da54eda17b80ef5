import type { ReportedProblem } from "./check-report.ts";
import { excerpt } from "./excerpt.ts";
import { printable, styled } from "./terminal-text.ts";

/** A problem in a compiler's shape, which editors and CI turn into links. */
export function problemLines(problem: ReportedProblem): string[] {
  const { severity, code, path, line, column, span, message, fixes, text } = problem;
  const style = severity === "error" ? "red" : "yellow";
  const place = styled("bold", `${printable(path)}:${line}:${column}:`);
  // An empty span at the start stands for the file as a whole, and its first line would only mislead.
  const hasExcerpt = text !== undefined && span.to > 0;
  return [
    `${place} ${styled(style, `${severity}:`)} ${printable(message)} ${styled("dim", `[${code}]`)}`,
    ...(hasExcerpt ? excerpt(text, span, line, style) : []),
    ...fixes.map(({ title }) => `  ${styled("green", "fix:")} ${printable(title)}`),
    "",
  ];
}
