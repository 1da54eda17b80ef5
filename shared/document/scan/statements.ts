import type { Span } from "../../text.ts";
import { scanTokens, type Token } from "./tokens.ts";

export type SqlLanguage = "tsql" | "spark";

/**
 * A statement as Weaver sees it, from its first token to its last, without comments around it or its `;`.
 * T-SQL setup statements with no `;` between them are one Statement.
 */
export interface Statement extends Span {
  /** Whether Weaver counts it as a result query. Anything else is setup. */
  readonly isResult: boolean;
  /** Whether a `;` ends it. */
  readonly terminated: boolean;
  readonly tokens: readonly Token[];
}

const SPARK_QUERY_OPENERS = new Set(["SELECT", "WITH", "FROM", "TABLE", "VALUES", "("]);
const SET_OPERATORS = new Set(["UNION", "EXCEPT", "INTERSECT"]);
const TSQL_STATEMENT_OPENERS = new Set(
  `SELECT INSERT UPDATE DELETE MERGE TRUNCATE CREATE ALTER DROP DECLARE SET USE GO
   IF WHILE RETURN WAITFOR EXEC EXECUTE PRINT RAISERROR THROW`.split(/\s+/),
);
const SELECT_LIST_ENDS = new Set(["INTO", "FROM", "GROUP", "HAVING", "ORDER", "OPTION", "FOR", ...SET_OPERATORS]);

/** Splits a body into setup and result queries exactly where Weaver does, which is not always where the engine does. */
export function splitStatements(body: string, language: SqlLanguage): Statement[] {
  return statementsOf(scanTokens(body), language);
}

/** The same as `splitStatements`, for text that is already scanned. */
export function statementsOf(tokens: readonly Token[], language: SqlLanguage): Statement[] {
  const pieces = splitAtSemicolons(tokens);
  if (language === "tsql") return pieces.flatMap(splitTsqlPiece);
  return pieces.map((piece) => ({ ...piece, isResult: SPARK_QUERY_OPENERS.has(piece.tokens[0]?.word ?? "") }));
}

/** The runs of tokens between semicolons that no parenthesis encloses. None is marked as a result. */
function splitAtSemicolons(tokens: readonly Token[]): Statement[] {
  const pieces: Statement[] = [];
  let start = 0;
  tokens.forEach((token, index) => {
    if (token.word !== ";" || token.depth > 0) return;
    pieces.push(...statementOf(tokens.slice(start, index), false, true));
    start = index + 1;
  });
  return [...pieces, ...statementOf(tokens.slice(start), false, false)];
}

function statementOf(tokens: readonly Token[], isResult: boolean, terminated: boolean): Statement[] {
  const [first, last] = [tokens[0], tokens.at(-1)];
  return first && last ? [{ from: first.from, to: last.to, isResult, terminated, tokens }] : [];
}

/** T-SQL needs no semicolons, so one piece can hold several statements. */
function splitTsqlPiece({ tokens, terminated }: Statement): Statement[] {
  const statements: Statement[] = [];
  let copied = 0;
  for (const query of tsqlQueries(tokens)) {
    if (fillsTable(tokens.slice(query.select, query.end))) continue;
    statements.push(
      ...statementOf(tokens.slice(copied, query.start), false, false),
      ...statementOf(tokens.slice(query.start, query.end), true, terminated && query.end === tokens.length),
    );
    copied = query.end;
  }
  return [...statements, ...statementOf(tokens.slice(copied), false, terminated)];
}

/** Indexes into a piece's tokens. `select` is later than `start` when common table expressions come first. */
interface QueryRange {
  readonly start: number;
  readonly select: number;
  end: number;
}

function tsqlQueries(tokens: readonly Token[]): QueryRange[] {
  const queries: QueryRange[] = [];
  let open: QueryRange | null = null;
  let lastOpener: string | null = null;
  let seenWith = false;
  for (const [index, token] of tokens.entries()) {
    if (token.depth > 0) continue;
    if (token.word === "WITH") seenWith = true;
    if (!TSQL_STATEMENT_OPENERS.has(token.word) || followsSetOperator(tokens, index)) continue;
    if (open) open.end = index;
    open = null;
    if (token.word === "SELECT" && token.isKeyword) {
      const endsCommonTables = lastOpener === null && tokens[0]?.word === "WITH";
      const isFirst = index === 0 || tokens[index - 1]?.word === "GO";
      const standsAlone = !seenWith && (isFirst || (token.startsLine && lastOpener !== "INSERT"));
      if (endsCommonTables || standsAlone) {
        open = { start: endsCommonTables ? 0 : index, select: index, end: tokens.length };
        queries.push(open);
      }
    }
    lastOpener = token.word;
  }
  return queries;
}

function followsSetOperator(tokens: readonly Token[], index: number): boolean {
  const previous = tokens[index - 1]?.word === "ALL" ? tokens[index - 2] : tokens[index - 1];
  return SET_OPERATORS.has(previous?.word ?? "");
}

function fillsTable(query: readonly Token[]): boolean {
  return query.find((token) => token.depth === 0 && SELECT_LIST_ENDS.has(token.word))?.word === "INTO";
}
