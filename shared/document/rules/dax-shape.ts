import { error, warning, type Finding } from "../finding.ts";
import { PYTHON_SPACE } from "../header/prose.ts";
import { matchEnd } from "../scan/tokens.ts";

const TRIVIA = new RegExp(String.raw`[${PYTHON_SPACE}]+|(?:\/\/|--)[^\n]*|\/\*[^]*?\*\/`, "y");
const OPENER = String.raw`(?:EVALUATE|DEFINE)(?![\p{L}\p{N}_])`;
const OPENER_HERE = new RegExp(OPENER, "iuy");
const OPENER_IN_LINE_COMMENT = new RegExp(String.raw`^[/-]{2}[^\n]*${OPENER}`, "iu");

/** A DAX body opens with EVALUATE or DEFINE. Weaver is content to find the word in a line comment above it. */
export function checkDaxBody(text: string, start: number): Finding[] {
  let from = start;
  let isInComment = false;
  for (let end: number | null = start; end !== null; end = matchEnd(TRIVIA, text, from)) {
    isInComment ||= OPENER_IN_LINE_COMMENT.test(text.slice(from, end));
    from = end;
  }
  if (matchEnd(OPENER_HERE, text, from) !== null) return [];
  const span = { from, to: matchEnd(/\w+/y, text, from) ?? from };
  const message = "Start the body with EVALUATE, or with DEFINE and then EVALUATE.";
  return isInComment
    ? [
        warning(
          "dax-not-a-query",
          span,
          `${message} Weaver's check takes the word in the comment, and the model will not.`,
        ),
      ]
    : [error("dax-not-a-query", span, message)];
}
