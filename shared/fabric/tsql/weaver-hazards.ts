import type { Warning } from "../../preview/result.ts";
import { isInExpression, selectList } from "./select-into.ts";
import { tokensOf, type Token } from "./tokens.ts";

/** What a preview runs as it is written, and Weaver does not. `queries` are the tokens of the body's result queries. */
export function weaverHazards(sql: string, queries: readonly (readonly Token[])[], offset: number): Warning[] {
  const warning = (code: string, message: string, { span }: Token): Warning => ({
    code,
    message,
    span: { from: span.start + offset, to: span.end + offset },
  });
  const misread = queries
    .map(selectList)
    .flatMap((list) => list.filter(({ depth }, index) => depth === 0 && isInExpression(list, index)));
  const spanning = tokensOf(sql).filter(({ span }) => sql.slice(span.start, span.end).includes("\n"));
  return [
    ...misread.map((token) =>
      warning(
        "weaver-misreads-select",
        `Weaver takes this ${token.text.toUpperCase()} for the end of the select list, so its own run will fail. Put the whole expression in parentheses.`,
        token,
      ),
    ),
    ...spanning.map((token) =>
      warning(
        "multi-line-literal",
        "Weaver indents each line when it builds, which changes this text. Write it on one line, with char(10).",
        token,
      ),
    ),
  ];
}
