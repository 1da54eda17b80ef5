import type { Span } from "../../text.ts";
import { matchEnd, type Token } from "./tokens.ts";

/** Why Weaver takes for a table something that the engine reads as a column. */
export type Misreading = "distinct-from" | "unterminated-from";

/** A name of two to four parts in a place where Weaver expects a table. */
export interface TableName {
  readonly parts: readonly string[];
  readonly span: Span;
  readonly misreading: Misreading | null;
}

const FUNCTIONS_WITH_FROM = new Set(["EXTRACT", "OVERLAY", "POSITION", "SUBSTRING", "TRIM"]);
const FILE_FORMATS = new Set(["avro", "binaryfile", "csv", "delta", "json", "orc", "parquet", "text"]);
const WRITING_VERBS = new Set(["INSERT", "UPDATE", "DELETE", "MERGE"]);
const TABLE_LIST_ENDS = new Set([
  ...WRITING_VERBS,
  ...`WHERE GROUP HAVING WINDOW QUALIFY ORDER SORT CLUSTER DISTRIBUTE LIMIT OPTION FOR LATERAL PIVOT UNPIVOT
      UNION EXCEPT INTERSECT CREATE ALTER DROP TRUNCATE SET USE GO`.split(/\s+/),
]);

const PART = /[A-Za-z_@#][\w@#$]*|\[(?:\]\]|[^\]])*\](?!\])|"(?:""|[^"])*"(?!")|`(?:``|[^`])*`(?!`)/y;
const DOT = /[ \t\r\n]*\.[ \t\r\n]*/y;

/** What is known inside one pair of parentheses. */
interface Scope {
  /** The word before the opening parenthesis. */
  readonly caller: string;
  /** Set while a comma here introduces another table. */
  tableList: { misreading: Misreading | null } | null;
}

/** Every table name that Weaver's scan finds, in order. Calls, temporary tables and file paths are left out. */
export function findTableNames(text: string, tokens: readonly Token[]): TableName[] {
  const names = new Map<number, TableName>();
  const outer: Scope[] = [];
  let scope: Scope = { caller: "", tableList: null };

  function readAt(index: number, misreading: Misreading | null = null): void {
    const token = tokens[index];
    const name = token && readName(text, token.from);
    if (name) names.set(token.from, { ...name, misreading });
  }

  tokens.forEach(({ word, isKeyword }, index) => {
    const previous = tokens[index - 1]?.word ?? "";
    if (word === "(") {
      outer.push(scope);
      scope = { caller: previous, tableList: null };
    } else if (word === ")") scope = outer.pop() ?? scope;
    else if (word === ";") scope.tableList = null;
    else if (word === "," && scope.tableList && previous !== "FROM") readAt(index + 1, scope.tableList.misreading);
    else if (word === "APPLY" && (previous === "CROSS" || previous === "OUTER")) readAt(index + 1);
    if (!isKeyword) return;

    if (TABLE_LIST_ENDS.has(word)) scope.tableList = null;
    if (word === "SELECT" && scope.tableList) scope.tableList = { misreading: "unterminated-from" };
    if (word === "JOIN" || word === "USING") readAt(index + 1);
    if (WRITING_VERBS.has(word)) readAt(tokens[index + 1]?.word === "INTO" ? index + 2 : index + 1);
    if (word === "FROM" && !FUNCTIONS_WITH_FROM.has(scope.caller)) {
      scope.tableList = { misreading: previous === "DISTINCT" ? "distinct-from" : null };
      readAt(index + 1, scope.tableList.misreading);
    }
  });
  return [...names.values()];
}

function readName(text: string, from: number): Omit<TableName, "misreading"> | null {
  const parts: string[] = [];
  let to = from;
  for (let next: number | null = from; next !== null && parts.length < 4; next = matchEnd(DOT, text, to)) {
    const end = matchEnd(PART, text, next);
    if (end === null) break;
    parts.push(unquote(text.slice(next, end)));
    to = end;
  }
  const isPath = parts.length === 2 && FILE_FORMATS.has(parts[0]?.toLowerCase() ?? "");
  const isTemporary = parts.some((part) => /^(?:[#@]|$)/.test(part));
  return parts.length < 2 || isPath || isTemporary || text[to] === "(" ? null : { parts, span: { from, to } };
}

function unquote(part: string): string {
  const closer = part.slice(-1);
  return ']"`'.includes(closer) ? part.slice(1, -1).replaceAll(closer + closer, closer) : part;
}
