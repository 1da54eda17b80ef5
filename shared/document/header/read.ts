import { BYTE_ORDER_MARK, type Span } from "../../text.ts";
import type { Language } from "../kinds.ts";
import { findComment, type HeaderBlock, type HeaderFailure } from "./block.ts";
import { findDocstring } from "./docstring.ts";
import { excerpt, fileSpan, type MappedText, withLineFeeds } from "./mapped-text.ts";
import { loadYaml } from "./yaml-load.ts";
import { entryOf, YamlFault, type YamlMapping, type YamlPath, type YamlValue } from "./yaml-value.ts";

/** YAML that was read. Every span is in the whole file's offsets. */
export interface YamlDocument {
  readonly ok: true;
  /** The whole file. */
  readonly text: string;
  readonly mapping: YamlMapping;
  /** A header with its delimiters, or the whole of a YAML file. */
  readonly span: Span;
  /** The first character after the header that is not white space. */
  readonly bodyOffset: number;
  /** Where the path leads nowhere, the span of the last thing on it that exists. */
  spanOf(path: YamlPath, part: "key" | "value"): Span;
}

export interface Header extends YamlDocument {
  readonly block: HeaderBlock;
}

export interface ReadFailure extends HeaderFailure {
  readonly ok: false;
  /** Set where the header was found and its YAML is bad. */
  readonly bodyOffset: number | null;
}

/** Finds and reads a document's header as Weaver does. `text` keeps its byte order mark and line ends. */
export function readHeader(text: string, language: Language): Header | ReadFailure {
  const block = language === "python" ? findDocstring(text) : findComment(text);
  if ("code" in block) return { ok: false, ...block, bodyOffset: null };
  const document = readMapping(text, block.yaml, block.span, block.bodyOffset);
  return document.ok ? { ...document, block } : document;
}

/** Reads a file that is all YAML. One with no value in it fails with the code `yaml-empty`. */
export function readYaml(text: string): YamlDocument | ReadFailure {
  const span = { from: text.startsWith(BYTE_ORDER_MARK) ? 1 : 0, to: text.length };
  return readMapping(text, withLineFeeds(excerpt(text, span.from, span.to)), span, text.length);
}

function readMapping(text: string, yaml: MappedText, span: Span, bodyOffset: number): YamlDocument | ReadFailure {
  let mapping: YamlValue;
  try {
    mapping = loadYaml(yaml.text);
  } catch (error) {
    if (!(error instanceof YamlFault)) throw error;
    return { ok: false, code: error.code, message: error.message, span: fileSpan(yaml, error.at), bodyOffset };
  }
  if (mapping.kind !== "mapping") {
    const code = mapping.kind === "null" ? "yaml-empty" : "yaml-not-mapping";
    const message = 'Weaver expects keys here. Write each as "Key: value", with a space after the colon.';
    return { ok: false, code, message, span, bodyOffset };
  }
  return {
    ok: true,
    text,
    mapping,
    span,
    bodyOffset,
    spanOf: (path, part) => fileSpan(yaml, locate(mapping, path, part)),
  };
}

function locate(value: YamlValue, [step, ...rest]: YamlPath, part: "key" | "value"): Span {
  if (step === undefined) return value.at;
  if (value.kind === "list") {
    const item = typeof step === "number" ? value.items[step] : undefined;
    return item ? locate(item, rest, part) : value.at;
  }
  if (value.kind !== "mapping") return value.at;
  const entry = typeof step === "number" ? value.entries[step] : entryOf(value, step);
  if (!entry) return value.at;
  // A value that is left out has no text to point at.
  const isBlank = entry.value.at.from === entry.value.at.to;
  return isBlank || (part === "key" && rest.length === 0) ? entry.key.at : locate(entry.value, rest, part);
}
