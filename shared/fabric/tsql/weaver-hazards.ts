import type { Warning } from "../../preview/result.ts";
import { isInExpression, selectList } from "./select-into.ts";
import { tokensOf, type Token } from "./tokens.ts";

type Hazard = readonly [code: string, token: Token, message: string];

const MISREAD = "weaver-misreads-select";

/** What a preview runs as it is written, and Weaver does not. `queries` are the tokens of the body's result queries. */
export function weaverHazards(sql: string, queries: readonly (readonly Token[])[], offset: number): Warning[] {
  const tokens = tokensOf(sql);
  const lists = queries.map(selectList);
  const hazards = [...lists.flatMap(falseClauses), ...lostInComment(sql, tokens, lists), ...spanningLines(sql, tokens)];
  return hazards.map(([code, { span }, message]) => ({
    code,
    message,
    span: { from: span.start + offset, to: span.end + offset },
  }));
}

function falseClauses(list: readonly Token[]): Hazard[] {
  const advice = "so its own run will fail. Put the whole expression in parentheses.";
  return list
    .filter(({ depth }, index) => depth === 0 && isInExpression(list, index))
    .map((token) => [MISREAD, token, `Weaver ends the select list at this ${token.text.toUpperCase()}, ${advice}`]);
}

/** Where no clause and no `;` follows the last select list, Weaver adds its INTO at the very end of the text. */
function lostInComment(sql: string, tokens: readonly Token[], lists: readonly Token[][]): Hazard[] {
  const last = lists.at(-1)?.at(-1);
  if (!last || last.span.end !== tokens.at(-1)?.span.end) return [];
  const lastLine = sql.slice(last.span.end).split("\n").at(-1);
  const message = "Weaver's INTO would land in the comment after this, so its own run will fail. End the query with ;.";
  return lastLine?.includes("--") ? [[MISREAD, last, message]] : [];
}

function spanningLines(sql: string, tokens: readonly Token[]): Hazard[] {
  const message = "Weaver indents each line when it builds, which changes this text. Join its lines with char(10).";
  return tokens
    .filter(({ span }) => sql.slice(span.start, span.end).includes("\n"))
    .map((token) => ["multi-line-literal", token, message]);
}
