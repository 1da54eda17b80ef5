import type { Span } from "../../text.ts";
import { error, type Finding } from "../finding.ts";
import { replacement } from "../fix.ts";
import { assignmentAsSet, bracketing, goRemedy, semicolonAfterValues, semicolonBeforeWith } from "./program-fixes.ts";
import { statementsOf, type SqlLanguage, type Statement } from "../scan/statements.ts";
import { matchEnd, type Token } from "../scan/tokens.ts";

/** Scanned SQL. Token offsets count from the start of `text`. */
export interface Program {
  readonly text: string;
  readonly tokens: readonly Token[];
  readonly language: SqlLanguage;
  /** Where to report that something is missing when there are no tokens. */
  readonly start: number;
}

/** How many result queries a program must have. */
export interface ResultContract {
  readonly least: number;
  readonly most: number;
  /** Whether setup may follow the first result. */
  readonly allowsLaterSetup: boolean;
  /** The rule, as a sentence. */
  readonly rule: string;
}

export const ASSUMPTION_RESULTS: ResultContract = {
  least: 1,
  most: 1,
  allowsLaterSetup: false,
  rule: "An Assumption ends with exactly one query, which returns the violating rows.",
};

export const TEST_RESULTS: ResultContract = {
  least: 2,
  most: 2,
  allowsLaterSetup: false,
  rule: "A Test ends with exactly two queries: the expected rows, then the actual rows.",
};

export const EXPECTED_SQL_RESULTS: ResultContract = {
  ...ASSUMPTION_RESULTS,
  rule: "Expected SQL ends with exactly one query, which returns the expected rows.",
};

/** A Table may add a query of keys to delete, where it has keys and keeps its rows between loads. */
export function tableResults(mayDelete: boolean): ResultContract {
  const rule =
    "A Table has one query for its rows. With a Primary key and Incremental: true, a second may list keys to delete.";
  return { least: 1, most: mayDelete ? 2 : 1, allowsLaterSetup: true, rule };
}

/** Checks the separators of a program, and the number and place of its result queries. */
export function checkProgram(program: Program, contract: ResultContract): Finding[] {
  if (program.language === "tsql") {
    const separators = checkBatchSeparators(program);
    if (separators.length > 0) return separators;
  }
  const statements = statementsOf(program.tokens, program.language);
  return [...checkFinalSemicolon(program, statements), ...checkResults(program, statements, contract)];
}

function checkBatchSeparators({ text, tokens }: Program): Finding[] {
  const message = "Weaver runs the body as one procedure, where GO is not allowed. Use ; instead, or [Go] for a name.";
  return tokens.flatMap((token, index) =>
    token.word === "GO" && token.isKeyword && token.depth === 0 && token.to - token.from === 2
      ? [error("go-separator", token, message, goRemedy(text, token, tokens[index - 1]))]
      : [],
  );
}

function checkFinalSemicolon({ language }: Program, statements: readonly Statement[]): Finding[] {
  const last = statements.at(-1);
  if (language !== "spark" || !last || last.terminated) return [];
  const token = last.tokens.at(-1) ?? last;
  const isEnclosed = "depth" in token && (token.depth > 0 || token.word === "(");
  const message = isEnclosed
    ? "A parenthesis is never closed, so this statement has no end. Close it, and finish with a semicolon."
    : "Add a semicolon here. Weaver requires one after every Spark SQL statement, the last included.";
  const fixes = isEnclosed ? [] : [replacement("Add the semicolon", emptyAt(last.to), ";")];
  return [error("missing-semicolon", token, message, ...fixes)];
}

function checkResults(program: Program, statements: readonly Statement[], contract: ResultContract): Finding[] {
  const results = statements.filter((statement) => statement.isResult);
  if (results.length < contract.least) {
    const message = `${contract.rule} Weaver finds ${results.length === 0 ? "none" : "only one"}.`;
    const span = statements.at(-1) ?? emptyAt(program.start);
    const fixes =
      program.language === "tsql" ? [...semicolonBeforeWith(statements), ...semicolonAfterValues(statements)] : [];
    return [error("missing-result-query", span, `${message} ${adviseOnMissingResult(program, statements)}`, ...fixes)];
  }
  if (results.length > contract.most) return surplusResults(program, results, contract);
  const [first] = results;
  if (contract.allowsLaterSetup || !first) return [];
  return statements
    .filter((statement) => !statement.isResult && statement.from > first.from)
    .map((statement) => lateSetup(program, statement));
}

function surplusResults(program: Program, results: readonly Statement[], contract: ResultContract): Finding[] {
  const assignments = results.filter((result) => assignsVariable(program, result));
  const surplus = assignments.length > 0 ? assignments : results.slice(contract.most);
  const advice =
    assignments.length > 0
      ? "Weaver counts SELECT @variable = … as a result, though it returns nothing. Use SET @variable = (SELECT …)."
      : `Weaver finds ${results.length}. Combine them with UNION ALL, or remove this one.`;
  return surplus.map((result) =>
    error("extra-result-query", result, `${contract.rule} ${advice}`, ...assignmentAsSet(program.text, result)),
  );
}

function assignsVariable({ text, language }: Program, statement: Statement): boolean {
  const assignment = /select\s+(?:top\s*\(?\d+\)?\s*)?@\w+\s*[-+*/]?=/iy;
  return language === "tsql" && matchEnd(assignment, text, statement.from) !== null;
}

function adviseOnMissingResult({ language }: Program, statements: readonly Statement[]): string {
  const tokens = statements.findLast((statement) => !statement.isResult)?.tokens ?? [];
  const words = tokens.filter((token) => token.depth === 0).map((token) => token.word);
  if (language === "spark") return "Add the query, and end each statement before it with a semicolon.";
  if (words[0] === "(") return "It does not see a query that opens with a parenthesis: remove the outer pair.";
  if (semicolonAfterValues(statements).length > 0) {
    return "It takes the SELECT for the source of the INSERT above. End the INSERT with a semicolon.";
  }
  if (words.includes("SELECT") && !words.includes("INTO")) {
    return "It sees a query only at the start of a line or after a semicolon, and after any WITH only after a semicolon. Put one before the query.";
  }
  return "Add a SELECT that has no INTO.";
}

function lateSetup({ text, language }: Program, statement: Statement): Finding {
  const [first] = statement.tokens;
  if (language === "tsql" && first && text[first.from - 1] === ".") {
    const name = text.slice(first.from, first.to);
    const message = `Weaver takes ${name} for the start of a new statement. Write it as [${name}].`;
    return error("statement-after-result", statement, message, bracketing(text, first));
  }
  const message =
    "Only comments may follow the result, not even a clean-up. Move this statement above it, or remove it.";
  return error("statement-after-result", statement, message);
}

function emptyAt(offset: number): Span {
  return { from: offset, to: offset };
}
