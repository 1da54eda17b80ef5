import { fail, unsupported, type Span } from "../failure.ts";
import { parseTypeName, type SqlType } from "../types.ts";
import type { Cursor } from "./cursor.ts";
import type { Expression, Node } from "./tree.ts";

/** Parses a literal, if one comes next. */
export function parseLiteral(cursor: Cursor): Expression | undefined {
  const first = cursor.peek();
  const { span } = first;
  if (first.kind === "number") return { kind: "number", text: cursor.next().text, span };
  if (first.kind === "symbol" && first.key.startsWith("0x")) return bytes(cursor.next().key.slice(2), span);
  if (first.kind === "string" || first.kind === "national") {
    let { text } = cursor.next();
    while (cursor.has("typedLiterals") && cursor.peek().kind === "string") text += cursor.next().text;
    return { kind: "string", text, national: first.kind === "national", span: cursor.since(first) };
  }
  if (cursor.take("null")) return { kind: "null", span };
  if (cursor.has("booleans") && (cursor.take("true") || cursor.take("false"))) {
    return { kind: "boolean", value: first.key === "true", span };
  }
  return cursor.has("typedLiterals") && first.kind === "word" ? parseTypedLiteral(cursor) : undefined;
}

function parseTypedLiteral(cursor: Cursor): Expression | undefined {
  const first = cursor.peek();
  const second = cursor.peek(1);
  if (first.key === "interval" && atAmount(cursor, 1)) return parseInterval(cursor);
  if (second.kind !== "string" || first.key === "case") return undefined;
  if (cursor.take("x")) return bytes(cursor.next().text, cursor.since(first));
  if (!["date", "timestamp", "timestamp_ltz", "timestamp_ntz"].includes(first.key))
    unsupported(`The literal ${first.text} '…'`, first.span);
  const type = parseType(cursor);
  const operand: Expression = { kind: "string", text: cursor.next().text, span: second.span };
  return { kind: "cast", operand, type, mode: "literal", span: cursor.since(first) };
}

/** Both dialects read an odd number of digits as if a zero led them. */
function bytes(digits: string, span: Span): Expression {
  if (!/^[\da-f]*$/i.test(digits)) fail("A binary literal holds only the digits 0 to 9 and A to F.", span);
  return { kind: "bytes", hex: (digits.length % 2 ? "0" : "") + digits.toUpperCase(), span };
}

/** Each unit as a number of the smallest unit of its family. */
const MONTHS: Record<string, number> = { year: 12, month: 1 };
const SECONDS: Record<string, number> = { week: 604_800, day: 86_400, hour: 3600, minute: 60, second: 1 };

/** The fields of `'1 02:03' DAY TO MINUTE`: what comes before each, and the bound on all but the first. */
const FIELDS = [
  { unit: "year", mark: "", limit: 0 },
  { unit: "month", mark: "-", limit: 12 },
  { unit: "day", mark: "", limit: 0 },
  { unit: "hour", mark: " ", limit: 24 },
  { unit: "minute", mark: ":", limit: 60 },
  { unit: "second", mark: ":", limit: 60 },
];

type Term = { amount: number; unit: string };

function atAmount(cursor: Cursor, ahead = 0): boolean {
  const { kind } = cursor.peek(ahead + (cursor.peek(ahead).key === "-" ? 1 : 0));
  return kind === "string" || kind === "number";
}

/** Parses `INTERVAL 1 DAY 2 HOURS`, `INTERVAL '1 day'` or `INTERVAL '1 02' DAY TO HOUR`. */
export function parseInterval(cursor: Cursor): Node<"interval"> {
  const first = cursor.next();
  const amount = (): string => (cursor.take("-") ? "-" : "") + cursor.next().text;
  let text = amount();
  let terms: Term[] | undefined;
  if (cursor.peek(1).key === "to") {
    const from = cursor.next().key;
    cursor.next();
    terms = readFields(text, from, cursor.next().key);
  } else {
    if (!/[a-z]/i.test(text)) {
      text += ` ${cursor.next().key}`;
      while (atAmount(cursor) && isUnit(cursor.peek(cursor.at("-") ? 2 : 1).key))
        text += ` ${amount()} ${cursor.next().key}`;
    }
    terms = readTerms(text.toLowerCase());
  }
  const span = cursor.since(first);
  if (!terms)
    unsupported("An INTERVAL that is not in whole years, months, weeks, days, hours, minutes or seconds", span);
  return { kind: "interval", ...total(terms, span), span };
}

function isUnit(word: string): boolean {
  return /^(year|month|week|day|hour|minute|(milli|micro)?second)s?$/.test(word);
}

function readTerms(text: string): Term[] | undefined {
  const term = /\s*([+-]?\d{1,9})\s+(year|month|week|day|hour|minute|second)s?(?:\s+|$)/g;
  if (text.replaceAll(term, "") !== "") return undefined;
  return [...text.matchAll(term)].map(([, amount, unit = ""]) => ({ amount: Number(amount), unit }));
}

function readFields(text: string, from: string, to: string): Term[] | undefined {
  const [start = -1, end = -1] = [from, to].map((name) => FIELDS.findIndex(({ unit }) => unit === name));
  if (start < 0 || end <= start) return undefined;
  const fields = FIELDS.slice(start, end + 1);
  const pattern = fields.map(({ mark }, index) => (index === 0 ? String.raw`(\d{1,6})` : String.raw`${mark}(\d\d?)`));
  const [, sign, ...amounts] = new RegExp(`^([+-]?)${pattern.join("")}$`).exec(text) ?? [];
  if (sign === undefined || fields.some(({ limit }, index) => index > 0 && Number(amounts[index]) >= limit))
    return undefined;
  return fields.map(({ unit }, index) => ({ amount: Number(`${sign}${amounts[index]}`), unit }));
}

/** The sum, in the smallest unit that was written, since that unit decides whether a date stays a date. */
function total(terms: Term[], span: Span): Term {
  const sizes = [MONTHS, SECONDS].find((family) => terms.every(({ unit }) => unit in family));
  if (!sizes) fail("An INTERVAL cannot mix years or months with shorter units. Add two intervals in turn.", span);
  const size = (unit: string): number => sizes[unit] ?? 1;
  const { unit } = terms.reduce((least, term) => (size(term.unit) < size(least.unit) ? term : least));
  return { amount: terms.reduce((sum, term) => sum + term.amount * size(term.unit), 0) / size(unit), unit };
}

/** The length of an interval in seconds. Months and years have none. */
export function secondsOf({ amount, unit, span }: Node<"interval">): number {
  return amount * (SECONDS[unit] ?? unsupported("An INTERVAL of months or years as a length of time", span));
}

/** Parses a type's name. T-SQL gives text with no length a `defaultLength` that depends on where it stands. */
export function parseType(cursor: Cursor, defaultLength = 1): SqlType {
  const first = cursor.peek();
  if (first.kind !== "word" && first.kind !== "quoted") cursor.stuck("a type");
  let text = cursor.next().text;
  if (cursor.has("collections") && /^(array|map|struct)$/.test(first.key) && cursor.at("<")) text += angled(cursor);
  else if (cursor.at("(")) text += `(${cursor.parenthesised(() => cursor.list(() => cursor.next().text)).join(",")})`;
  else if (cursor.has("convert") && /(char|binary)$/i.test(text)) text += `(${defaultLength})`;
  return parseTypeName(text, cursor.grammar.name) ?? unsupported(`The type ${text}`, cursor.since(first));
}

/** The text from a `<` to the `>` that closes it, which may be part of a `>>`. */
function angled(cursor: Cursor): string {
  const pieces: string[] = [];
  let depth = 0;
  do {
    if (cursor.peek().kind === "end") cursor.stuck(">");
    const { kind, text, key } = cursor.next();
    if (key === "<") depth++;
    else if (/^>+$/.test(key)) depth -= key.length;
    pieces.push(kind === "quoted" ? `\`${text.replaceAll("`", "``")}\`` : text);
  } while (depth > 0);
  return pieces.join(" ");
}

/** Parses a whole number that is written out. */
export function parseCount(cursor: Cursor): number {
  const { kind, text } = cursor.peek();
  return kind === "number" && /^\d{1,9}$/.test(text) ? Number(cursor.next().text) : cursor.stuck("a whole number");
}
