import { fail, unsupported, type Span } from "../failure.ts";
import { classMembers, codePointOf, rangeMembers } from "./regex-classes.ts";

/** One atom of a Java pattern, with its quantifier. `set` is RE2 for one character. */
export type Term = { quantifier: string } & (
  | { kind: "set"; re2: string }
  | { kind: "start" | "end" | "lineEnd" | "boundary" | "notBoundary" }
  | { kind: "capture" | "group" | "ahead" | "notAhead"; branches: Term[][] }
);

/** The characters that end a line in Java, as members of an RE2 class. */
export const LINE_ENDS = String.raw`\n\r\x{85}\x{2028}\x{2029}`;

type Flags = { ignoreCase: boolean; dotAll: boolean };
type Reader = { rest: string; span: Span; names: (string | undefined)[] };

const CHARACTER = /^(?:\\(?:[pPx]\{\w+\}|[pP]\w|x[\da-fA-F]{2}|u[\da-fA-F]{4}|.)|.)/su;
const ANCHORS = new Map<string, "start" | "end" | "lineEnd" | "boundary" | "notBoundary">([
  ["^", "start"],
  ["\\A", "start"],
  ["$", "lineEnd"],
  ["\\Z", "lineEnd"],
  ["\\z", "end"],
  ["\\b", "boundary"],
  ["\\B", "notBoundary"],
]);
const GROUPS = new Map<string, "group" | "ahead" | "notAhead">([
  ["(?=", "ahead"],
  ["(?!", "notAhead"],
]);
const MOST_GROUPS = 200;
/** RE2 refuses to count further. */
const MOST_REPEATS = 1000;

/** Parses a Java pattern. `names` has an entry for each capturing group, in order. */
export function parseRegex(source: string, span: Span): { branches: Term[][]; names: (string | undefined)[] } {
  const rest = source.replaceAll(/\\Q(.*?)(?:\\E|$)|\\./gs, (escape, quoted: string | undefined) =>
    quoted === undefined ? escape : quoted.replaceAll(/./gsu, (one) => `\\x{${one.codePointAt(0)?.toString(16)}}`),
  );
  if (rest.split("(").length > MOST_GROUPS) unsupported("A regular expression with so many groups", span);
  const reader: Reader = { rest, span, names: [] };
  const branches = readBranches(reader, { ignoreCase: false, dotAll: false });
  if (reader.rest) invalid(reader, "a ) that closes nothing");
  return { branches, names: reader.names };
}

function take(reader: Reader, pattern: RegExp): string {
  const [taken = ""] = pattern.exec(reader.rest) ?? [];
  reader.rest = reader.rest.slice(taken.length);
  return taken;
}

function invalid({ span }: Reader, fault: string): never {
  return fail(`This regular expression has ${fault}.`, span);
}

function refuse({ span }: Reader, piece: string): never {
  return unsupported(`"${piece}" at this place in a regular expression`, span);
}

/** An inline flag holds to the end of the group that it stands in, across `|`. */
function readBranches(reader: Reader, outer: Flags): Term[][] {
  let flags = outer;
  let terms: Term[] = [];
  const branches = [terms];
  while (reader.rest && !reader.rest.startsWith(")")) {
    const switches = take(reader, /^\(\?[is]*(-[is]+)?\)/);
    if (switches) flags = withFlags(flags, switches);
    else if (take(reader, /^\|/)) branches.push((terms = []));
    else terms.push({ ...readAtom(reader, flags), quantifier: readQuantifier(reader) });
  }
  return branches;
}

function withFlags(flags: Flags, switches: string): Flags {
  const [on = "", off = ""] = switches.split("-");
  const state = (letter: string, before: boolean): boolean => !off.includes(letter) && (before || on.includes(letter));
  return { ignoreCase: state("i", flags.ignoreCase), dotAll: state("s", flags.dotAll) };
}

function readQuantifier(reader: Reader): string {
  const quantifier = take(reader, /^(?:[*+?]|\{\d+(?:,\d*)?\})[?+]?/);
  const counts = (quantifier.match(/\d+/g) ?? []).map(Number);
  const [least = 0, most = least] = counts;
  if (least > most) invalid(reader, `the backward count ${quantifier}`);
  if (/.\+$|\b0\d/.test(quantifier) || most > MOST_REPEATS) refuse(reader, quantifier);
  return quantifier;
}

function readAtom(reader: Reader, flags: Flags): Term {
  const set = (re2: string): Term => ({ kind: "set", re2, quantifier: "" });
  if (reader.rest.startsWith("(")) return readGroup(reader, flags);
  const token = take(reader, CHARACTER);
  const anchor = ANCHORS.get(token);
  if (anchor) return { kind: anchor, quantifier: "" };
  if (token === "[") return set(readClass(reader, flags));
  if (token === ".") return set(flags.dotAll ? "(?s:.)" : `[^${LINE_ENDS}]`);
  if (/^[*+?]$/.test(token)) invalid(reader, `a ${token} with nothing before it to repeat`);
  if (token === "\\") invalid(reader, "a \\ at its end");
  if (token === "{") refuse(reader, token);
  const point = codePointOf(token);
  const members =
    point === undefined ? classMembers(token, flags.ignoreCase) : rangeMembers(point, point, flags.ignoreCase);
  return set(`[${members ?? refuse(reader, token)}]`);
}

function readGroup(reader: Reader, flags: Flags): Term {
  const opening = take(reader, /^\((?:\?(?:[=!]|<[A-Za-z][A-Za-z\d]*>|[is]*(?:-[is]+)?:)|(?!\?))/);
  if (!opening) refuse(reader, take(reader, /^\(\?<?.?/));
  const captures = opening === "(" || opening.endsWith(">");
  const name = opening.slice(3, -1) || undefined;
  if (captures && name && reader.names.includes(name)) invalid(reader, `two groups named ${name}`);
  if (captures) reader.names.push(name);
  const branches = readBranches(reader, captures ? flags : withFlags(flags, opening));
  if (!take(reader, /^\)/)) invalid(reader, "a ( that is not closed");
  return { kind: captures ? "capture" : (GROUPS.get(opening) ?? "group"), branches, quantifier: "" };
}

function readClass(reader: Reader, { ignoreCase }: Flags): string {
  const negation = take(reader, /^\^/);
  let members = "";
  // A ] that comes first is a member.
  while (!members || !take(reader, /^\]/)) {
    if (!reader.rest) invalid(reader, "a [ that is not closed");
    if (/^(\[|&&|\\v-)/.test(reader.rest)) refuse(reader, take(reader, /^(\[|..)/));
    const token = take(reader, CHARACTER);
    const from = codePointOf(token);
    if (from === undefined) {
      members += classMembers(token, ignoreCase) ?? refuse(reader, token);
      continue;
    }
    const last = take(reader, /^-(?=[^[\]])/) ? take(reader, CHARACTER) : token;
    const to = codePointOf(last) ?? refuse(reader, `${token}-${last}`);
    if (to < from) invalid(reader, `the backward range ${token}-${last}`);
    members += rangeMembers(from, to, ignoreCase);
  }
  return `[${negation}${members}]`;
}
