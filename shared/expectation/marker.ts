import { findComment } from "../document/header/block.ts";
import { BYTE_ORDER_MARK, type Span, type TextEdit } from "../text.ts";
import { formatExpectation, parseExpectation, type Expectation } from "./expectation.ts";

/** Opens the body of a saved file. Its version follows. */
export const SAVED_MARK = "-- selvedge:expect ";

/** Opens the body of the editor form. */
export const EDITOR_MARK = "-- selvedge:passes-when ";

/** A body's first line, with its line end. */
export interface MarkerLine extends Span {
  /** What follows the mark. */
  readonly rest: string;
  readonly lineEnd: string;
}

/** Where the SQL starts. Text with no header is all SQL. */
export function bodyStart(text: string): number {
  const header = findComment(text);
  if ("bodyOffset" in header) return header.bodyOffset;
  return text.startsWith(BYTE_ORDER_MARK) ? 1 : 0;
}

/** The body's first line, where it opens with `mark`. */
export function findMarker(text: string, mark: string): MarkerLine | null {
  const from = text.includes(mark) ? bodyStart(text) : -1;
  if (from === -1 || !text.startsWith(mark, from)) return null;
  const [line = "", rest = "", lineEnd = ""] = /^([^\r\n]*)(\r?\n|\r)?/.exec(text.slice(from + mark.length)) ?? [];
  return { from, to: from + mark.length + line.length, rest, lineEnd };
}

/** Null where the spelling is not an expectation's. */
export function tryParse(spelling: string): Expectation | null {
  try {
    return parseExpectation(spelling);
  } catch {
    return null;
  }
}

/** The edit that gives a text this expectation in the editor form. `none` has no line. */
export function editorLineEdit(text: string, expectation: Expectation): TextEdit {
  const start = bodyStart(text);
  const header = findComment(text);
  const lineStart = text.lastIndexOf("\n", start - 1) + 1;
  const place = "bodyOffset" in header && lineStart >= header.span.to ? lineStart : start;
  const old = findMarker(text, EDITOR_MARK);
  const lineEnd = old?.lineEnd || (/\r?\n/.exec(text)?.[0] ?? "\n");
  const insert = expectation.kind === "none" ? "" : EDITOR_MARK + formatExpectation(expectation) + lineEnd;
  return { from: old?.from ?? place, to: old?.to ?? place, insert };
}
