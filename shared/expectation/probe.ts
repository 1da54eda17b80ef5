import type { SqlLanguage } from "../document/scan/statements.ts";
import { withInsertions } from "./insertions.ts";
import { generate, resultQuery } from "./v1/generate.ts";
import { probeQuery, type BoundValue } from "./v1/verdict-query.ts";

/** The author's text made to return one row: 1 or 0 by the saved file's own comparison, and the value compared. */
export function probeText(authored: string, bound: BoundValue, language: SqlLanguage): string {
  const scheme = { language, wrapper: probeQuery(bound, language), bound, lineEnd: "\n" };
  return withInsertions(authored, generate(authored, scheme));
}

/** Whether the result query says which row is its first. */
export function isOrdered(authored: string, language: SqlLanguage): boolean {
  const tokens = resultQuery(authored, language)?.tokens ?? [];
  return tokens.some(({ word, depth }, index) => depth === 0 && word === "ORDER" && tokens[index + 1]?.word === "BY");
}
