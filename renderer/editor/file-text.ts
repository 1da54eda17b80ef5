import { applyEdits, BYTE_ORDER_MARK, type TextEdit } from "../../shared/text.ts";

// The editor holds text with plain line feeds and no byte order mark. The file's own bytes are never rebuilt from it:
// each edit is carried over to the file's text, so lines that were not touched keep their ends, mixed or not.

export function toEditorText(file: string): string {
  return file.slice(markLength(file)).replaceAll(/\r\n?/g, "\n");
}

export function toEditorOffset(file: string, offset: number): number {
  return toEditorText(file.slice(0, offset)).length;
}

function toFileOffset(file: string, editorOffset: number): number {
  let offset = editorOffset + markLength(file);
  for (let pair = file.indexOf("\r\n"); pair !== -1 && pair < offset; pair = file.indexOf("\r\n", pair + 2)) offset++;
  return offset;
}

/** Applies edits made in the editor to the file's text. New lines end as the file's first line does. */
export function applyEditorEdits(file: string, edits: readonly TextEdit[]): string {
  const lineEnd = /\r?\n/.exec(file)?.[0] ?? "\n";
  return applyEdits(
    file,
    edits.map(({ from, to, insert }) => ({
      from: toFileOffset(file, from),
      to: toFileOffset(file, to),
      insert: insert.replaceAll("\n", lineEnd),
    })),
  );
}

/** The one edit that turns `before` into `after` and leaves their common ends alone, with any cursor in them. */
export function smallestEdit(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let kept = 0;
  while (kept < shorter - from && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}

function markLength(file: string): number {
  return file.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
}
