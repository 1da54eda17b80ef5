import { splitStatements } from "../../../../shared/document/scan/statements.ts";
import { spliceInto, tokensIn } from "../../../../shared/fabric/tsql/select-into.ts";
import { tokensOf, type Token } from "../../../../shared/fabric/tsql/tokens.ts";
import type { Body } from "../../../../shared/preview/body.ts";
import { Halt } from "../../../../shared/preview/halt.ts";
import type { Column } from "../../../../shared/preview/result.ts";
import type { Span } from "../../../../shared/text.ts";
import { isMissingTable, ServerError } from "./faults.ts";
import { readColumns } from "./rows.ts";
import type { Session } from "./sessions.ts";

/** A result query whose rows now lie in a temporary table. */
export interface Captured {
  readonly table: string;
  readonly columns: readonly Column[];
  readonly tokens: readonly Token[];
  /** In the whole file's text. */
  readonly span: Span;
}

const END = "selvedge_end";

/**
 * Runs a body as Weaver does, with each result query selecting into a temporary table. `counts` are the variables that
 * Weaver declares ahead of it, so that a clash with one fails here too.
 */
export async function capture(session: Session, body: Body, counts: readonly string[]): Promise<Captured[]> {
  const { sql, offset } = body;
  const captures = splitStatements(sql, "tsql")
    .filter(({ isResult }) => isResult)
    .map((query, index) => ({ query, table: `#selvedge_result_${index}` }));
  const opening = `declare @suppress_result_set bit = 0, ${counts.map((name) => `${name} bigint`).join(", ")};`;
  // The opening shares the body's first line, so that the server's line numbers are the body's.
  const batch = `${opening} ${spliceInto(sql, captures, offset)}\n;select 1 as ${END};`;
  const answer = await session.run(batch, 0).catch(blaming((error) => serverLineSpan(body, error.line)));
  const tokens = tokensOf(sql);
  if (answer.columns[0]?.name !== END) throw endedEarly(tokens, offset);

  const captured: Captured[] = [];
  for (const { query, table } of captures) {
    const span = { from: query.from + offset, to: query.to + offset };
    const columns = await readColumns(session, table).catch((error: unknown) => {
      const message = "This query did not run, so there is nothing to judge. Move it out of any IF or loop.";
      throw isMissingTable(error) ? new Halt("error", message, span) : error;
    });
    captured.push({ table, columns, tokens: tokensIn(tokens, query), span });
  }
  return captured;
}

/** A rejection handler that makes the server's error a halt at some place in the author's text. */
export function blaming(spanOf: (error: ServerError) => Span | null, lead = ""): (error: unknown) => never {
  return (error) => {
    throw error instanceof ServerError ? new Halt("error", lead + error.message, spanOf(error)) : error;
  };
}

function endedEarly(tokens: readonly Token[], offset: number): Halt {
  const span = tokens.find(({ key }) => key === "return")?.span;
  const message =
    "The body stopped before its end, so nothing was judged. Remove the RETURN, or whatever else stops it.";
  return new Halt("error", message, span ? { from: span.start + offset, to: span.end + offset } : null);
}

/** A line past the body's last is ours, where the server finds that the body is unfinished. */
function serverLineSpan({ sql, offset }: Body, line: number | null): Span | null {
  if (line === null) return null;
  const lines = sql.trimEnd().split("\n").slice(0, line);
  const text = lines.at(-1) ?? "";
  const start = offset + lines.join("\n").length - text.length;
  const to = start + text.trimEnd().length;
  return { from: to - text.trim().length, to };
}
