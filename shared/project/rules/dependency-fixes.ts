import type { Fix } from "../../document/fix.ts";
import { editHeaderKey } from "../../document/header/edit.ts";
import { readHeader } from "../../document/header/read.ts";
import type { Mention } from "../../document/mention.ts";
import { classNameOf } from "../../document/names.ts";
import { scanTokens } from "../../document/scan/tokens.ts";
import { listed } from "../../document/spelling.ts";
import { Refusal } from "../../refusal.ts";
import type { DocumentFacts } from "../files/file-facts.ts";
import { renamePythonFix, replaceFix, respellSqlFix } from "./suggestions.ts";

const MOST_NAMED = 3;

/** Changes a mention to the name that was meant, in the mention's own form. */
export function respellFix(text: string, { name, span, origin }: Mention, meant: string | null): Fix[] {
  if (meant === null) return [];
  if (origin === "header") return replaceFix(text, span, name, meant);
  if (origin === "sql") return respellSqlFix(text, span, name, meant);
  return renamePythonFix(text, classNameOf(name), classNameOf(meant));
}

/** Writes the SQL so that Weaver no longer takes a column for a table. */
export function misreadingFix(text: string, document: DocumentFacts, { span, misreading }: Mention): Fix[] {
  // A DAX Test's SQL is inside a YAML value, where a mention has no place of its own.
  if (document.language === "dax") return [];
  if (misreading === "distinct-from") {
    const edits = [{ ...span, insert: `(${text.slice(span.from, span.to)})` }];
    return [{ kind: "edit", title: "Put it in parentheses", edits }];
  }
  const end = endOfPreviousStatement(text.slice(0, span.from), document.analysis?.bodyOffset ?? 0);
  return end === null
    ? []
    : [{ kind: "edit", title: "Add the missing semicolon", edits: [{ from: end, to: end, insert: ";" }] }];
}

/** Where the last token ends that comes before the SELECT which the text ends in. */
function endOfPreviousStatement(text: string, bodyOffset: number): number | null {
  const tokens = scanTokens(text, bodyOffset);
  let depth = 0;
  const select = tokens.findLastIndex(({ word }) => {
    depth += word === ")" ? 1 : word === "(" ? -1 : 0;
    return depth === 0 && word === "SELECT";
  });
  return tokens[select - 1]?.to ?? null;
}

/** Writes `Dependencies` with every one of the mentions but those that Weaver refuses. */
export function listWithoutFix(
  text: string,
  { language }: DocumentFacts,
  mentions: readonly Mention[],
  refused: ReadonlySet<string>,
): Fix[] {
  const isListed = mentions[0]?.origin === "header";
  // A list cannot hold a Folder or a physical shortcut, so it would lose what some imports say.
  if (!isListed && language === "python") return [];
  const header = readHeader(text, language);
  if (!header.ok) return [];
  const value = [...new Set(mentions.map(({ name }) => name))].filter((name) => !refused.has(name));
  const names = refused.size > MOST_NAMED ? `these ${refused.size} names` : listed([...refused], "and");
  const title = isListed ? `Remove ${names} from Dependencies` : `List Dependencies without ${names}`;
  try {
    const change = { key: "Dependencies", value, precedes: (key: string) => key === "Revision notes" };
    return [{ kind: "edit", title, edits: [editHeaderKey(text, language, header, change)] }];
  } catch (error) {
    if (error instanceof Refusal) return [];
    throw error;
  }
}
