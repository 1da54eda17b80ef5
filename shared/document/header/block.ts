import { BYTE_ORDER_MARK, type Span } from "../../text.ts";
import { excerpt, type MappedText, withLineFeeds } from "./mapped-text.ts";
import { PYTHON_SPACE } from "./prose.ts";

/** The comment or docstring that holds a header. */
export interface HeaderBlock {
  /** With its delimiters. */
  readonly span: Span;
  readonly bodyOffset: number;
  /** What Weaver hands to its YAML loader. */
  readonly yaml: MappedText;
  /** What ends the block, and so cannot appear in it: the end of a comment, or a docstring's quotes. */
  readonly closer: string;
  /** Whether Python evaluates backslashes in it. */
  readonly escapes: boolean;
  /** The indentation that each line loses before it is read as YAML. */
  readonly margin: string;
}

/** Why a header or a YAML file cannot be read. The span is in the file's offsets. */
export interface HeaderFailure {
  readonly code: string;
  readonly message: string;
  readonly span: Span;
}

const NOT_SPACE = new RegExp(`[^${PYTHON_SPACE}]|$`, "g");

/** Finds the block comment that opens a SQL or DAX file. It does not nest, and YAML's quotes do not shield its end. */
export function findComment(text: string): HeaderBlock | HeaderFailure {
  const from = skipSpace(text, text.startsWith(BYTE_ORDER_MARK) ? 1 : 0);
  if (!text.startsWith("/*", from)) {
    const message = "The file must open with a /* ... */ header. Add one, or move what comes before it below it.";
    return { code: "header-missing", message, span: restOfLine(text, from) };
  }
  const end = text.indexOf("*/", from + 2);
  if (end === -1) {
    const message = "The header is never closed. Add */ after its last key.";
    return { code: "header-unclosed", message, span: { from, to: from + 2 } };
  }
  let [first, last] = [from + 2, end];
  while (text[first] === "\n") first++;
  while (last > first && text[last - 1] === "\n") last--;
  return {
    span: { from, to: end + 2 },
    bodyOffset: skipSpace(text, end + 2),
    yaml: withLineFeeds(excerpt(text, first, last)),
    closer: "*/",
    escapes: false,
    margin: "",
  };
}

/** From an offset to the end of its line. */
export function restOfLine(text: string, from: number): Span {
  return { from, to: from + text.slice(from).search(/[\r\n]|$/) };
}

function skipSpace(text: string, from: number): number {
  NOT_SPACE.lastIndex = from;
  return NOT_SPACE.exec(text)?.index ?? text.length;
}
