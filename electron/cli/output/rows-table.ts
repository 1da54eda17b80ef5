import stringWidth from "string-width";
import type { Cell, Column } from "../../../shared/preview/result.ts";
import { printable, styled } from "./terminal-text.ts";

const LONGEST_CELL = 60;
const PLAIN = /^[ -~]*$/;
const GRAPHEMES = new Intl.Segmenter();

interface Shown {
  readonly text: string;
  readonly width: number;
}

/** Aligned lines: names, types, a rule, then the rows. Numbers stand to the right. */
export function rowsTable(
  columns: readonly Column[],
  rows: readonly (readonly Cell[])[],
  { longestCell = LONGEST_CELL } = {},
): string[] {
  const names = columns.map(({ name }) => fit(name, longestCell));
  const types = columns.map(({ type }) => fit(type, longestCell));
  const body = rows.map((row) => row.map((cell) => showCell(cell, longestCell)));
  const widths = columns.map((_, index) =>
    [names, types, ...body].reduce((widest, row) => Math.max(widest, row[index]?.width ?? 0), 1),
  );
  const line = (cells: readonly Shown[]): string =>
    cells
      .map(({ text, width }, index) => {
        const padding = " ".repeat((widths[index] ?? width) - width);
        return columns[index]?.family === "number" ? padding + text : text + padding;
      })
      .join("  ")
      .trimEnd();
  const rule = widths.map((width) => "─".repeat(width)).join("  ");
  const typeLines = columns.some(({ type }) => type !== "") ? [styled("dim", line(types))] : [];
  return [styled("bold", line(names)), ...typeLines, styled("dim", rule), ...body.map(line)];
}

/** Quotes the text that would otherwise pass for NULL, for nothing, or for its trimmed self. */
function showCell(cell: Cell, longest: number): Shown {
  if (cell === null) return { text: styled("dim", "NULL"), width: 4 };
  return fit(cell === "" || cell === "NULL" || cell !== cell.trim() ? `"${cell}"` : cell, longest);
}

function fit(raw: string, longest: number): Shown {
  if (raw.length <= longest && PLAIN.test(raw)) return { text: raw, width: raw.length };
  let text = "";
  let width = 0;
  for (const { segment } of GRAPHEMES.segment(printable(raw))) {
    if (width >= longest) return { text: `${text}…`, width: width + 1 };
    text += segment;
    width += stringWidth(segment);
  }
  return { text, width };
}
