import type { Span } from "../../../../shared/text.ts";

/** A word that is in no comment, text, quoted name or brackets. */
interface Keyword extends Span {
  readonly word: string;
}

const TOKEN =
  /(?:\/\/|--)[^\r\n]*|\/\*[^]*?(?:\*\/|$)|"[^"]*"?|'[^']*'?|\[[^\]]*(?:\]\][^\]]*)*\]?|[({]|[)}]|(?<word>[\p{L}\p{N}_.@]+)/gu;

function keywordsOf(dax: string): Keyword[] {
  const keywords: Keyword[] = [];
  let depth = 0;
  for (const { 0: token, index, groups } of dax.matchAll(TOKEN)) {
    if (token === "(" || token === "{") depth += 1;
    if (token === ")" || token === "}") depth -= 1;
    if (depth === 0 && groups?.word)
      keywords.push({ word: token.toUpperCase(), from: index, to: index + token.length });
  }
  return keywords;
}

/** Where each `EVALUATE` is. */
export function evaluationsIn(dax: string): Span[] {
  return keywordsOf(dax).filter(({ word }) => word === "EVALUATE");
}

/** A query for the number of rows that `dax` gives. Null where `START AT` makes that depend on their order. */
export function countingQuery(dax: string): string | null {
  const keywords = keywordsOf(dax);
  const clause = (first: string, second: string): Keyword | undefined =>
    keywords.find(({ word }, index) => word === first && keywords[index + 1]?.word === second);
  const evaluate = keywords.find(({ word }) => word === "EVALUATE");
  if (evaluate === undefined || clause("START", "AT")) return null;
  const table = dax.slice(evaluate.to, clause("ORDER", "BY")?.from);
  return `${dax.slice(0, evaluate.to)} ROW("Rows", COUNTROWS(${table}\n))`;
}

/** One of the model's tables, less the rows that fail `filter`. */
export function filteredTable(name: string, filter: string | null): string {
  const table = `'${name.replaceAll("'", "''")}'`;
  return filter === null ? table : `FILTER(${table},\n${filter}\n)`;
}

/** What a message such as `Query (2, 8) Cannot find…` points at in `dax`. */
export function spanNamedBy(message: string, dax: string): Span | null {
  const [, line, column] = /^Query \((\d+), ?(\d+)\)/.exec(message) ?? [];
  const lines = dax.split("\n");
  const rest = lines[Number(line) - 1]?.slice(Number(column) - 1);
  if (!rest) return null;
  const from = lines.slice(0, Number(line) - 1).reduce((sum, { length }) => sum + length + 1, Number(column) - 1);
  const [first] = rest.matchAll(TOKEN);
  return { from, to: from + (first?.index === 0 ? first[0].length : 1) };
}
