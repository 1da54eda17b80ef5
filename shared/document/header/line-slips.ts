import { applyEdits, type Span } from "../../text.ts";
import { error, warning, type Finding } from "../finding.ts";
import type { Language } from "../kinds.ts";
import { findComment } from "./block.ts";
import { findDocstring } from "./docstring.ts";
import { readHeader, type ReadFailure } from "./read.ts";

/** A slip in typing a header's line. What it lacks goes at the start or the end of what `pattern` matches. */
interface Slip {
  readonly pattern: RegExp;
  readonly insert: string;
  readonly at: keyof Span;
  readonly title: string;
  readonly message: string;
}

const SLIPS: readonly Slip[] = [
  {
    pattern: /^[A-Z][a-z]+(?: [A-Za-z]+){0,2}:(?=[^\s/\\])/gm,
    insert: " ",
    at: "to",
    title: "Add a space after the colon",
    message: "YAML needs a space after a key's colon. Add one.",
  },
  {
    pattern: /^(?:(?:Assumption|Test|Table|View|Folder) ID|Description|Lineage|Notes|Primary key)(?= +[^\s:])/gm,
    insert: ":",
    at: "to",
    title: "Add the colon",
    message: "This key has no colon. Add one.",
  },
  {
    pattern: /^[\p{L}\p{N}(][^:\r\n]*$/gmu,
    insert: "  ",
    at: "from",
    title: "Indent the line",
    message: 'This line has no key. If it continues the line above, indent it. If not, write it as "Key: value".',
  },
];

/** Names the slip that alone keeps a header from being read, since YAML often fails only on a later line. */
export function findLineSlip(text: string, language: Language, failure: ReadFailure): Finding | null {
  if (failure.code !== "yaml-syntax") return null;
  const block = language === "python" ? findDocstring(text) : findComment(text);
  if ("code" in block) return null;
  const { from, to } = block.span;
  for (const { pattern, insert, at, title, message } of SLIPS) {
    const spans = Array.from(text.slice(from, to).matchAll(pattern), ({ 0: written, index }) => {
      return { from: from + index, to: from + index + written.length };
    });
    const edits = spans.map((span) => ({ from: span[at], to: span[at], insert }));
    const [first] = spans;
    if (first && readHeader(applyEdits(text, edits), language).ok) {
      return error(failure.code, first, message, { title, kind: "edit", edits });
    }
  }
  return null;
}

/** Warns where a value, such as a path with a wildcard, closes a comment header and leaves its rest in the body. */
export function checkEarlyEnd(text: string, header: Span): Finding[] {
  const from = header.to - "*/".length;
  const nextEnd = text.indexOf("*/", header.to);
  if (nextEnd === -1 || text[nextEnd - 1] !== "\n" || text[from - 1] === "\n") return [];
  if (text.slice(header.to, nextEnd).includes("/*")) return [];
  const message = "This */ ends the header, so Weaver runs the rest of it as code. Reword the value without */.";
  return [warning("header-ends-early", { from, to: header.to }, message)];
}
