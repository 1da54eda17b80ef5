import type { Cell, Column } from "../../shared/preview/result.ts";
import { asPlainText, asTable } from "./clipboard-text.ts";

export function copyRows(rows: readonly (readonly Cell[])[], columns: readonly Column[]): Promise<void> {
  const item = new ClipboardItem({ "text/plain": asPlainText(rows), "text/html": asTable(rows, columns) });
  return navigator.clipboard.write([item]);
}
