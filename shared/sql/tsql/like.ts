import type { Dialect } from "../dialect.ts";
import { likeAtRunTime, likeCharacter, literalCharacter } from "../emit/pattern.ts";
import { choose, matches, once, raiseUnsupported } from "../emit/value.ts";
import { fail, unsupported, type Span } from "../failure.ts";
import { convertArgument, isNational } from "./coercion.ts";
import { counted, type Collation } from "./collation.ts";

const NOTHING = String.raw`[^\x00-\x{10FFFF}]`;

/** RE2 for a LIKE pattern, with its `[a-z]` classes. A pattern that ends in its escape matches nothing. */
export function likeRegex(pattern: string, span: Span, escape?: string): string {
  const escaped = escape === undefined ? "" : `${literalCharacter(escape).replace("\\x", "\\u")}.?|`;
  return pattern.replaceAll(new RegExp(String.raw`${escaped}\[[^\]]*\]?|.`, "gsu"), (piece) => {
    if (escape !== undefined && piece.startsWith(escape))
      return piece.length > 1 ? literalCharacter(piece.slice(1)) : NOTHING;
    if (!piece.startsWith("[")) return likeCharacter(piece);
    if (escape !== undefined && piece.includes(escape)) unsupported(`An escape inside ${piece}`, span);
    return classRegex(piece, span);
  });
}

function classRegex(written: string, span: Span): string {
  const [, negation, members] = /^\[(\^?)([^^].*|(?<=\^).+)\]$/su.exec(written) ?? [];
  if (!members) unsupported(`${written} in a LIKE pattern`, span);
  const member = (one: string, from?: string, to?: string): string => {
    if (!from || !to) return literalCharacter(one);
    return from > to ? unsupported(`The range ${one}`, span) : `${literalCharacter(from)}-${literalCharacter(to)}`;
  };
  return `[${negation}${members.replaceAll(/(.)-(.)|./gsu, member)}]`;
}

/** SQL that makes RE2 of a computed pattern with classes, as in `'%[' + CHAR(9) + ']%'`. */
function classesAtRunTime(pattern: string, collation: Collation, span: Span): string {
  const refusal = raiseUnsupported("This class in a computed LIKE pattern", span, pattern);
  if (collation.ignoresCase) return refusal;
  const piece = choose(
    [
      ["piece = '%'", "'.*'"],
      ["piece = '_'", "'.'"],
      ["NOT prefix(piece, '[')", "regexp_escape(piece)"],
    ],
    String.raw`'[' || regexp_replace(substring(piece, 2), '[\\[]', '\\\0', 'g')`,
  );
  const pieces = String.raw`regexp_extract_all(${pattern}, '(?s)\[[^\]]*\]|.')`;
  const isMalformed = String.raw`contains(regexp_replace(${pattern}, '\[(\^[^\]]|[^\]^])[^\]]*\]', '', 'g'), '[')`;
  return choose(
    [[isMalformed, refusal]],
    `'(?s)' || array_to_string(list_transform(${pieces}, lambda piece: ${piece}), '')`,
  );
}

/** LIKE. Trailing spaces of the value are ignored, unless either side is Unicode text. */
export function likeUnder(collation: Collation): Dialect["like"] {
  return (value, pattern, { escape, span }) => {
    if (escape !== undefined && escape.length !== 1) fail("ESCAPE takes one character.", span);
    if (collation.ignoresCase && /\p{L}/u.test(escape ?? "")) unsupported("A letter as the ESCAPE character", span);
    const subject = convertArgument(value, "text");
    const padding = [subject, pattern].some(({ type }) => isNational(type)) ? "" : " *";
    if (pattern.literal !== undefined && pattern.type.kind === "text") {
      const folded = collation.foldMatch(subject, pattern.literal, pattern.span);
      const test = (x: string): string =>
        matches(x, `(?s)${likeRegex(folded.pattern, pattern.span, escape)}${padding}`);
      return folded.pattern.includes("_") ? counted({ sql: folded.sql, span }, test) : test(folded.sql);
    }
    if (escape !== undefined) unsupported("ESCAPE with a pattern that is not a literal", span);
    const regex = once([collation.fold(convertArgument(pattern, "text"))], (x) =>
      choose([[`contains(${x}, '[')`, classesAtRunTime(x, collation, span)]], likeAtRunTime(x)),
    );
    return `regexp_full_match(${collation.fold(subject)}, ${regex} || '${padding}')`;
  };
}
