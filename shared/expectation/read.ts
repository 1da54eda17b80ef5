import type { Language } from "../document/kinds.ts";
import type { SqlLanguage } from "../document/scan/statements.ts";
import { Refusal } from "../refusal.ts";
import { applyEdits, type Span } from "../text.ts";
import { formatExpectation, NO_RECORDS, type Compilable, type Expectation } from "./expectation.ts";
import { withInsertions, type Insertion } from "./insertions.ts";
import { EDITOR_MARK, editorLineEdit, findMarker, SAVED_MARK, tryParse, type MarkerLine } from "./marker.ts";
import { possibleOperands } from "./v1/comparison.ts";
import { generate, strip, type Scheme } from "./v1/generate.ts";
import { verdictQuery, type Bound } from "./v1/verdict-query.ts";

/** A saved file that holds an expectation just as it was generated. */
export interface Compiled {
  readonly kind: "compiled";
  readonly expectation: Compilable;
  readonly bound: Bound;
  /** The whole file as its author wrote it, with no marker. */
  readonly authored: string;
  /** What turns `authored` into the file. `spanAfter` and `spanBefore` map offsets by them. */
  readonly insertions: readonly Insertion[];
  /** The marker's line in the file. */
  readonly marker: Span;
}

/** What a saved file is. A hand-edited one is plain SQL that still has a marker. */
export type Reading = { readonly kind: "plain" } | Compiled | { readonly kind: "hand-edited"; readonly marker: Span };

const VERSION = "v1 ";

/** Whether a language takes any expectation but `none`. */
export function takesExpectations(language: Language): language is SqlLanguage {
  return language === "spark" || language === "tsql";
}

/** Reads a saved file's whole text. */
export function readExpectation(text: string, language: Language): Reading {
  const line = findMarker(text, SAVED_MARK);
  if (!line || !takesExpectations(language)) return { kind: "plain" };
  const marker = { from: line.from, to: line.to - line.lineEnd.length };
  const expectation = tryParse(line.rest.slice(VERSION.length));
  if (!expectation || expectation.kind === "none") return { kind: "hand-edited", marker };
  const unmarked = text.slice(0, line.from) + text.slice(line.to);
  for (const bound of bindingsOf(expectation)) {
    const authored = strip(unmarked, schemeOf(bound, language, line.lineEnd));
    const insertions = authored === null ? null : tryInsertions(authored, bound, language, line);
    if (authored !== null && insertions && withInsertions(authored, insertions) === text) {
      return { kind: "compiled", expectation, bound, authored, insertions, marker };
    }
  }
  return { kind: "hand-edited", marker };
}

/** All that a saved file has beyond the author's text, the marker first. */
export function insertionsFor(
  authored: string,
  bound: Bound,
  language: SqlLanguage,
  { from, lineEnd }: Pick<MarkerLine, "from" | "lineEnd">,
): Insertion[] {
  const marker = { at: from, text: SAVED_MARK + VERSION + formatExpectation(bound) + lineEnd };
  return [marker, ...generate(authored, schemeOf(bound, language, lineEnd))];
}

/** A saved file in the editor form: its header, one line for the expectation, and the author's query. */
export function toEditorText(saved: string, language: Language): string {
  const reading = readExpectation(saved, language);
  if (reading.kind !== "compiled") return saved;
  const [marker] = reading.insertions;
  const lines = marker ? [{ ...marker, text: EDITOR_MARK + marker.text.slice((SAVED_MARK + VERSION).length) }] : [];
  return withInsertions(reading.authored, lines);
}

/** The editor form's line, with its line end. `expectation` is null where the line spells none. */
export function readEditorLine(
  text: string,
  language: Language,
): (MarkerLine & { expectation: Expectation | null }) | null {
  const line = takesExpectations(language) ? findMarker(text, EDITOR_MARK) : null;
  return line && { ...line, expectation: tryParse(line.rest) };
}

/** The expectation of a text in either form. */
export function expectationOf(text: string, language: Language): Expectation {
  const reading = readExpectation(text, language);
  return reading.kind === "compiled"
    ? reading.expectation
    : (readEditorLine(text, language)?.expectation ?? NO_RECORDS);
}

/** Sets, replaces or for `none` removes the editor form's line. */
export function withExpectation(editorText: string, expectation: Expectation): string {
  return applyEdits(editorText, [editorLineEdit(editorText, expectation)]);
}

function schemeOf(bound: Bound, language: SqlLanguage, lineEnd: string): Scheme {
  return { language, lineEnd, wrapper: verdictQuery(bound, language), bound };
}

function bindingsOf(expectation: Compilable): Bound[] {
  if (expectation.kind !== "value") return [expectation];
  return Array.from(possibleOperands(expectation), (operand) => ({ ...expectation, operand }));
}

function tryInsertions(...given: Parameters<typeof insertionsFor>): Insertion[] | null {
  try {
    return insertionsFor(...given);
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}
