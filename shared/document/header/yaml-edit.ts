import type { Span, TextEdit } from "../../text.ts";
import type { KeyValue } from "./field-values.ts";
import { spellFlowItem, spellFolded, type Spelling, spellText } from "./yaml-spelling.ts";
import { entryOf, keyName, type YamlEntry, type YamlList, type YamlMapping, type YamlValue } from "./yaml-value.ts";

/** A header's YAML, as edits to it are worked out. They are in its offsets, with line feeds. */
export interface EditableYaml {
  readonly text: string;
  readonly mapping: YamlMapping;
  readonly spelling: Spelling;
}

const STEP = "  ";

/** A value as a form shows it, without the line break that ends a `|` block. Null where it is not text. */
export function shownText(value: YamlValue): string | null {
  if (value.kind !== "text") return null;
  return value.block ? value.text.replace(/\n$/, "") : value.text;
}

/** What follows a key's colon, for a key at this indentation. */
export function spellValue(value: NonNullable<KeyValue>, spelling: Spelling, indent: string): string {
  if (typeof value === "string") return ` ${spellText(value, spelling, indent + STEP)}`;
  return value.length === 0 ? " []" : value.map((text) => spellItem(text, spelling, indent + STEP)).join("");
}

/** Sets, adds or removes one key. A new key goes before the first key that `precedes` accepts, or last. */
export function editKey(
  yaml: EditableYaml,
  key: string,
  value: KeyValue,
  precedes: (key: string) => boolean,
): TextEdit[] {
  const entry = entryOf(yaml.mapping, key);
  if (value === null) return entry ? [removeLines(yaml.text, { from: entry.key.at.from, to: entry.value.at.to })] : [];
  if (!entry) return [addKey(yaml, key, value, precedes)];
  const old = entry.value;
  if (typeof value !== "string" && value.length > 0 && old.kind === "list" && old.items.length > 0) {
    return editItems(yaml, old, value);
  }
  return [replaceValue(yaml, entry, value)];
}

function addKey(
  yaml: EditableYaml,
  key: string,
  value: NonNullable<KeyValue>,
  precedes: (key: string) => boolean,
): TextEdit {
  const { text, mapping } = yaml;
  const { entries } = mapping;
  const later = entries.findIndex((entry, index) => index > 0 && precedes(keyName(entry.key)));
  const end = lineEnd(text, (entries[later - 1]?.value ?? mapping).at.to);
  const isSpaced = entries.length < 2 || /\n *\n *$/.test(text.slice(0, entries.at(-1)?.key.at.from));
  const indent = indentAt(text, mapping.at.from);
  const insert = `${isSpaced ? "\n\n" : "\n"}${indent}${key}:${spellValue(value, yaml.spelling, indent)}`;
  return { from: end, to: end, insert };
}

function replaceValue(yaml: EditableYaml, { key, value: old }: YamlEntry, value: NonNullable<KeyValue>): TextEdit {
  const { text, spelling } = yaml;
  const indent = indentAt(text, key.at.from);
  if (typeof value === "string" && old.kind === "text") return replaceScalar(yaml, old, value, indent);
  const from = text.indexOf(":", key.at.to) + 1;
  const comment = /(?: +#.*)?$/.exec(text.slice(from, lineEnd(text, from)))?.[0] ?? "";
  const to = Math.max(old.at.to, lineEnd(text, from));
  return { from, to, insert: withComment(spellValue(value, spelling, indent), comment) };
}

/** Keeps the value's comment, which a block carries on its first line and any other value after its last. */
function replaceScalar({ text, spelling }: EditableYaml, old: YamlValue, value: string, indent: string): TextEdit {
  const { from } = old.at;
  const wasBlock = /[|>]/.test(text.charAt(from));
  const blockIndent = wasBlock ? /\n( +)\S/.exec(text.slice(from, old.at.to))?.[1] : undefined;
  const spell = text[from] === ">" ? spellFolded : spellText;
  const spelled = spell(value, spelling, blockIndent ?? indent + STEP);
  const to = lineEnd(text, old.at.to);
  const tail = wasBlock ? text.slice(from, lineEnd(text, from)).replace(/^.[-+\d]*/, "") : text.slice(old.at.to, to);
  if (!wasBlock && !spelled.includes("\n") && !tail.startsWith("#")) return { ...old.at, insert: spelled };
  return { from, to, insert: withComment(spelled, tail.replace(/^#/, " #")) };
}

/** Touches only the items that differ. */
function editItems(yaml: EditableYaml, list: YamlList, wanted: readonly string[]): TextEdit[] {
  const { items } = list;
  const shown = items.map(shownText);
  const edits: TextEdit[] = [];
  let [nextItem, nextText] = [0, 0];
  const closeGap = (item: number, text: number): void => {
    edits.push(...replaceItems(yaml, list, { from: nextItem, to: item }, wanted.slice(nextText, text)));
    [nextItem, nextText] = [item + 1, text + 1];
  };
  wanted.forEach((text, index) => {
    const kept = wanted.length === items.length ? (shown[index] === text ? index : -1) : shown.indexOf(text, nextItem);
    if (kept !== -1) closeGap(kept, index);
  });
  closeGap(items.length, wanted.length);
  return edits;
}

/** Replaces a run of items, given by their indexes. Either the run or the texts may be empty. */
function replaceItems(yaml: EditableYaml, list: YamlList, run: Span, texts: readonly string[]): TextEdit[] {
  const { text, spelling } = yaml;
  const old = list.items.slice(run.from, run.to);
  if (text[list.at.from] === "[")
    return replaceFlowItems(
      list,
      run,
      texts.map((item) => spellFlowItem(item, spelling)),
    );

  const indent = indentAt(text, list.at.from);
  const edits = old.map((item, index) => {
    const replacement = texts[index];
    return replacement === undefined ? removeLines(text, item.at) : replaceScalar(yaml, item, replacement, indent);
  });
  const insert = texts
    .slice(old.length)
    .map((item) => spellItem(item, spelling, indent))
    .join("");
  if (insert === "") return edits;
  const previous = list.items[run.to - 1];
  const end = previous ? lineEnd(text, previous.at.to) : endOfTextBefore(text, list.at.from);
  return [...edits, { from: end, to: end, insert }];
}

function replaceFlowItems({ items }: YamlList, run: Span, spelled: readonly string[]): TextEdit[] {
  const [before, first, last, after] = [run.from - 1, run.from, run.to - 1, run.to].map((index) => items[index]?.at);
  if (run.from === run.to && spelled.length === 0) return [];
  if (first && after)
    return [{ from: first.from, to: after.from, insert: spelled.map((item) => `${item}, `).join("") }];
  if (before && last) return [{ from: before.to, to: last.to, insert: spelled.map((item) => `, ${item}`).join("") }];
  return first && last ? [{ from: first.from, to: last.to, insert: spelled.join(", ") }] : [];
}

function spellItem(text: string, spelling: Spelling, indent: string): string {
  return `\n${indent}- ${spellText(text, spelling, indent + STEP)}`;
}

/** Removes the lines of a span with the blank lines above them, or at the top of the header those below. */
function removeLines(text: string, span: Span): TextEdit {
  const from = endOfTextBefore(text, span.from);
  const to = lineEnd(text, span.to);
  if (from > 0) return { from, to, insert: "" };
  return { from: span.from, to: to + text.slice(to).search(/\S|$/), insert: "" };
}

function withComment(spelled: string, comment: string): string {
  return spelled.replace(/\n|$/, (end) => comment + end);
}

/** The end of the last line that is above this offset and not blank. Zero where there is none. */
function endOfTextBefore(text: string, offset: number): number {
  const { length } = text.slice(0, text.lastIndexOf("\n", offset) + 1).trimEnd();
  return length === 0 ? 0 : lineEnd(text, length);
}

function lineEnd(text: string, offset: number): number {
  const end = text.indexOf("\n", offset);
  return end === -1 ? text.length : end;
}

function indentAt(text: string, offset: number): string {
  return " ".repeat(offset - text.lastIndexOf("\n", offset) - 1);
}
