import { error, type Finding } from "../finding.ts";
import { isParserKeyword } from "../scan/parser-keywords.ts";
import type { Token } from "../scan/tokens.ts";
import type { Program } from "./program-shape.ts";

const MAX_DEPTH = 100;
const OPERATOR = /^[-+*/%|&^=<>]+$/;

/** One pair of parentheses, or a CASE and its END. Heights count the levels of the tree that Weaver's parser builds. */
interface Group {
  /** The levels that the group itself adds. A call is two: the function and its parentheses. */
  readonly levels: number;
  readonly closer: string;
  tallest: number;
  /** The height of the expression being read. */
  expression: number;
  followsOperator: boolean;
  isInWhere: boolean;
}

/** Weaver's parser gives up past 100 levels, and to it each operator of a chain such as `a + b + c` is one more. */
export function checkSqlDepth({ text, tokens }: Program): Finding[] {
  if (tokens.length <= MAX_DEPTH) return [];
  const outer: Group[] = [];
  let group = openGroup(0, "");
  for (const [index, token] of tokens.entries()) {
    const { word } = token;
    const previous = tokens[index - 1];
    if (word === "(" || word === "CASE") {
      outer.push(group);
      group = openGroup(word === "(" && isCalled(previous, token) ? 2 : 1, word === "(" ? ")" : "END");
    } else if (word === group.closer && word !== "") {
      const height = group.tallest + group.levels;
      group = outer.pop() ?? group;
      if (word === "END") group.followsOperator = false;
      addOperand(group, height);
    } else if (!isCalled(token, tokens[index + 1])) readToken(group, token, text);
    if (group.tallest > MAX_DEPTH) {
      const message = `Weaver's parser stops at ${MAX_DEPTH} levels, and counts one for each parenthesis, call, CASE and operator in a chain. Split this expression, or put parentheses around parts of the chain.`;
      return [error("sql-too-deep", token, message)];
    }
  }
  return [];
}

function openGroup(levels: number, closer: string): Group {
  return { levels, closer, tallest: 0, expression: 0, followsOperator: false, isInWhere: false };
}

function isCalled(name: Token | undefined, next: Token | undefined): boolean {
  return next?.word === "(" && name?.to === next.from && /^\w/.test(name.word) && !name.isKeyword;
}

function readToken(group: Group, token: Token, text: string): void {
  const { word, from, to } = token;
  if (text[from] === "." || text[from - 1] === ".") return;
  if (word === "AS" || (word === "" && OPERATOR.test(text.slice(from, to)))) {
    group.followsOperator = true;
    return;
  }
  if (word === "WHERE") group.isInWhere = true;
  else if (/^(?:;|SELECT|GROUP|ORDER|HAVING|LIMIT)$/.test(word)) group.isInWhere = false;
  const isOperand = !isParserKeyword(token);
  group.followsOperator &&= isOperand;
  addOperand(group, !isOperand || /[\d',;]/.test(text.charAt(from)) ? 0 : 1);
}

function addOperand(group: Group, height: number): void {
  group.expression = group.followsOperator ? Math.max(group.expression, height) + 1 : height;
  group.followsOperator = false;
  group.tallest = Math.max(group.tallest, group.expression + Number(group.isInWhere));
}
