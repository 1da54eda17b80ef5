import { unsupported, unsupportedMessage, type Span, type SqlFailure } from "../failure.ts";
import { stringLiteral } from "../quote.ts";
import { storageType, type SqlType } from "../types.ts";

/**
 * A bound expression. `sql` is safe as an operand, and DuckDB gives it exactly the storage type of `type`.
 * `literal` is the text of a string or number that was written out.
 */
export type Value = { type: SqlType; sql: string; span: Span; literal?: string };

/** A DuckDB string literal. */
export function text(value: string): string {
  return stringLiteral(value, "duckdb");
}

/** DuckDB's own cast to the storage of `type`. Only for conversions on which it agrees with the dialect. */
export function stored(sql: string, type: SqlType): string {
  return `CAST(${sql} AS ${storageType(type)})`;
}

/** As `stored`, but NULL where the value does not fit. */
export function storedOrNull(sql: string, type: SqlType): string {
  return `TRY_CAST(${sql} AS ${storageType(type)})`;
}

/** The text of an argument that has to be known before the query runs. */
export function literalOf(value: Value, what: string): string {
  return value.literal ?? unsupported(`${what} that is not a literal`, value.span);
}

/** A whole number that has to be known before the query runs. */
export function integerOf(value: Value, what: string): number {
  const literal = literalOf(value, what);
  return /^-?\d{1,15}$/.test(literal) ? Number(literal) : unsupported(`${what} that is not a whole number`, value.span);
}

const LONGEST_REPEATED = 160;
let lambdaDepth = 0;
let windowKeyDepth = 0;

/**
 * Lets `body` mention each argument many times. Short arguments are repeated; otherwise all are evaluated once and
 * passed to a lambda, or nested calls would grow exponentially. `body` must use no SQL but what it is given.
 */
export function once(args: string[], body: (...args: string[]) => string): string {
  if (args.every((sql) => sql.length <= LONGEST_REPEATED && !/SELECT | OVER |'selvedge\|/.test(sql)))
    return body(...args);
  const name = `v${lambdaDepth++}`;
  try {
    const fields = args.map((sql, index) => `a${index} := ${sql}`).join(", ");
    return `list_transform([struct_pack(${fields})], lambda ${name}: ${body(...args.map((_, index) => `${name}.a${index}`))})[1]`;
  } finally {
    lambdaDepth--;
  }
}

/** A DuckDB lambda of an element of a list and its position from 1. It holds no subquery, so use it inside `once`. */
export function lambda(body: (element: string, position: string) => string): string {
  const [element, position] = [`e${lambdaDepth}`, `i${lambdaDepth++}`];
  try {
    return `lambda ${element}, ${position}: ${body(element, position)}`;
  } finally {
    lambdaDepth--;
  }
}

/** `result`, or NULL if any of `inputs` is NULL. */
export function unlessNull(inputs: string[], result: string): string {
  return choose([[inputs.map((sql) => `${sql} IS NOT NULL`).join(" AND "), result]]);
}

/** A CASE, from pairs of condition and result. */
export function choose(branches: [when: string, result: string][], otherwise = "NULL"): string {
  return `(CASE ${branches.map(([when, result]) => `WHEN ${when} THEN ${result}`).join(" ")} ELSE ${otherwise} END)`;
}

/** Whether all of `sql` matches an RE2 pattern. */
export function matches(sql: string, pattern: string): string {
  return `regexp_full_match(${sql}, ${text(pattern)})`;
}

function signal(verdict: SqlFailure["verdict"], message: string, span: Span, valueSql?: string): string {
  const head = text(`selvedge|${verdict}|${span.start}|${span.end}|${message}`);
  const said = valueSql ? `concat(${head}, ' The value is ''', left(CAST(${valueSql} AS VARCHAR), 80), '''.')` : head;
  // Not a CASE, whose constant conditions DuckDB evaluates while it plans, reached or not.
  return windowKeyDepth > 0 ? `list_extract([], CAST(CAST(${said} AS BOOLEAN) AS INTEGER))` : `error(${said})`;
}

/** Binds a key of a window. DuckDB bars `error()` there as volatile, so failures are raised by a cast that cannot work. */
export function asWindowKey<T>(bind: () => T): T {
  windowKeyDepth++;
  try {
    return bind();
  } finally {
    windowKeyDepth--;
  }
}

/** SQL that, when it is reached, fails as the real engine does. */
export function raise(message: string, span: Span, valueSql?: string): string {
  return signal("error", message, span, valueSql);
}

/** SQL that, when it is reached, refuses a value on which we cannot match the real engine. */
export function raiseUnsupported(construct: string, span: Span, valueSql?: string): string {
  return signal("unsupported", unsupportedMessage(construct), span, valueSql);
}

/** Whether `sql` holds a `raise`. */
export function canFail(sql: string): boolean {
  return sql.includes("'selvedge|error|");
}

/** Recovers the failure that `raise` or `raiseUnsupported` put into one of DuckDB's messages. */
export function readRaised(message: string): SqlFailure | undefined {
  const [, verdict, start, end, said] =
    /Invalid Input Error: selvedge\|(error|unsupported)\|(\d+)\|(\d+)\|(.*?)(?:\n\nLINE \d+:.*)?$/s.exec(message) ??
    /Could not convert string ['"]selvedge\|(error|unsupported)\|(\d+)\|(\d+)\|(.*)['"] to BOOL/s.exec(message) ??
    [];
  if (said === undefined) return undefined;
  return {
    verdict: verdict === "error" ? "error" : "unsupported",
    message: said,
    span: { start: Number(start), end: Number(end) },
  };
}

/** Applies a conversion that gives NULL on failure, and raises where it fails. */
export function orRaise(sql: string, convert: (sql: string) => string, failure: (sql: string) => string): string {
  return once([sql], (value) => `coalesce(${convert(value)}, ${choose([[`${value} IS NOT NULL`, failure(value)]])})`);
}
