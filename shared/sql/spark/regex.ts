import { literalOf, text, type Value } from "../emit/value.ts";
import { unsupported } from "../failure.ts";

const SPACE = String.raw`\t\n\x0b\f\r `;
const LINE_ENDS = String.raw`\n\r\x{85}\x{2028}\x{2029}`;
const CLASSES: Record<string, string> = {
  s: SPACE,
  "p{ASCII}": "[:ascii:]",
  "p{Alpha}": "[:alpha:]",
  "p{Alnum}": "[:alnum:]",
  "p{Digit}": "[:digit:]",
  "p{Upper}": "[:upper:]",
  "p{Lower}": "[:lower:]",
  "p{Punct}": "[:punct:]",
};
const PIECES = /\\p\{\w+\}|\\.|\[\^?\]?|\(\?[:<=!]?|\{\d{1,3}(?:,\d{0,3})?\}\+?|[*+?]\+|&&|./gsu;

/**
 * Translates the Java patterns that RE2 can match alike into a DuckDB literal, and refuses the rest.
 * Java's `$` also matches before a final line break, which RE2 can only imitate where the match's extent is not `used`.
 */
export function javaRegex(pattern: Value, extent: "used" | "ignored"): string {
  const source = literalOf(pattern, "A regular expression");
  let inClass = false;
  const translated = source.replaceAll(PIECES, (piece, offset: number) => {
    const refuse = (): never => unsupported(`"${piece}" at this place in a regular expression`, pattern.span);
    if (piece.startsWith("\\")) {
      const members = CLASSES[piece.slice(1)];
      if (members) return inClass ? members : `[${members}]`;
      if (piece === "\\S" && !inClass) return `[^${SPACE}]`;
      return /^\\([dDwWtnrf]|p\{(L|Lu|Ll|N)\}|[ -/:-@[-`{-~])$/.test(piece) ? piece : refuse();
    }
    if (inClass) {
      if (piece.startsWith("[") || piece === "&&") refuse();
      inClass = piece !== "]";
      return piece;
    }
    if (piece.startsWith("[")) inClass = !piece.endsWith("]") || refuse();
    else if (piece === ".") return `[^${LINE_ENDS}]`;
    else if (piece === "$")
      return extent === "ignored" && /^\)*($|\|)/.test(source.slice(offset + 1))
        ? `(?:\\r\\n|[${LINE_ENDS}])?$`
        : refuse();
    else if (piece === "{" || (piece.length > 1 && piece.endsWith("+")) || (piece.startsWith("(?") && piece !== "(?:"))
      refuse();
    return piece;
  });
  return text(translated);
}
