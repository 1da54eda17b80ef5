import { statementsOf, type SqlLanguage, type Statement } from "../../document/scan/statements.ts";
import { scanTokens } from "../../document/scan/tokens.ts";
import { tokensIn } from "../../fabric/tsql/select-into.ts";
import { tokensOf } from "../../fabric/tsql/tokens.ts";
import { Halt } from "../../preview/halt.ts";
import type { Insertion } from "../insertions.ts";
import { bodyStart } from "../marker.ts";
import { capture, captureTexts, resultTable, shapeRefusal } from "./tsql-capture.ts";
import type { Bound, Wrapper } from "./verdict-query.ts";

/** How to wrap one file's query. Saved files depend on every character that this folder writes: never change one. */
export interface Scheme {
  readonly language: SqlLanguage;
  readonly wrapper: Wrapper;
  readonly bound: Bound;
  readonly lineEnd: string;
}

/** Told by its comment from a semicolon of the author's own. */
const TERMINATOR = " /*selvedge*/;";

/** The one result query that ends a body, as Weaver finds it. Null where the body is otherwise. */
export function resultQuery(text: string, language: SqlLanguage): Statement | null {
  const statements = statementsOf(scanTokens(text, bodyStart(text)), language);
  const [result, ...rest] = statements.slice(statements.findIndex(({ isResult }) => isResult));
  return result?.isResult && rest.length === 0 ? result : null;
}

/** What to insert in the author's text. Throws a `Refusal` for a shape that cannot take it. */
export function generate(authored: string, scheme: Scheme): Insertion[] {
  const query = resultQuery(authored, scheme.language);
  if (!query) throw shapeRefusal("An expectation needs a body that ends with its one query. Correct the body first.");
  const { opening, closing } = edgesOf(scheme);
  const end = { at: query.to, text: closing + (query.terminated ? "" : TERMINATOR) };
  if (scheme.language === "spark") return [{ at: query.from, text: opening }, end];
  const captured = capture(engineTokens(authored, query), resultTable(scheme.bound), scheme.bound.kind === "value");
  return [{ at: bodyStart(authored), text: opening }, ...captured, end];
}

/** Takes out what `generate` would have put in. Only generating it again proves the answer right. */
export function strip(saved: string, scheme: Scheme): string | null {
  const { opening, closing } = edgesOf(scheme);
  const end = saved.lastIndexOf(closing);
  if (end === -1) return null;
  const tail = saved.slice(end + closing.length);
  const rest = tail.startsWith(TERMINATOR) ? tail.slice(TERMINATOR.length) : tail;
  const start = scheme.language === "spark" ? (resultQuery(saved, "spark")?.from ?? end) : bodyStart(saved);
  const query = saved.slice(start + opening.length, end);
  const inserted = scheme.language === "spark" ? [] : captureTexts(resultTable(scheme.bound));
  return saved.slice(0, start) + inserted.reduce((sql, text) => sql.replace(text, ""), query) + rest;
}

function edgesOf({ language, wrapper: [before, after], bound, lineEnd }: Scheme): { opening: string; closing: string } {
  const table = resultTable(bound);
  const [opening, closing] =
    language === "spark"
      ? [`${before}(\n`, `\n) as selvedge_result${after}`]
      : [`drop table if exists ${table};\n`, `;\n\n${before}${table}${after}`];
  return { opening: opening.replaceAll("\n", lineEnd), closing: closing.replaceAll("\n", lineEnd) };
}

function engineTokens(text: string, { from, to }: Statement) {
  try {
    return tokensIn(tokensOf(" ".repeat(from) + text.slice(from, to)), { from, to });
  } catch (error) {
    throw error instanceof Halt ? shapeRefusal(`The query cannot take an expectation yet. ${error.message}`) : error;
  }
}
