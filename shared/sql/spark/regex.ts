import { choose, literalOf, once, raiseUnsupported, text, type Value } from "../emit/value.ts";
import { unsupported, type Span } from "../failure.ts";
import { LINE_ENDS, parseRegex, type Term } from "./regex-syntax.ts";

/** A Java pattern as RE2. */
export type Regex = {
  /** A DuckDB literal. */
  sql: string;
  /** SQL for whether it matches any part of `subject`. */
  isFoundIn: (subject: string) => string;
  /** An entry for each capturing group. */
  names: (string | undefined)[];
  /** Whether it can match no text somewhere after the start, which Java and RE2 step over differently. */
  matchesEmpty: boolean;
  /** Wraps SQL that applies the pattern to `subject`, so that it refuses text on which RE2 would differ. */
  guard: (subject: string, result: string) => string;
};

/** Why RE2 may differ on some text, and the RE2 pattern that finds such text. */
type Doubts = Map<string, string>;

/** `afterReturn` is set once a term could have matched a CR, as Java's `$` never matches between CR and LF. */
type Writer = { span: Span; extent: "used" | "ignored"; doubts: Doubts; afterReturn?: true };

/** Whether the RE2 for one character may match a CR. Only the dot and classes of printable characters are known not to. */
function mayMatchReturn(re2: string): boolean {
  return re2 !== `[^${LINE_ENDS}]` && /^\[\^|^\(|\\x\{[\da-d]\}|\\P|\\p\{C/.test(re2);
}

function canBeEmpty(term: Term): boolean {
  if (/^([*?]|\{0)/.test(term.quantifier)) return true;
  return "branches" in term ? term.branches.some((terms) => terms.every(canBeEmpty)) : term.kind !== "set";
}

/** `last` says that nothing in the whole pattern comes after these branches. */
function write(branches: Term[][], last: boolean, writer: Writer): string {
  return branches
    .map((terms) => terms.map((term, index) => writeTerm(term, last && index === terms.length - 1, writer)).join(""))
    .join("|");
}

function writeTerm(term: Term, last: boolean, writer: Writer): string {
  const { quantifier } = term;
  const { span, extent, doubts } = writer;
  if (term.kind === "set") {
    if (mayMatchReturn(term.re2)) writer.afterReturn = true;
    return term.re2 + quantifier;
  }
  if ("branches" in term) {
    if (term.kind === "ahead" || term.kind === "notAhead")
      unsupported("A lookahead that does not follow the opening ^ of an RLIKE pattern", span);
    const repeats = /^[*+{]/.test(quantifier);
    if (repeats && extent === "used" && canBeEmpty({ ...term, quantifier: "" }))
      unsupported("Repeating a group that can match no text", span);
    return `(${term.kind === "group" ? "?:" : ""}${write(term.branches, last && !repeats, writer)})${quantifier}`;
  }
  if (quantifier) unsupported("Repeating an anchor in a regular expression", span);
  if (term.kind === "start") return "^";
  if (term.kind === "end") return "$";
  if (term.kind === "lineEnd") {
    // Java's $ also matches before a final line break. RE2 can imitate that only by taking the break into the match.
    if (last && extent === "ignored") {
      if (writer.afterReturn) doubts.set("Matching $ against text that ends in CR LF", String.raw`\r\n$`);
      return `(?:\\r\\n|[${LINE_ENDS}])?$`;
    }
    doubts.set("Matching $ against text that ends in a line break", `[${LINE_ENDS}]$`);
    return "$";
  }
  // Which letters make a word depends on the version of Java, and RE2 finds \B between the bytes of a character.
  const foreign = term.kind === "boundary" ? String.raw`[^\PL\x00-\x7f]|[^\P{Nd}0-9]|\p{Mn}` : "[^[:ascii:]]";
  const escape = term.kind === "boundary" ? "\\b" : "\\B";
  doubts.set(`Matching ${escape} against text outside ASCII`, foreign);
  return escape;
}

/** The group keeps DuckDB from rewriting the pattern as a LIKE, which reads an empty part as the end of the text. */
function isFound(subject: string, re2: string): string {
  return `regexp_matches(${subject}, ${text(`(${re2})`)})`;
}

function guarded({ doubts, span }: Writer, subject: string, result: string): string {
  if (doubts.size === 0) return result;
  return choose(
    [...doubts].map(([why, re2]) => [`regexp_matches(${subject}, ${text(re2)})`, raiseUnsupported(why, span, subject)]),
    result,
  );
}

function parse(pattern: Value): ReturnType<typeof parseRegex> {
  return parseRegex(literalOf(pattern, "A regular expression"), pattern.span);
}

/** Translates a Java pattern whose matches are extracted, replaced or counted. */
export function translateRegex(pattern: Value): Regex {
  const { branches, names } = parse(pattern);
  const writer: Writer = { span: pattern.span, extent: "used", doubts: new Map() };
  const re2 = write(branches, true, writer);
  return {
    sql: text(re2),
    isFoundIn: (subject) => isFound(subject, re2),
    names,
    matchesEmpty: branches.some((terms) => terms[0]?.kind !== "start" && terms.every(canBeEmpty)),
    guard: (subject, result) => guarded(writer, subject, result),
  };
}

/** SQL for whether a Java pattern is found in `subject`. Each lookahead after an opening `^` is a test of its own. */
export function regexFinds(subject: string, pattern: Value): string {
  const { branches } = parse(pattern);
  const writer: Writer = { span: pattern.span, extent: "ignored", doubts: new Map() };
  return once([subject], (x) => {
    const finds = (re2: string): string => isFound(x, re2);
    const tests = branches.map((terms) => {
      const [first, ...rest] = terms;
      if (first?.kind !== "start" || first.quantifier) return finds(write([terms], true, writer));
      const conditions: string[] = [];
      for (const next of rest) {
        if (next.quantifier || (next.kind !== "ahead" && next.kind !== "notAhead")) break;
        conditions.push(`${next.kind === "ahead" ? "" : "NOT "}${finds(`^(?:${write(next.branches, true, writer)})`)}`);
      }
      return [...conditions, finds(`^${write([rest.slice(conditions.length)], true, writer)}`)].join(" AND ");
    });
    return guarded(writer, x, `(${tests.join(" OR ")})`);
  });
}
