import { Refusal } from "../refusal.ts";

/** The six comparisons, in the order that a list offers them. */
export const OPERATORS = ["eq", "neq", "lt", "lte", "gt", "gte"] as const;

export type Operator = (typeof OPERATORS)[number];

/** The count is within the bounds, inclusive. At least one is set. */
export interface RowsExpectation {
  readonly kind: "rows";
  readonly min: number | null;
  readonly max: number | null;
}

/** The first row's `column` compares so with `value`, which is read as the column's type. */
export interface ValueExpectation {
  readonly kind: "value";
  readonly column: string;
  readonly operator: Operator;
  readonly value: string;
}

/** What an Assumption's result must be for it to pass. */
export type Expectation = { readonly kind: "none" } | RowsExpectation | ValueExpectation | { readonly kind: "unset" };

/** Any but the one that Weaver knows by itself. */
export type Compilable = Exclude<Expectation, { kind: "none" }>;

/** No rows, which is the default. */
export const NO_RECORDS: Expectation = { kind: "none" };

const ROWS = /^rows:(?:(\d+)|(\d*)\.\.(\d*))$/;
const VALUE = new RegExp(String.raw`^value:("(?:\\.|[^\\"])*"|.+?):(${OPERATORS.join("|")}):(.*)$`, "s");

/** What could end a comment's line, or be taken for a comment's edge or for a Spark variable. */
const UNSAFE = /[\p{Cc}\p{Zl}\p{Zp}\p{Cs}]|(?<=\*)\/|\/(?=\*)|\$(?=\{)/gu;

/** Reads the spelling that `--expect` takes. Throws a `Refusal` for any other text. */
export function parseExpectation(text: string): Expectation {
  if (text === "none" || text === "unset") return { kind: text };
  const [isRows, exactly, min = exactly, max = exactly] = ROWS.exec(text) ?? [];
  if (isRows) return parseRows(min, max);
  const [, column, written, value] = VALUE.exec(text) ?? [];
  const operator = OPERATORS.find((each) => each === written);
  if (column && column !== '""' && operator && value !== undefined) {
    return { kind: "value", column: unquoted(column), operator, value: unquoted(value) };
  }
  const forms = `none, unset, rows:1..5 (either end may be left out), or value:COLUMN:${OPERATORS.join("|")}:VALUE`;
  throw new Refusal("bad-expectation", `${JSON.stringify(text)} is not an expectation. Give ${forms}.`);
}

/** The spelling that `parseExpectation` reads back. It is one line, and safe in a SQL comment. */
export function formatExpectation(expectation: Expectation): string {
  if (expectation.kind === "rows") return `rows:${expectation.min ?? ""}..${expectation.max ?? ""}`;
  if (expectation.kind !== "value") return expectation.kind;
  const { column, operator, value } = expectation;
  return `value:${column.includes(":") ? quoted(column) : spelled(column)}:${operator}:${spelled(value)}`;
}

/** Whether every result passes. */
export function canNeverFail(expectation: Expectation): boolean {
  return expectation.kind === "unset" || (expectation.kind === "rows" && !expectation.min && expectation.max === null);
}

/** Whether so many rows pass. A value is for the engine to judge. */
export function passesByCount(expectation: Exclude<Expectation, ValueExpectation>, count: number): boolean {
  if (expectation.kind !== "rows") return expectation.kind === "unset" || count === 0;
  return count >= (expectation.min ?? 0) && count <= (expectation.max ?? Infinity);
}

function parseRows(least: string | undefined, most: string | undefined): RowsExpectation {
  const [min, max] = [least ? Number(least) : null, most ? Number(most) : null];
  const refuse = (message: string) => new Refusal("bad-expectation", message);
  if (min === null && max === null) throw refuse("A range of rows needs a bound. Give rows:1.. for at least one row.");
  if (!Number.isSafeInteger(Math.max(min ?? 0, max ?? 0))) throw refuse("That is too many rows. Give a smaller bound.");
  if (min !== null && max !== null && min > max) throw refuse(`No count is from ${min} to ${max}. Swap the bounds.`);
  return { kind: "rows", min, max };
}

function spelled(text: string): string {
  return /^$|^["\s]|[\s\\]$/.test(text) || text.search(UNSAFE) !== -1 ? quoted(text) : text;
}

function quoted(text: string): string {
  return JSON.stringify(text).replaceAll(UNSAFE, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function unquoted(text: string): string {
  try {
    const parsed: unknown = text.startsWith('"') ? JSON.parse(text) : text;
    return typeof parsed === "string" ? parsed : text;
  } catch {
    return text;
  }
}
