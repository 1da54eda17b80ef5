import type { Node } from "web-tree-sitter";
import type { Span } from "../../text.ts";
import { error, type Finding } from "../finding.ts";
import { replacement, type Fix } from "../fix.ts";
import type { DocumentKind } from "../kinds.ts";
import { classEdits, shadowRefusal } from "../rename.ts";
import { withArticle } from "../spelling.ts";
import { partsOf, spanOf, withoutParentheses } from "./syntax.ts";

const WEAVER_BASES = new Set(["Assumption", "Test", "Table", "View", "Folder"]);

/** What a Python document's class has to be. */
export interface ClassContract {
  readonly text: string;
  readonly kind: DocumentKind;
  /** Null where the file's name is itself wrong, and so no guide. */
  readonly name: string | null;
  /** Where to report that there is no class. */
  readonly fallback: Span;
}

/** Checks that a module has one class of Weaver's, with the right name, base and methods. */
export function checkWeaverClass(module: Node, contract: ClassContract): Finding[] {
  const classes = definitionsIn(module, "class_definition");
  const candidates = classes.filter((node) => basesOf(node).some((base) => WEAVER_BASES.has(base)));
  const main = candidates.find((node) => nameOf(node) === contract.name) ?? candidates[0];
  if (!main) {
    const namesake = classes.find((node) => nameOf(node) === contract.name);
    const message = `Define class ${contract.name ?? "Schema__Object"}(${contract.kind}) at the top level. Weaver matches the base by its name, so an alias or an indirect base does not count.`;
    return [error("class-missing", namesake ? nameSpan(namesake) : contract.fallback, message)];
  }
  const extraMessage = `A file holds one Weaver class, and this one has ${nameOf(main)}. Move this to its own file.`;
  return [
    ...candidates.filter((node) => node !== main).map((node) => error("class-repeated", nameSpan(node), extraMessage)),
    ...checkName(main, contract),
    ...checkBase(main, contract.kind),
    ...checkMethods(main, contract.kind),
  ];
}

function checkName(node: Node, { name, text }: ClassContract): Finding[] {
  if (name === null || nameOf(node) === name) return [];
  const fixes: Fix[] =
    /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) && !shadowRefusal(text, name)
      ? [{ title: `Rename the class to ${name}`, kind: "edit", edits: classEdits(text, nameOf(node), name) }]
      : [];
  return [
    error("class-name-mismatch", nameSpan(node), `Rename this class to ${name}, to match the file's name.`, ...fixes),
  ];
}

function checkBase(node: Node, kind: DocumentKind): Finding[] {
  if (basesOf(node).includes(kind)) return [];
  const span = spanOf(node.childForFieldName("superclasses") ?? node);
  return [error("class-wrong-base", span, `The header declares ${withArticle(kind)}, so inherit from ${kind}.`)];
}

function checkMethods(node: Node, kind: DocumentKind): Finding[] {
  const methods = definitionsIn(node.childForFieldName("body"), "function_definition");
  const named = (name: string): Node[] => methods.filter((method) => nameOf(method) === name);
  const findings = (kind === "Test" ? ["expected", "actual"] : ["read"]).flatMap((name) => {
    const [method, repeat] = named(name);
    if (!method) return [error("method-missing", nameSpan(node), `Add def ${name}(self) to this class.`)];
    if (repeat) return [error("method-repeated", nameSpan(repeat), `${name}() is defined twice. Remove one.`)];
    if (method.firstChild?.type !== "async") return [];
    const fix = replacement("Remove async", { from: method.startIndex, to: nameSpan(method).from }, "def ");
    return [error("method-async", nameSpan(method), `Weaver calls ${name}() directly. Remove async.`, fix)];
  });
  const forbidden = kind === "Test" ? named("read") : [];
  const message = "A Test compares expected() with actual(). Remove read().";
  return [...findings, ...forbidden.map((method) => error("method-not-allowed", nameSpan(method), message))];
}

function definitionsIn(block: Node | null, type: string): Node[] {
  return partsOf(block)
    .map((node) => (node.type === "decorated_definition" ? (node.childForFieldName("definition") ?? node) : node))
    .filter((node) => node.type === type);
}

function basesOf(node: Node): string[] {
  return partsOf(node.childForFieldName("superclasses"))
    .map(withoutParentheses)
    .map((base) => (base.childForFieldName("attribute") ?? base).text);
}

function nameOf(definition: Node): string {
  return definition.childForFieldName("name")?.text.normalize("NFKC") ?? "";
}

function nameSpan(definition: Node): Span {
  return spanOf(definition.childForFieldName("name") ?? definition);
}
