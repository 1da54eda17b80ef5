import type { Span } from "../../text.ts";

/** Every value knows where it is written, in the YAML's own offsets. `spanOf` gives the file's. */
interface Written {
  readonly at: Span;
}

export interface YamlText extends Written {
  readonly kind: "text";
  readonly text: string;
  /** Whether it is written as a `|` or `>` block. */
  readonly block: boolean;
}

/** A scalar that is not text. `source` is its spelling. */
export type YamlLiteral = Written & { readonly source: string } & (
    | { readonly kind: "boolean"; readonly value: boolean }
    | { readonly kind: "integer" | "float"; readonly value: number }
    | { readonly kind: "date" | "binary" | "null" }
  );

export interface YamlList extends Written {
  readonly kind: "list";
  readonly items: readonly YamlValue[];
}

export interface YamlEntry {
  readonly key: YamlText | YamlLiteral;
  readonly value: YamlValue;
}

export interface YamlMapping extends Written {
  readonly kind: "mapping";
  /** In order, with those merged by `<<` first. */
  readonly entries: readonly YamlEntry[];
}

/** A value as PyYAML's safe loader types it. */
export type YamlValue = YamlText | YamlLiteral | YamlList | YamlMapping;

/** Keys, and indexes into a list or into a mapping's entries. */
export type YamlPath = readonly (string | number)[];

/** Stops the reading of some YAML. `at` is in the YAML's own offsets. */
export class YamlFault extends Error {
  readonly code: string;
  readonly at: Span;

  constructor(code: string, message: string, at: Span) {
    super(message);
    this.code = code;
    this.at = at;
  }
}

/** The entry with this text for a key. */
export function entryOf(mapping: YamlMapping, key: string): YamlEntry | undefined {
  return mapping.entries.find((entry) => entry.key.kind === "text" && entry.key.text === key);
}

/** The value under a key: undefined where the key is absent, and of kind "null" where it is there with no value. */
export function valueOf(mapping: YamlMapping, key: string): YamlValue | undefined {
  return entryOf(mapping, key)?.value;
}

/** A key as a message should show it. */
export function keyName(key: YamlEntry["key"]): string {
  return key.kind === "text" ? key.text : key.source;
}
