import type { Node, Parser } from "web-tree-sitter";
import type { Span } from "../../text.ts";
import { error, type Finding } from "../finding.ts";

/** A tree-sitter parser that is set to Python. The host loads it, since that takes a file. */
export type PythonParser = Pick<Parser, "parse">;

/** Parses Python and lends its tree to `read`, which must not keep a node: the tree is freed on return. */
export function withPythonTree<Result>(parser: PythonParser, text: string, read: (module: Node) => Result): Result {
  const tree = parser.parse(text);
  if (!tree) throw new Error("The Python parser has no language set.");
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}

/** Where a node is in its text. */
export function spanOf(node: Node): Span {
  return { from: node.startIndex, to: node.endIndex };
}

/** A node's named children, without the comments and line continuations between them. */
export function partsOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter((child) => child.type !== "comment" && child.type !== "line_continuation") ?? [];
}

/** The expression inside any parentheses. */
export function withoutParentheses(node: Node): Node {
  let inner = node;
  while (inner.type === "parenthesized_expression") {
    const [content] = partsOf(inner);
    if (!content) break;
    inner = content;
  }
  return inner;
}

/** The first syntax error, since those after it are usually its echoes. */
export function findSyntaxError(module: Node, text: string): Finding | null {
  if (module.hasError) return describeBrokenNode(innermostBrokenNode(module), text);
  for (const block of [module, ...module.descendantsOfType("block")]) {
    const finding = checkBlock(block, text);
    if (finding) return finding;
  }
  return null;
}

function innermostBrokenNode(module: Node): Node {
  let node = module;
  for (;;) {
    const child = node.children.find((candidate) => candidate.hasError || candidate.isMissing);
    if (!child) return node;
    node = child;
  }
}

function describeBrokenNode(node: Node, text: string): Finding {
  const lineLength = text.slice(node.startIndex, node.endIndex).search(/[\r\n]|$/);
  const advice = node.isMissing ? `Add the missing ${node.type}` : "Look for a missing colon, bracket or quote";
  const span = { from: node.startIndex, to: node.startIndex + lineLength };
  return error("python-syntax", span, `This is not valid Python. ${advice} here.`);
}

/** The grammar forgives uneven indentation, empty blocks and Python 2's statements. Python does not. */
function checkBlock(block: Node, text: string): Finding | null {
  const statements = partsOf(block);
  if (statements.length === 0 && block.type === "block") {
    return error("python-syntax", spanOf(block), "This block is empty. Indent its statements, or write pass.");
  }
  let expected = block.type === "module" ? "" : null;
  for (const statement of statements) {
    const isOldPrint = statement.type === "print_statement" && !/^print\s*[(>]/.test(statement.text);
    if (isOldPrint || statement.type === "exec_statement") {
      return error("python-syntax", spanOf(statement), "This is Python 2. Put the arguments in parentheses.");
    }
    const indent = indentBefore(text, statement.startIndex);
    expected ??= indent;
    if (indent !== null && indent !== expected) {
      const span = { from: statement.startIndex - indent.length, to: statement.startIndex };
      return error("python-syntax", span, "Indent this line like the other lines of its block.");
    }
  }
  return null;
}

/** Null where the offset does not open a logical line. */
function indentBefore(text: string, offset: number): string | null {
  let start = offset;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  const before = text.slice(Math.max(start - 3, 0), start);
  return /(?:^\uFEFF?|(?<!\\\r?)\n)$/.test(before) ? text.slice(start, offset) : null;
}
