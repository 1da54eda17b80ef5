import stringWidth from "string-width";
import { BYTE_ORDER_MARK, type Span } from "../../../shared/text.ts";
import { printable, styled, type Style } from "./terminal-text.ts";

/** The most columns shown of a line, of which the first few lead up to the problem. */
const MAX_WIDTH = 120;
const LEAD_IN_WIDTH = 40;
const TAB = "    ";
const CUT = "…";
const PLAIN = /^[ -~]*$/;

let graphemes: Intl.Segmenter | undefined;

/** The numbered line on which a span starts, and carets below the span. A long line is cut around the span. */
export function excerpt(text: string, span: Span, line: number, style: Style): string[] {
  const from = Math.min(span.from, text.length);
  // Bounded, so that many problems on one huge line do not each cost its whole length.
  const reach = MAX_WIDTH * 4;
  const behind = text.slice(Math.max(from - reach, text.startsWith(BYTE_ORDER_MARK) ? 1 : 0), from);
  const [ahead = ""] = text.slice(from, from + reach).split(/\r?\n/, 1);
  const spanLength = Math.max(span.to - from, 0);

  const before = shown(behind.slice(behind.lastIndexOf("\n") + 1));
  const marked = shown(ahead.slice(0, spanLength));
  const after = shown(ahead.slice(spanLength));

  const lead = lastColumns(before, Math.max(LEAD_IN_WIDTH, MAX_WIDTH - stringWidth(marked + after)));
  const indent = stringWidth(lead);
  const rest = firstColumns(marked + after, MAX_WIDTH - indent);
  const carets = "^".repeat(Math.max(Math.min(stringWidth(marked), stringWidth(rest)), 1));
  const number = String(line).padStart(4);
  return [
    `${styled("dim", `${number} |`)} ${lead}${rest}`.trimEnd(),
    `${styled("dim", `${" ".repeat(number.length)} |`)} ${" ".repeat(indent)}${styled(style, carets)}`,
  ];
}

/** A tab becomes spaces, as terminals and CI logs disagree on where one ends. */
function shown(text: string): string {
  return printable(text.replaceAll("\t", TAB));
}

function firstColumns(text: string, width: number): string {
  return stringWidth(text) <= width ? text : fitting(charactersOf(text), width - 1).join("") + CUT;
}

function lastColumns(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  return (
    CUT +
    fitting(charactersOf(text).toReversed(), width - 1)
      .toReversed()
      .join("")
  );
}

function fitting(characters: readonly string[], width: number): string[] {
  let used = 0;
  return characters.filter((character) => used <= width && (used += stringWidth(character)) <= width);
}

function charactersOf(text: string): string[] {
  if (PLAIN.test(text)) return text.split("");
  graphemes ??= new Intl.Segmenter();
  return Array.from(graphemes.segment(text), ({ segment }) => segment);
}
