import { positionAt, type Span } from "../../../shared/text.ts";
import type { Previewed } from "./preview-lines.ts";

/** One of the `results` of `preview` and `test`. */
export function previewJson({ document, result }: Previewed): object {
  const { comparison, expectation } = result;
  const placeOf = (span: Span | null) => (span ? positionAt(document.text, span.from) : { line: null, column: null });
  return {
    id: document.id,
    path: document.path,
    verdict: result.verdict,
    rowCount: result.rowCount,
    ...(comparison && { missingCount: comparison.missing.rowCount, unexpectedCount: comparison.unexpected.rowCount }),
    ...(expectation && {
      expectation: { expect: expectation.spelling, actual: expectation.actual, summary: expectation.summary },
    }),
    columns: result.columns.map(({ name, type }) => ({ name, type })),
    rows: result.rows,
    message: result.message,
    ...placeOf(result.span),
    warnings: result.warnings.map(({ code, message, span }) => ({ code, message, ...placeOf(span) })),
    sources: result.sources,
    asOf: result.asOf,
    engine: result.engine ?? "duckdb",
    output: result.output ?? "",
    needs: result.needs ?? null,
    missing: result.missing,
    ...(result.writes && { writes: result.writes }),
  };
}
