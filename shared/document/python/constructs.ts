import type { Node } from "web-tree-sitter";
import { error, type Finding } from "../finding.ts";

/** Says what is wrong with a node, or gives a falsy value where nothing is. */
type Rule = (node: Node) => string | false;

const NUMBER = /^(?:0(?:_?0)*|[1-9](?:_?\d)*|\d(?:_?\d)*j|0x(?:_?[\da-f])+|0o(?:_?[0-7])+|0b(?:_?[01])+)$/i;
const STRING_START = /^(?:[rubft]|[bft]r|r[bft])?["']/i;
const BAD_BYTE_ESCAPE = /\\x(?![\da-fA-F]{2})/;
const BAD_TEXT_ESCAPE =
  /\\(?:x(?![\da-fA-F]{2})|u(?![\da-fA-F]{4})|U(?!00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|N(?!\{[\w -]+\}))/;
const KEYWORDS =
  "False|None|True|and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield";
const KEYWORD_AS_NAME = new RegExp(
  String.raw`(?<=\.|\b(?:def|class|import|as) +)(?:${KEYWORDS})\b|\b(?:${KEYWORDS})(?= *=(?!=))`,
  "g",
);
const TAKES_AS = new Set(["with_clause", "except_clause", "case_clause"]);
const PYTHON_2 = "This is Python 2.";

const RULES: Readonly<Record<string, Rule>> = {
  argument_list: checkArguments,
  parameters: checkParameters,
  lambda_parameters: checkParameters,
  string: checkString,
  concatenated_string: ({ namedChildren }) =>
    new Set(namedChildren.filter(({ type }) => type === "string").map(({ text }) => /^r?b/i.test(text))).size > 1 &&
    "Bytes and text cannot be joined. Give every part a b, or none.",
  integer: ({ text }) =>
    !NUMBER.test(text) && "This is not a number to Python. Remove any leading zero or trailing letter.",
  print_statement: ({ text }) => !/^print\s*[(>[*+-]/.test(text) && `${PYTHON_2} Put the arguments in parentheses.`,
  exec_statement: () => `${PYTHON_2} Put the arguments in parentheses.`,
  "<>": () => "Python has no <>. Write !=.",
  raise_statement: (node) => has(node, "expression_list") && `${PYTHON_2} Write raise Error(message).`,
  except_clause: (node) => has(node, ",") && `${PYTHON_2} Put several types in parentheses, or write as before a name.`,
  try_statement: (node) =>
    !has(node, "except_clause") && !has(node, "finally_clause") && "Add an except or a finally to this try.",
  for_in_clause: (node) =>
    has(node, ",") && "A comma cannot follow in here. Put parentheses around the sequence or the generator.",
  import_from_statement: checkImportList,
  import_statement: checkImportList,
  named_expression: ({ parent }) =>
    ["expression_statement", "assignment"].includes(parent?.type ?? "") &&
    "Write = here, or put parentheses around the :=.",
  as_pattern: (node) => !mayTakeAs(node) && "Python takes as only in import, with, except and case. Remove it.",
  augmented_assignment: ({ firstChild }) =>
    firstChild?.type === "pattern_list" && "This operator assigns to one name. Name one.",
  delete_statement: (node) =>
    has(node, "call") && "A call cannot be deleted. Name a variable, an attribute or an item.",
};
const CHECKED_TYPES = Object.keys(RULES);

/** The first construct that the grammar accepts and Python's own parser does not. */
export function checkConstructs(module: Node, text: string): Finding | null {
  for (const node of module.descendantsOfType(CHECKED_TYPES)) {
    const message = RULES[node.type]?.(node);
    if (message) return error("python-syntax", { from: node.startIndex, to: node.endIndex }, message);
  }
  for (const { 0: word, index: from } of text.matchAll(KEYWORD_AS_NAME)) {
    const to = from + word.length;
    if (module.descendantForIndex(from, to)?.type !== "identifier") continue;
    return error("python-syntax", { from, to }, `${word} is a keyword of Python's. Choose another name.`);
  }
  return null;
}

function has(node: Node, type: string): boolean {
  return node.children.some((child) => child.type === type);
}

function mayTakeAs(node: Node): boolean {
  let { parent } = node;
  while (parent && parent.type !== "block" && !TAKES_AS.has(parent.type)) ({ parent } = parent);
  return TAKES_AS.has(parent?.type ?? "");
}

function typesIn(node: Node): string[] {
  return node.namedChildren.filter((child) => !child.isExtra).map((child) => child.type);
}

function checkImportList({ text }: Node): string | false {
  return text.endsWith(",") && "Remove the last comma, or put the names in parentheses.";
}

function checkArguments(node: Node): string | false {
  if (node.namedChildCount < 2) return false;
  let [seenName, seenMapping] = [false, false];
  for (const type of typesIn(node)) {
    if (type === "dictionary_splat") seenMapping = true;
    else if (type === "keyword_argument") seenName = true;
    else if (seenMapping || (seenName && type !== "list_splat")) {
      return "An argument with no name follows one that has a name. Move it forward, or name it.";
    }
  }
  return false;
}

function checkParameters(node: Node): string | false {
  const parameters = node.namedChildren.filter((child) => !child.isExtra);
  if (parameters.at(-1)?.type === "keyword_separator") return "Name a parameter after the *, or remove it.";
  if (parameters.slice(0, -1).some(({ text }) => text.startsWith("**"))) return "Move the ** parameter to the end.";
  let seenDefault = false;
  for (const { type, text } of parameters) {
    if (text.startsWith("*")) break;
    if (type.endsWith("default_parameter")) seenDefault = true;
    else if (seenDefault && text !== "/")
      return "A parameter with no default follows one that has a default. Move it forward.";
  }
  return false;
}

function checkString({ text }: Node): string | false {
  if (!STRING_START.test(text)) return `${PYTHON_2} Write the string in plain quotes.`;
  const prefix = text.slice(0, text.search(/["']/)).toLowerCase();
  if (prefix.includes("b") && /\P{ASCII}/u.test(text)) return "Bytes hold only ASCII. Write the others as \\x escapes.";
  const badEscape = prefix.includes("b") ? BAD_BYTE_ESCAPE : BAD_TEXT_ESCAPE;
  return (
    !prefix.includes("r") &&
    badEscape.test(text.replaceAll("\\\\", "")) &&
    "A backslash here starts an escape that is not complete. Double it, or put r before the string."
  );
}
