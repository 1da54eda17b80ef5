import { isCollection, isMap, isPair, isScalar, isSeq, type Pair, type YAMLMap, type YAMLSeq } from "yaml";
import { Refusal } from "../refusal.ts";
import { applyEdits, BYTE_ORDER_MARK, positionAt, type Span, type TextEdit } from "../text.ts";
import { isBlank } from "./fields.ts";
import { parseSyntax, spanOf, type Syntax } from "./syntax.ts";
import { inBlock, inFlow, isInline, type Value } from "./yaml-writing.ts";

// The library would write the whole file again in its own layout. These edits touch only the characters that they must.

/** Keys and list positions, from the top of a file. */
export type Path = readonly (string | number)[];

type Collection = YAMLMap | YAMLSeq;

/** The nodes of a text that is to be edited. */
export function requireSyntax(text: string): Syntax {
  const syntax = parseSyntax(text);
  if (!("code" in syntax)) return syntax;
  throw new Refusal("invalid-yaml", `Line ${positionAt(text, syntax.span.from).line}: ${syntax.message}`);
}

/** The refusal of an edit that the file's layout does not allow. */
export function uneditable(): Refusal {
  const message =
    "This part of the file is shared by an alias, or is not in the usual form. Make the change in the YAML.";
  return new Refusal("not-editable", message);
}

/** The node at a path. It follows no alias. */
export function nodeAt(root: unknown, path: Path): unknown {
  return path.reduce((node, key) => (isSeq(node) ? node.items[Number(key)] : pairAt(node, key)?.value), root);
}

/** A mapping's first pair with this key. */
export function pairAt(node: unknown, key: Path[number]): Pair | undefined {
  return isMap(node) ? node.items.find((pair) => isScalar(pair.key) && pair.key.value === key) : undefined;
}

/** The edit that writes other text in a scalar's place. */
export function retyping(text: string, { from, to }: Span, value: string): TextEdit {
  return { from, to: from + text.slice(from, to).trimEnd().length, insert: inFlow(value) };
}

/** Sets the value of the path's last key, and makes whatever mappings lead to it. */
export function put(text: string, path: Path, value: Value): string {
  const { root } = requireSyntax(text);
  const [above, key] = [path.slice(0, -1), String(path.at(-1))];
  const owner = nodeAt(root, above);
  const entry: Value = { entries: [[key, value]] };
  if (above.length === 0 && isBlank(owner)) {
    return insertLines(applyEdits(text, [{ ...spanOf(owner), insert: "" }]), Infinity, 0, inBlock(entry));
  }
  if (above.length > 0 && isEmpty(owner)) return put(text, above, entry);
  if (!isMap(owner)) throw uneditable();
  const pair = pairAt(owner, key);
  return pair ? replaceValue(text, owner, pair, value) : addTo(text, owner, entry);
}

/** Adds entries to the end of a list, which is made where there is none. Mappings take the style of the last entry. */
export function append(text: string, path: Path, values: Value[]): string {
  if (values.length === 0) return text;
  const list = nodeAt(requireSyntax(text).root, path);
  if (isEmpty(list)) return put(text, path, values);
  if (!isSeq(list)) throw uneditable();
  const last = list.items.at(-1);
  const restyle = (value: Value): Value =>
    isMap(last) && typeof value === "object" && !Array.isArray(value)
      ? { ...value, isFlow: last.flow === true }
      : value;
  return addTo(text, list, values.map(restyle));
}

/** Removes the entries or pairs that `isGone` picks. Comments on lines of their own, above or below them, stay. */
export function removeFrom(text: string, path: Path, isGone: (item: unknown, index: number) => boolean): string {
  const owner = nodeAt(requireSyntax(text).root, path);
  if (!isCollection(owner)) return text;
  const items: readonly unknown[] = owner.items;
  const gone = items.map(isGone);
  const lastKept = gone.lastIndexOf(false);
  const spans = items.flatMap((item, index): Span[] => {
    if (!gone[index]) return [];
    if (!owner.flow) return [{ from: firstLineOf(text, owner, item), to: lineEnd(text, endOf(item)) }];
    const [from, to] = [startOf(item), endOf(item)];
    const previous = endOf(items[index - 1]);
    if (lastKept !== -1 && index > lastKept && !text.slice(previous, from).includes("#"))
      return [{ from: previous, to }];
    return [{ from, to: to + (/^\s*,\s*/.exec(text.slice(to))?.[0].length ?? 0) }];
  });
  return applyEdits(
    text,
    spans.map((span) => ({ ...span, insert: "" })),
  );
}

function isEmpty(node: unknown): boolean {
  return isBlank(node) || (isCollection(node) && node.items.length === 0);
}

function replaceValue(text: string, owner: YAMLMap, pair: Pair, value: Value): string {
  const old = pair.value;
  if (isScalar(old) && typeof value === "string" && old.value !== "") {
    return old.value === value ? text : applyEdits(text, [retyping(text, spanOf(old), value)]);
  }
  const from = spanOf(pair.key).to;
  const hasValue = spanOf(old).to > spanOf(old).from;
  const to = hasValue
    ? text.slice(0, endOf(old)).trimEnd().length
    : from + (/^[ \t]*:/.exec(text.slice(from))?.[0].length ?? 0);
  if (owner.flow || isInline(value)) return applyEdits(text, [{ from, to, insert: `: ${inFlow(value)}` }]);
  const bare = applyEdits(text, [{ from, to, insert: ":" }]);
  return insertLines(bare, lineEnd(bare, from), columnOf(text, startOf(pair)) + 2, inBlock(value));
}

function addTo(text: string, owner: Collection, addition: Value): string {
  const last: unknown = owner.items.at(-1);
  const { from } = spanOf(owner);
  if (!owner.flow) {
    const column = columnOf(text, isMap(owner) ? startOf(owner.items[0]) : from);
    return insertLines(text, lineEnd(text, endOf(last)), column, inBlock(addition));
  }
  const at = last ? endOf(last) : from + 1;
  const isOwnLine = last && lineStart(text, startOf(last)) > from;
  const gap = isOwnLine ? newlineOf(text) + " ".repeat(columnOf(text, startOf(last))) : " ";
  const insert = (last ? `,${gap}` : "") + inFlow(addition).slice(1, -1).trim();
  return applyEdits(text, [{ from: at, to: at, insert }]);
}

function insertLines(text: string, at: number, column: number, lines: readonly string[]): string {
  const [before, newline] = [text.slice(0, at), newlineOf(text)];
  const opening = before === "" || before === BYTE_ORDER_MARK || before.endsWith("\n") ? "" : newline;
  return before + opening + lines.map((line) => " ".repeat(column) + line + newline).join("") + text.slice(at);
}

function startOf(item: unknown): number {
  return spanOf(isPair(item) ? item.key : item).from;
}

/** A block's own range runs on over the comments that follow it. */
function endOf(item: unknown): number {
  if (isCollection(item) && !item.flow) return endOf(item.items.at(-1));
  return isPair(item) ? Math.max(endOf(item.key), endOf(item.value)) : spanOf(item).to;
}

/** A list's dash may stand on a line above its entry. */
function firstLineOf(text: string, owner: Collection, item: unknown): number {
  let start = lineStart(text, startOf(item));
  if (isMap(owner)) return start;
  while (start > spanOf(owner).from && !/^ *-\s/.test(text.slice(start))) start = lineStart(text, start - 1);
  return start;
}

function lineStart(text: string, offset: number): number {
  const start = offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1;
  return start === 0 && text.startsWith(BYTE_ORDER_MARK) ? 1 : start;
}

function lineEnd(text: string, offset: number): number {
  return text.indexOf("\n", offset - 1) + 1 || text.length;
}

function columnOf(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

function newlineOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}
