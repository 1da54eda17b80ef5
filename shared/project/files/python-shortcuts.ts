import type { Node } from "web-tree-sitter";
import { error, type Finding, type Located } from "../../document/finding.ts";
import { strip } from "../../document/header/prose.ts";
import { isLogicalName, objectId, twoPartName } from "../../document/identity.ts";
import {
  findSyntaxError,
  partsOf,
  spanOf,
  withoutParentheses,
  withPythonTree,
  type PythonParser,
} from "../../document/python/syntax.ts";
import { didYouMean, foldCase, listed } from "../../document/spelling.ts";
import { checkTarget, type Shortcut, type ShortcutsFile } from "./shortcut.ts";

const PARAMETERS = ["shortcut_type", "target_type", "target", "workspace"];
const CONSTANTS = new Set(["string", "concatenated_string", "integer", "float", "true", "false", "none", "ellipsis"]);

type Arguments = ReadonlyMap<string, Node>;

/** Reads a Lakehouse's shortcuts.py, without running it. */
export function readPythonShortcuts(text: string, itemId: string, python: PythonParser): ShortcutsFile {
  return withPythonTree(python, text, (module) => {
    const syntaxError = findSyntaxError(module, text);
    if (syntaxError) return { shortcuts: [], findings: [syntaxError] };
    const findings: Finding[] = [];
    const shortcuts = partsOf(module).flatMap((statement) => readStatement(statement, itemId, findings) ?? []);
    return { shortcuts, findings: [...findings, ...checkVariables(shortcuts)] };
  });
}

/** A table and a folder have different identities, and still cannot share a variable. */
function checkVariables(shortcuts: readonly Shortcut[]): Finding[] {
  const types = new Map<string, Shortcut["type"]>();
  return shortcuts.flatMap(({ name, type, span }) => {
    const variable = foldCase(name.replace(".", "__"));
    const earlier = types.get(variable) ?? type;
    types.set(variable, earlier);
    return earlier === type
      ? []
      : [error("name-collision", span, `A ${earlier} shortcut above has this name. Rename one of them.`)];
  });
}

function refuse(findings: Finding[], node: Node, message: string): null {
  findings.push(error("invalid-shortcut", spanOf(node), message));
  return null;
}

function readStatement(statement: Node, itemId: string, findings: Finding[]): Shortcut | null {
  const [first] = statement.type === "expression_statement" ? partsOf(statement) : [];
  const expression = withoutParentheses(first ?? statement);
  if (statement.type.includes("import") || CONSTANTS.has(expression.type)) return null;
  const variable = expression.childForFieldName("left");
  const right = expression.childForFieldName("right");
  const call = right && withoutParentheses(right);
  const isAssignment = expression.type === "assignment" && !expression.childForFieldName("type");
  if (!isAssignment || variable?.type !== "identifier" || call?.childForFieldName("function")?.text !== "Shortcut") {
    return refuse(
      findings,
      statement,
      "Weaver reads this file without running it. Keep to imports and Name = Shortcut(…).",
    );
  }
  return readDeclaration(variable, readArguments(call, findings), itemId, findings);
}

function readArguments(call: Node, findings: Finding[]): Arguments {
  const values = new Map<string, Node>();
  partsOf(call.childForFieldName("arguments")).forEach((argument, position) => {
    const isNamed = argument.type === "keyword_argument";
    const name = (isNamed ? argument.childForFieldName("name")?.text : PARAMETERS[position]) ?? "";
    if (!PARAMETERS.includes(name)) {
      refuse(
        findings,
        argument,
        `Shortcut takes ${listed(PARAMETERS, "and")}.${didYouMean(name, PARAMETERS) || " Remove this."}`,
      );
    } else if (values.has(name)) refuse(findings, argument, `${name} is given twice. Remove one.`);
    else values.set(name, withoutParentheses((isNamed ? argument.childForFieldName("value") : null) ?? argument));
  });
  return values;
}

function readDeclaration(variable: Node, values: Arguments, itemId: string, findings: Finding[]): Shortcut | null {
  function read(parameter: string): Located | null {
    const node = values.get(parameter);
    if (!node) return refuse(findings, variable, `Give this shortcut a ${parameter}.`);
    const value = stringValue(node);
    if (value !== null) return { value, span: spanOf(node) };
    return refuse(findings, node, `Write ${parameter} as a plain string. Weaver does not evaluate expressions here.`);
  }
  function choose<Choice extends string>(parameter: string, choices: readonly Choice[]): Choice | null {
    const written = read(parameter);
    const choice = choices.find((candidate) => candidate === written?.value);
    if (written && !choice) {
      findings.push(error("invalid-shortcut", written.span, `Write ${listed(choices, "or")} for ${parameter}.`));
    }
    return choice ?? null;
  }

  const type = choose("shortcut_type", ["table", "folder", "schema"]);
  const targetType = choose("target_type", ["logical", "physical"]);
  const written = read("target");
  const workspace = values.get("workspace");
  if (workspace && workspace.type !== "none") {
    if (targetType === "logical") refuse(findings, workspace, "A logical target is in this project. Remove workspace.");
    else if (!isLogicalName(read("workspace")?.value ?? "unread")) {
      refuse(findings, workspace, "Write the workspace's name, with no / \\ . or : in it.");
    }
  }
  if (!type) return null;
  const name = type === "schema" ? variable.text : twoPartName(variable.text, "__");
  if (name === null) return refuse(findings, variable, `Name a ${type} shortcut Schema__Object.`);
  const id = type === "schema" ? `${itemId}/${name}` : objectId(itemId, name, type === "folder" ? "Files" : "Tables");
  const target = targetType && written && { ...written, value: strip(written.value) };
  const shortcut: Shortcut = { id, type, name, span: spanOf(variable), logical: targetType === "logical", target };
  const elsewhere = workspace && stringValue(workspace);
  return checkTarget(elsewhere ? { ...shortcut, workspace: elsewhere } : shortcut, findings);
}

function stringValue(node: Node): string | null {
  if (node.type === "concatenated_string") {
    const parts = partsOf(node).map(stringValue);
    return parts.includes(null) ? null : parts.join("");
  }
  const opener = node.type === "string" ? node.firstChild?.text : undefined;
  if (opener === undefined || /[bft]/i.test(opener)) return null;
  const content = node.text.slice(opener.length, -(node.lastChild?.text.length ?? 1));
  return /r/i.test(opener) ? content : unescape(content);
}

/** Only the escapes that can spell part of a name. Any other leaves a backslash, which no name may hold. */
function unescape(content: string): string {
  return content.replaceAll(/\\(?:\r?\n|['"\\]|x[\da-f]{2}|u[\da-f]{4})/gi, (escape) => {
    if (/^.[xu]/i.test(escape)) return String.fromCharCode(Number.parseInt(escape.slice(2), 16));
    return escape.slice(1).trim();
  });
}
