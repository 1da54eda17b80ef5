import { words } from "../../sql/syntax/grammar.ts";
import { hasDoubtfulComment, isName, reads, skipTop, tokensOf, type Token } from "./tokens.ts";

const LONGEST_SHOWN = 200;

const OPENERS = words(`select insert update delete merge truncate create alter drop declare set if while begin return
  print raiserror waitfor exec execute grant deny revoke dbcc use fetch open close commit rollback`);

/** Words whose effect the text does not show, or which never concern a temporary object alone. */
const ALWAYS_ASKED = words(`exec execute grant deny revoke dbcc kill backup restore shutdown reconfigure checkpoint
  setuser writetext updatetext trigger openquery opendatasource`);

const ASKED_PHRASES = [
  "next value for",
  "rename object",
  "add signature",
  "add counter",
  "add sensitivity",
  "on conversation",
  "end conversation",
  "begin dialog",
].map((phrase) => phrase.split(" "));

/** What comes before a table's name, and never before an alias. */
const BEFORE_TABLE = words("from join into table insert update delete merge exists on using , (");

type IsTemporary = (statement: readonly Token[], index: number) => boolean;

/** The statements that may change more than variables and temporary tables. A doubtful one is among them. */
export function findWrites(sql: string, offset = 0): string[] {
  const tokens = tokensOf(sql, offset);
  if (hasDoubtfulComment(sql)) return [shown(sql)];
  const isTemporary = temporaryTest(tokens);
  return roughStatements(tokens)
    .filter(
      (statement, position) =>
        (position === 0 && callsProcedure(statement)) ||
        statement.some((_, index) => mayWrite(statement, index, isTemporary)),
    )
    .map((statement) => shown(sql.slice(statement[0]?.span.start, statement.at(-1)?.span.end)));
}

function shown(sql: string): string {
  const line = sql.replaceAll(/\s+/g, " ").trim();
  return line.length > LONGEST_SHOWN ? `${line.slice(0, LONGEST_SHOWN).toWellFormed()}…` : line;
}

/** Every token is judged wherever a cut falls. The cuts bound what is shown, and where an alias is looked for. */
function roughStatements(tokens: readonly Token[]): Token[][] {
  const statements: Token[][] = [[]];
  for (const token of tokens) {
    const current = statements.at(-1) ?? [];
    if (token.key === ";") statements.push([]);
    else if (token.depth === 0 && OPENERS.has(token.key) && !continues(current, token)) statements.push([token]);
    else current.push(token);
  }
  return statements.filter((statement) => statement.length > 0);
}

function continues(statement: readonly Token[], { key }: Token): boolean {
  const [opener, previous] = [statement[0]?.key, statement.at(-1)?.key];
  if (key === "if") return opener === "drop" && statement.length === 2;
  if (key === "set")
    return previous === "update" || (opener === "update" && !statement.some((each) => each.key === key));
  return previous === "then" || (key === "select" && opener === "insert");
}

/** A batch may start with a procedure's name, and no EXEC. */
function callsProcedure([first]: readonly Token[]): boolean {
  return first?.kind === "variable" || (isName(first) && first.key !== "throw");
}

/** An alias or a common table expression can be named #t too, and then stands for any table. */
function temporaryTest(tokens: readonly Token[]): IsTemporary {
  const borrowed = new Set<string>();
  for (const [index, token] of tokens.entries()) {
    if (!isName(token) || !token.text.startsWith("#") || reads(tokens, index + 1, ".")) continue;
    const before = tokens[index - 1]?.key ?? "";
    const isDefined = before === "," && (reads(tokens, index + 1, "(") || reads(tokens, index + 1, "as", "("));
    if (isDefined || !BEFORE_TABLE.has(before)) borrowed.add(token.text.toLowerCase());
  }
  return (statement, index) => {
    const token = statement[index];
    if (reads(statement, index + 1, ".")) return false;
    if (token?.kind === "variable") return true;
    return isName(token) && /^#[^#]/.test(token.text) && !borrowed.has(token.text.toLowerCase());
  };
}

function mayWrite(statement: readonly Token[], index: number, isTemporary: IsTemporary): boolean {
  const key = statement[index]?.key ?? "";
  const next = index + 1;
  switch (key) {
    case "into":
      return !isTemporary(statement, next);
    case "insert":
    case "update":
    case "delete":
    case "merge":
      return changesTable(statement, index, isTemporary);
    case "truncate":
    case "create":
    case "alter":
    case "drop":
      return changesDefinition(statement, next, isTemporary);
    case "use":
      return statement[index]?.depth === 0;
    case "openrowset":
      return !reads(statement, next, "(", "bulk");
    default:
      return ALWAYS_ASKED.has(key) || ASKED_PHRASES.some((phrase) => reads(statement, index, ...phrase));
  }
}

function changesTable(statement: readonly Token[], verb: number, isTemporary: IsTemporary): boolean {
  const isMergeAction = statement[verb - 1]?.key === "then";
  const isHint = reads(statement, verb, "merge", "join") || reads(statement, verb, "merge", "union");
  if (isMergeAction || isHint) return false;
  let target = skipTop(statement, verb + 1);
  if (reads(statement, target, "into") || reads(statement, target, "from")) target++;
  const takesAlias = verb === 0 && (reads(statement, verb, "update") || reads(statement, verb, "delete"));
  return !isTemporary(statement, target) && !(takesAlias && isAliasOfTemporary(statement, target, isTemporary));
}

/** As in `update t set … from #t as t`. */
function isAliasOfTemporary(statement: readonly Token[], target: number, isTemporary: IsTemporary): boolean {
  const alias = statement[target];
  if (!isName(alias) || reads(statement, target + 1, ".")) return false;
  return statement.some(({ key, depth }, index) => {
    if (index <= target || depth > 0 || (key !== "from" && key !== "join")) return false;
    const name = statement[index + (reads(statement, index + 2, "as") ? 3 : 2)];
    const isComparison = statement[index - 1]?.key === "distinct";
    return !isComparison && isTemporary(statement, index + 1) && isName(name) && name.text === alias.text;
  });
}

/** `kind` is the index of the word that says what is made, changed or dropped. */
function changesDefinition(statement: readonly Token[], kind: number, isTemporary: IsTemporary): boolean {
  // These are parts of an ALTER TABLE, which is judged by its own target.
  if (reads(statement, kind, "column") || reads(statement, kind, "constraint")) return false;
  if (reads(statement, kind - 1, "create") && !reads(statement, kind, "table")) {
    const on = statement.findIndex(({ key }) => key === "on");
    const made = statement.slice(kind, on - 1).map(({ key }) => key);
    return !/^((unique )?((non)?clustered )?index|statistics)$/.test(made.join(" ")) || !isTemporary(statement, on + 1);
  }
  if (!reads(statement, kind, "table") || statement.some(({ key }) => key === "switch")) return true;
  let name = kind + (reads(statement, kind + 1, "if", "exists") ? 3 : 1);
  while (isTemporary(statement, name) && reads(statement, name + 1, ",")) name += 2;
  return !isTemporary(statement, name);
}
