import { explainEngineError } from "../sql/compile.ts";
import { stringLiteral } from "../sql/quote.ts";
import type { Span } from "../text.ts";
import { spanInFile, type Body, type CompiledBody } from "./body.ts";
import { Halt } from "./halt.ts";

/** One DuckDB statement, and the place in the author's file that answers for a failure with no place of its own. */
export interface Step {
  readonly sql: string;
  readonly span: Span | null;
}

const OWN_ERROR = "Invalid Input Error: ";
const OWN_MARK = "selvedge:own:";

/** DuckDB text that ends a step with an `error` verdict. Each of `details` is DuckDB text to follow the problem. */
export function raiseProblem(problem: string, ...details: string[]): string {
  return `error(concat(${[stringLiteral(OWN_MARK + problem, "duckdb"), ...details].join(", ")}))`;
}

/** A body's setup, with each statement at the place that it came from. */
export function setupSteps(compiled: CompiledBody, body: Body): Step[] {
  return compiled.setup.map((sql, index) => ({
    sql,
    span: spanInFile(compiled.setupSpans[index] ?? compiled.result.span, body),
  }));
}

/** Puts DuckDB's message about a step of `body` in the author's terms. */
export function explainFailure(message: string, { span }: Step, body: Pick<Body, "sql" | "offset">): Halt {
  if (message.startsWith(OWN_ERROR + OWN_MARK)) {
    return new Halt("error", message.slice((OWN_ERROR + OWN_MARK).length).replace(/\n\nLINE \d+:.*$/s, ""), span);
  }
  const failure = explainEngineError(message);
  const place = failure.span && failure.span.start < body.sql.length ? spanInFile(failure.span, body) : span;
  return new Halt(failure.verdict, failure.message, place);
}
