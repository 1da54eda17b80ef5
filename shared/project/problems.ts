import type { Finding } from "../document/finding.ts";
import { BYTE_ORDER_MARK } from "../text.ts";
import type { Problem } from "./model.ts";

/** Puts a file's findings in order and gives each its line and column, in one pass over the text. */
export function locate(
  findings: readonly Finding[],
  file: { path: string; text?: string | null; misreadText?: string },
): Problem[] {
  const text = file.text ?? file.misreadText ?? "";
  let line = 1;
  let lineStart = text.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
  let lineEnd = text.indexOf("\n");
  return findings
    .toSorted((a, b) => a.span.from - b.span.from)
    .map((finding) => {
      while (lineEnd !== -1 && lineEnd < finding.span.from) {
        line++;
        lineStart = lineEnd + 1;
        lineEnd = text.indexOf("\n", lineStart);
      }
      return { ...finding, path: file.path, line, column: Math.max(finding.span.from - lineStart, 0) + 1 };
    });
}

/** The new problems, each as the very object that it was before if it has not changed. */
export function keepUnchanged(before: readonly Problem[] | undefined, after: readonly Problem[]): readonly Problem[] {
  if (!before?.length || after.length === 0) return after;
  const known = new Map(before.map((problem) => [JSON.stringify(problem), problem]));
  return after.map((problem) => known.get(JSON.stringify(problem)) ?? problem);
}
