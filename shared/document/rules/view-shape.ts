import { error, type Finding } from "../finding.ts";
import { replacement } from "../fix.ts";
import { isParserKeyword } from "../scan/parser-keywords.ts";
import type { Token } from "../scan/tokens.ts";
import { goRemedy } from "./program-fixes.ts";
import type { Program } from "./program-shape.ts";

const VERBS = new Set(["SELECT", "INSERT", "UPDATE", "DELETE", "MERGE"]);
const OPENS_NO_BLOCK = new Set([";", "TRAN", "TRANSACTION", "DISTRIBUTED"]);

/** A View is one SELECT and nothing else. */
export function checkViewBody(program: Program): Finding[] {
  const { text, tokens, start } = program;
  const end = firstStatementEnd(text, tokens);
  const [query, rest] = [tokens.slice(0, end), tokens.slice(end)];
  const spanOf = (part: readonly Token[]) => ({
    from: part[0]?.from ?? start,
    to: (part.findLast(({ word }) => word !== ";") ?? part.at(-1))?.to ?? start,
  });
  const spare = query.length === 1 ? query[0] : rest[0];
  if (rest.length > 0 && spare?.word === ";") {
    const message = "Weaver counts this spare semicolon as a statement, and a View has only one. Remove it.";
    return [error("view-not-one-query", spare, message, replacement("Remove the semicolon", spare, ""))];
  }
  if (rest.length === 1 && spare?.word === "GO") {
    const message = "Weaver counts GO as a statement, and a View has only one. Remove it.";
    return [error("view-not-one-query", spare, message, goRemedy(text, spare, query.at(-1)))];
  }
  if (rest.length > 0) {
    const message = "A View is a single query. Fold the rest into it, or make a Table.";
    return [error("view-not-one-query", spanOf(rest), message)];
  }
  // Weaver gives up on any body that mentions dynamic SQL, even in a comment.
  if (/exec |execute |sp_executesql/i.test(text.slice(start))) return [];
  const outer = outermost(query);
  const fillsTable = outer.some(({ word, isKeyword }) => word === "INTO" && isKeyword);
  if (!fillsTable && verbOf(text, outer) === "SELECT") return [];
  const message = "A View is a single query that starts with SELECT or WITH and has no INTO. Write one here.";
  return [
    (fillsTable ? null : explainCommonTable(program, outer)) ?? error("view-not-one-query", spanOf(query), message),
  ];
}

/** Here alone, Weaver reads past the semicolons between BEGIN and END, and stops at a GO in capitals. */
function firstStatementEnd(text: string, tokens: readonly Token[]): number {
  let blocks = 0;
  for (const [index, { word, isKeyword, depth, from }] of tokens.entries()) {
    if (word === ";" && depth === 0 && blocks === 0) return index + 1;
    if (!isKeyword) continue;
    if (word === "GO" && text.startsWith("GO", from)) return index + 1;
    if (word === "BEGIN" && !OPENS_NO_BLOCK.has(tokens[index + 1]?.word ?? "")) blocks++;
    else if (blocks > 0) blocks += Number(word === "CASE") - Number(word === "END");
  }
  return tokens.length;
}

/** The tokens that no pair of parentheses encloses. One that is never closed encloses nothing. */
function outermost(tokens: readonly Token[]): Token[] {
  let least = Infinity;
  return tokens
    .toReversed()
    .filter(({ depth }) => depth === (least = Math.min(least, depth)))
    .toReversed();
}

/** After WITH, Weaver looks for a verb that directly follows a name, or a name and its `AS (…)`. */
function verbOf(text: string, outer: readonly Token[]): string | undefined {
  if (outer[0]?.word !== "WITH") return outer[0]?.isKeyword ? outer[0].word : undefined;
  return outer.find(({ word, isKeyword }, index) => {
    if (!isKeyword || !VERBS.has(word)) return false;
    const table = commonTableBefore(text, outer, index);
    return table ? !table.isInterrupted && !isParserKeyword(table.name) : isName(text, outer[index - 1]);
  })?.word;
}

/** `name` is the closing parenthesis where the table lists its columns. */
function commonTableBefore(text: string, outer: readonly Token[], index: number) {
  const isCall = outer[index - 3]?.isKeyword === false && outer[index - 4]?.word === "AS";
  const opening = index - (outer[index - 1]?.word === ")" ? 2 + Number(isCall) : 1);
  const [name, as, body] = [outer[opening - 2], outer[opening - 1], outer[opening]];
  if (!name || as?.word !== "AS" || !body) return null;
  const gap = { from: as.to, to: body.from };
  return { name, gap, isInterrupted: text.slice(gap.from, gap.to).trim() !== "" };
}

function isName(text: string, token: Token | undefined): boolean {
  if (!token || isParserKeyword(token)) return false;
  return /^(?:[\p{L}_]|[@#]\p{L}|["`[].)/u.test(text.slice(token.from, token.to));
}

/** Sound SQL that Weaver refuses, because it loses its way in the last common table. */
function explainCommonTable({ text, language }: Program, outer: readonly Token[]): Finding | null {
  const select = outer.findIndex(({ word }) => VERBS.has(word));
  const table = outer[select]?.word === "SELECT" ? commonTableBefore(text, outer, select) : null;
  if (table?.isInterrupted) {
    const message =
      "Weaver finds no query in a View that has a comment after its last AS. Move this inside the parentheses.";
    return error("view-not-one-query", table.gap, message);
  }
  if (!table || table.name.word === "WITH" || !isParserKeyword(table.name)) return null;
  const name = text.slice(table.name.from, table.name.to);
  const quoted = language === "tsql" ? `[${name}]` : `\`${name}\``;
  const message = `Weaver takes ${name} for a keyword, and so finds no query after it. Write it as ${quoted}.`;
  return error("view-not-one-query", table.name, message, replacement(`Change to ${quoted}`, table.name, quoted));
}
