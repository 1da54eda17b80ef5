import { attempt, isFailure } from "../../sql/failure.ts";
import { grammar } from "../../sql/spark/grammar.ts";
import { tokenize, type Token } from "../../sql/syntax/lexer.ts";

const QUERY = /^(select|with|from|table|values|\(|explain) /;
const SESSION_ONLY = /^(set|reset|declare|use|cache|uncache|clear|show|desc|describe|drop temporary var(iable)?) /;
// Fabric adds REFRESH MATERIALIZED LAKE VIEW, which rewrites a table.
const REFRESH_CACHE = /^refresh (table |function |\? $)/;
const CREATE_VIEW = /^create (or replace )?(global )?temp(orary)? view (if not exists )?/;
const DROP_VIEW = /^drop view (if exists )?\S+ $/;

const WRITING_VERBS = new Set(["insert", "update", "delete", "merge"]);
const JAVA_CALLS = new Set(["reflect", "try_reflect", "java_method"]);

/** Those of a body's statements that may change more than the session. Whatever is not known to be harmless may. */
export function writesOf(statements: readonly string[]): string[] {
  const temporaryViews = new Set<string>();
  return statements.filter((sql) => !isHarmless(sql, temporaryViews));
}

/** It reads as Spark does, since Weaver's scan takes some code for a comment or a string. */
function isHarmless(sql: string, temporaryViews: Set<string>): boolean {
  const tokens = attempt(() => tokenize(sql, grammar));
  // Spark replaces ${name} with any text before it parses.
  if (isFailure(tokens) || sql.includes("${") || tokens.some(mayWrite)) return false;
  const outline = tokens.map(({ key }) => `${key || "?"} `).join("");
  const [creation, , global] = CREATE_VIEW.exec(outline) ?? [];
  if (creation) {
    const [name, next] = tokens.slice(creation.split(" ").length - 1);
    if (!global && name && !(name.key === "identifier" && next?.key === "(")) temporaryViews.add(name.text);
    return true;
  }
  // With no temporary view of that name, it drops the Lakehouse's.
  if (DROP_VIEW.test(outline)) return temporaryViews.delete(tokens.at(-1)?.text ?? "");
  return QUERY.test(outline) || SESSION_ONLY.test(outline) || REFRESH_CACHE.test(outline);
}

function mayWrite({ kind, key, text }: Token, index: number, tokens: readonly Token[]): boolean {
  const [before, after] = [tokens[index - 1], tokens[index + 1]];
  if (WRITING_VERBS.has(key)) return !isSurelyName(before, after);
  const runsScript = key === "using" && after?.kind === "string";
  return runsScript || (kind !== "string" && after?.key === "(" && JAVA_CALLS.has(text.toLowerCase()));
}

/** A verb that writes is followed by a word or a name. */
function isSurelyName(before: Token | undefined, after: Token | undefined): boolean {
  return before?.key === "." || after === undefined || /^[,()=<>!+*/.[-]/.test(after.key);
}
