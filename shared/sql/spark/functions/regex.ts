import type { Call, Emitted, FunctionTable } from "../../dialect.ts";
import { custom } from "../../emit/entries.ts";
import {
  choose,
  integerOf,
  literalOf,
  matches,
  once,
  raise,
  raiseUnsupported,
  stored,
  text,
} from "../../emit/value.ts";
import { unsupported } from "../../failure.ts";
import { BOOLEAN, INT, TEXT, type SqlType } from "../../types.ts";
import { LINE_ENDS } from "../regex-syntax.ts";
import { regexFinds, translateRegex, type Regex } from "../regex.ts";

/** DuckDB names a group by one digit. */
const LAST_GROUP = 9;

/** Applies the call's pattern to its text. `emit` may repeat the text freely. */
function search(call: Call, type: SqlType, emit: (x: string, regex: Regex) => string): Emitted {
  if (call.args.some((arg) => arg.type.kind === "null")) return { type, sql: stored("NULL", type) };
  const regex = translateRegex(call.arg(1));
  const sql = once([call.arg(0, "text").sql], (x) => regex.guard(x, emit(x, regex)));
  return { type, sql: stored(sql, type) };
}

/** Spark looks for a group only once it has a match. */
function missingGroup(call: Call, x: string, regex: Regex, group: string | number, otherwise: string): string {
  const failure = raise(`The regular expression has no group ${group}.`, call.span);
  return choose([[regex.isFoundIn(x), failure]], otherwise);
}

function withGroup(call: Call, x: string, regex: Regex, emit: (group: number) => string): string {
  const group = call.args.length > 2 ? integerOf(call.arg(2), "A group") : 1;
  if (group < 0 || group > regex.names.length) return missingGroup(call, x, regex, group, emit(0));
  return group > LAST_GROUP ? unsupported(`A group after the ${LAST_GROUP}th`, call.span) : emit(group);
}

function allMatches(call: Call, x: string, regex: Regex, group: number): string {
  if (regex.matchesEmpty) unsupported(`${call.name} with a pattern that can match no text`, call.span);
  return `regexp_extract_all(${x}, ${regex.sql}, ${group})`;
}

function replaceAll(call: Call, x: string, regex: Regex): string {
  const replacement = literalOf(call.arg(2), "A replacement");
  if (regex.matchesEmpty && replacement !== "")
    unsupported("regexp_replace with a pattern that can match no text", call.span);
  if (call.args.length > 3 && integerOf(call.arg(3), "A position") !== 1)
    unsupported("regexp_replace from a position", call.span);
  let missing: string | undefined;
  const pieces = /\\(.)|\$(\d)(\d?)|\$\{(\w+)\}|[\\$]/gs;
  const rewritten = replacement.replaceAll(
    pieces,
    (piece, escaped?: string, digit?: string, next = "", name?: string) => {
      if (escaped !== undefined) return escaped === "\\" ? "\\\\" : escaped;
      if (piece.length === 1) unsupported(`A lone ${piece} in a replacement`, call.span);
      const group = name === undefined ? Number(digit) : regex.names.indexOf(name) + 1 || Infinity;
      if (group > regex.names.length) missing = piece;
      // Java reads a second digit as part of the number if there is such a group.
      else if (group > LAST_GROUP || (next && Number(`${digit}${next}`) <= regex.names.length))
        unsupported(`${piece} in a replacement`, call.span);
      return `\\${group}${next}`;
    },
  );
  if (missing) return missingGroup(call, x, regex, missing, x);
  return `regexp_replace(${x}, ${regex.sql}, ${text(rewritten)}, 'g')`;
}

const ESCAPE = String.raw`\\[dDwWsS[:punct:]]`;
const CLASS = String.raw`\[\^?(?:[^\[\]\\&^]|${ESCAPE})+\]`;
const QUANTIFIER = String.raw`(?:[*+?]|\{[1-9]?\d(?:,(?:[1-9]?\d)?)?\})?`;
/** The patterns that mean the same to Java and RE2 without translation, on text with no line break. */
const PORTABLE = String.raw`(?:(?:[^\\\[(){*+?|^$]|${ESCAPE}|${CLASS}|\))${QUANTIFIER}|\((?:\?:)?|[|^$])*`;

/** A pattern that comes from a column, as in a table of rules, cannot be translated, so it must be portable. */
function findsComputed(call: Call): string {
  return once([call.arg(0, "text").sql, call.arg(1, "text").sql], (x, pattern) =>
    choose(
      [
        [`NOT ${matches(pattern, PORTABLE)}`, raiseUnsupported("This computed regular expression", call.span, pattern)],
        [
          `regexp_matches(${x}, '[\\x0b${LINE_ENDS}]')`,
          raiseUnsupported("A computed regular expression on text with a line break", call.span, x),
        ],
      ],
      `regexp_matches(${x}, '()' || ${pattern})`,
    ),
  );
}

/** Spark's functions of Java's regular expressions. */
export const regexFunctions: FunctionTable = {
  "rlike regexp regexp_like": custom(2, 2, (call) => ({
    type: BOOLEAN,
    sql: call.arg(1).literal === undefined ? findsComputed(call) : regexFinds(call.arg(0, "text").sql, call.arg(1)),
  })),
  regexp_extract: custom(2, 3, (call) =>
    search(call, TEXT, (x, regex) =>
      withGroup(call, x, regex, (group) => `regexp_extract(${x}, ${regex.sql}, ${group})`),
    ),
  ),
  regexp_extract_all: custom(2, 3, (call) =>
    search(call, { kind: "array", element: TEXT }, (x, regex) =>
      withGroup(
        call,
        x,
        regex,
        (group) => `list_transform(${allMatches(call, x, regex, group)}, lambda hit: coalesce(hit, ''))`,
      ),
    ),
  ),
  regexp_replace: custom(3, 4, (call) => search(call, TEXT, (x, regex) => replaceAll(call, x, regex))),
  regexp_count: custom(2, 2, (call) => search(call, INT, (x, regex) => `len(${allMatches(call, x, regex, 0)})`)),
  regexp_substr: custom(2, 2, (call) =>
    search(call, TEXT, (x, regex) => `nullif(regexp_extract(${x}, ${regex.sql}, 0), '')`),
  ),
  regexp_instr: custom(2, 2, (call) =>
    search(call, INT, (x, regex) => {
      const before = `regexp_extract(${x}, '^((?s:.*?))(?:' || ${regex.sql} || ')', 1)`;
      // This one function counts UTF-16 units.
      const units = `length(regexp_replace(${before}, '[\\x{10000}-\\x{10ffff}]', '..', 'g'))`;
      return `${units} + CAST(${regex.isFoundIn(x)} AS INTEGER)`;
    }),
  ),
};
