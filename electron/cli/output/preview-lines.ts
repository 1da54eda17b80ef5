import type { DataSource, PreviewResult, Verdict } from "../../../shared/preview/result.ts";
import type { ProjectDocument } from "../../../shared/project/model.ts";
import { positionAt, type Span } from "../../../shared/text.ts";
import { rowsTable } from "./rows-table.ts";
import { counted, formatNumber, printable, printableLines, styled, type Style } from "./terminal-text.ts";

/** A document and what its preview gave. */
export interface Previewed {
  readonly document: ProjectDocument;
  readonly result: PreviewResult;
}

const MARKS: Readonly<Record<Verdict, readonly [mark: string, style: Style]>> = {
  passed: ["✓", "green"],
  failed: ["✗", "red"],
  error: ["!", "red"],
  blocked: ["◌", "yellow"],
  unsupported: ["?", "yellow"],
};

const ORIGINS: Readonly<Record<DataSource["origin"], string>> = {
  sample: "sample",
  derived: "derived from samples",
  shortcut: "through a shortcut",
};

/** A verdict for each document with its details below it, and a tally where there are several. */
export function previewLines(previewed: readonly Previewed[]): string[] {
  const lines = previewed.flatMap((one) => {
    const details = detailLines(one).map((line) => `  ${line}`);
    return [headline(one), ...details, ...(details.length > 0 ? [""] : [])];
  });
  if (lines.at(-1) === "") lines.pop();
  return previewed.length > 1 ? [...lines, "", tally(previewed)] : lines;
}

function headline({ document, result }: Previewed): string {
  const [mark, style] = MARKS[result.verdict];
  const rows = result.rowCount ? `, ${counted(result.rowCount, "row")}` : "";
  return `${styled(style, mark)} ${printable(document.id)}: ${styled(style, result.verdict)}${rows}`;
}

function detailLines({ document, result }: Previewed): string[] {
  const { rows, rowCount, sources, asOf } = result;
  const placeOf = (span: Span | null): string => {
    if (!span) return "";
    const { line, column } = positionAt(document.text, span.from);
    return `${document.path}:${line}:${column}: `;
  };
  const notes = [
    ...(rowCount !== null && rows.length < rowCount
      ? [`showing ${formatNumber(rows.length)} of ${counted(rowCount, "row")}; --limit shows more`]
      : []),
    ...(rowCount ? sources.map(sourceLine) : []),
    ...(asOf === null ? [] : [`as of ${asOf}`]),
  ];
  return [
    ...(result.message === null ? [] : printableLines(placeOf(result.span) + result.message)),
    ...(rows.length > 0 ? rowsTable(result.columns, rows) : []),
    ...notes.map((note) => styled("dim", printable(note))),
    ...result.warnings.map(
      ({ code, message, span }) =>
        `${printable(placeOf(span))}${styled("yellow", "warning")}: ${printable(message)} ${styled("dim", `[${code}]`)}`,
    ),
  ];
}

function sourceLine({ name, origin, rowCount }: DataSource): string {
  return `read ${name}: ${counted(rowCount, "row")}, ${ORIGINS[origin]}`;
}

function tally(previewed: readonly Previewed[]): string {
  return Object.keys(MARKS)
    .map((verdict) => ({ verdict, count: previewed.filter(({ result }) => result.verdict === verdict).length }))
    .filter(({ count }) => count > 0)
    .map(({ verdict, count }) => `${formatNumber(count)} ${verdict}`)
    .join(", ");
}
