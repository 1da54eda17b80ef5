import { Halt } from "../../preview/halt.ts";
import { attempt, isFailure } from "../../sql/failure.ts";
import { tokenize, type Token as LexerToken } from "../../sql/syntax/lexer.ts";
import { grammar } from "../../sql/tsql/grammar.ts";

/** A token, and how many parentheses enclose it. A parenthesis does not enclose itself. */
export type Token = LexerToken & { readonly depth: number };

/** Cuts T-SQL as the engine does, whether or not it parses. A halt's span is moved by `offset`. */
export function tokensOf(sql: string, offset = 0): Token[] {
  const tokens = attempt(() => tokenize(sql, grammar));
  if (isFailure(tokens)) {
    throw new Halt("error", tokens.message, { from: tokens.span.start + offset, to: tokens.span.end + offset });
  }
  let depth = 0;
  return tokens.map((token) => {
    if (token.key === ")") depth--;
    return { ...token, depth: token.key === "(" ? depth++ : depth };
  });
}

/** Whether these words or symbols, in lower case, start at `index`. */
export function reads(tokens: readonly Token[], index: number, ...keys: string[]): boolean {
  return keys.every((key, ahead) => tokens[index + ahead]?.key === key);
}

/** Whether a token can be the name of a table or a column. */
export function isName(token: Token | undefined): token is Token {
  return token?.kind === "quoted" || (token?.kind === "word" && !grammar.reserved.has(token.key));
}

/** The index after any `TOP (n) [PERCENT] [WITH TIES]` that starts at `index`. */
export function skipTop(tokens: readonly Token[], index: number): number {
  if (!reads(tokens, index, "top")) return index;
  const count = tokens[index + 1];
  const close = tokens.findIndex(({ key, depth }, at) => at > index && key === ")" && depth === count?.depth);
  let next = count?.key === "(" && close !== -1 ? close + 1 : index + 2;
  if (reads(tokens, next, "percent")) next++;
  return reads(tokens, next, "with", "ties") ? next + 2 : next;
}

/** Whether the engine might end one of this text's `--` comments elsewhere than we do. */
export function hasDoubtfulComment(sql: string): boolean {
  return sql.split("\n").some((line) => line.includes("--") && /\r./.test(line.slice(line.indexOf("--"))));
}
