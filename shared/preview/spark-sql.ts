import { statementsOf, type Statement } from "../document/scan/statements.ts";
import { findTableNames } from "../document/scan/table-names.ts";
import { scanTokens, type Token } from "../document/scan/tokens.ts";
import type { Project } from "../project/model.ts";
import { quoteName } from "../sql/quote.ts";
import { applyEdits, type Span, type TextEdit } from "../text.ts";
import type { Body, Reference } from "./body.ts";
import { Halt } from "./halt.ts";
import { findInput } from "./inputs.ts";

/** One statement as a real Spark is given it. */
export interface SparkStatement {
  readonly sql: string;
  readonly isResult: boolean;
  /** In the whole file's text. */
  readonly span: Span;
  /** How `sql` differs from what was written, in order, with offsets from the statement's start. */
  readonly edits: readonly TextEdit[];
}

/** A body for a real Spark. It rests on Check's scan, so our compiler need not understand it. */
export interface SparkSql {
  readonly statements: readonly SparkStatement[];
  /** Each place where it names an input. */
  readonly references: readonly Reference[];
  readonly readsClock: boolean;
}

interface Clock {
  readonly needsCall: boolean;
  at(moment: string): string;
}

const CLOCKS = new Map<string, Clock>([
  ["CURRENT_TIMESTAMP", { needsCall: false, at: (moment) => `timestamp'${moment}'` }],
  ["NOW", { needsCall: true, at: (moment) => `timestamp'${moment}'` }],
  ["LOCALTIMESTAMP", { needsCall: true, at: (moment) => `timestamp_ntz'${moment}'` }],
  ["CURRENT_DATE", { needsCall: false, at: (moment) => `date'${moment.slice(0, 10)}'` }],
  ["CURDATE", { needsCall: true, at: (moment) => `date'${moment.slice(0, 10)}'` }],
  ["UNIX_TIMESTAMP", { needsCall: true, at: (moment) => `unix_timestamp(timestamp'${moment}')` }],
]);

/** Points a body's names at the local session's tables, and stops its clock at `asOf`. */
export function forSpark(project: Project, body: Body, asOf: string | null): SparkSql {
  const tokens = scanTokens(body.sql);
  const references = scanReferences(project, body, tokens);
  const renames = references.flatMap(({ input, span }) => {
    const parts = sparkNameOf(input.name);
    if (parts.join(".") === input.name) return [];
    return [{ ...shifted(span, -body.offset), insert: parts.map((part) => quoteName(part, "spark")).join(".") }];
  });
  const readings = tokens.flatMap((_, index) => clockAt(body.sql, tokens, index) ?? []);
  const stops = asOf === null ? [] : readings.map(({ clock, ...span }) => ({ ...span, insert: clock.at(asOf) }));
  const edits = [...renames, ...stops].toSorted((a, b) => a.from - b.from);
  return {
    statements: statementsOf(tokens, "spark").map((statement) => edited(body, statement, edits)),
    references,
    readsClock: readings.length > 0,
  };
}

/** The inputs that a body surely reads. A doubtful name is left to Spark, which asks for a table that it lacks. */
export function scanReferences(project: Project, body: Body, tokens = scanTokens(body.sql)): Reference[] {
  return findTableNames(body.sql, tokens).flatMap(({ parts, span: written, misreading }) => {
    if (misreading === "distinct-from") return [];
    const span = shifted(written, body.offset);
    try {
      const input = findInput(project, body.itemId, { parts, span, mayBeUndeclared: false, anyCase: true });
      return input ? [{ input, name: parts.join("."), span }] : [];
    } catch (error) {
      if (error instanceof Halt) return [];
      throw error;
    }
  });
}

/** The local catalogue takes only two parts, of ASCII letters, digits and underscores. */
export function sparkNameOf(name: string): [database: string, table: string] {
  const plain = (text: string): string => text.replaceAll(/\W/g, (mark) => `_${mark.charCodeAt(0).toString(16)}_`);
  const dot = name.lastIndexOf(".");
  return [plain(name.slice(0, dot)), plain(name.slice(dot + 1))];
}

/** Where the author wrote what Spark finds at `place`, which counts code points of the statement that it was given. */
export function writtenSpan({ sql, span, edits }: SparkStatement, place: Span): Span {
  const written = (points: number): number => {
    let offset = Array.from(sql).slice(0, points).join("").length;
    for (const { from, to, insert } of edits) {
      if (offset > from) offset = Math.max(from, offset - insert.length + (to - from));
    }
    return Math.min(span.from + offset, span.to);
  };
  const [from, to] = [written(place.from), written(place.to)];
  return from < to ? { from, to } : span;
}

function edited(body: Body, { from, to, isResult }: Statement, all: readonly TextEdit[]): SparkStatement {
  const edits = all.filter((edit) => from <= edit.from && edit.to <= to).map((edit) => shifted(edit, -from));
  return {
    sql: applyEdits(body.sql.slice(from, to), edits),
    isResult,
    span: shifted({ from, to }, body.offset),
    edits,
  };
}

function clockAt(sql: string, tokens: readonly Token[], index: number): (Span & { clock: Clock }) | null {
  const [before, token, open, close] = [tokens[index - 1], ...tokens.slice(index, index + 3)];
  const clock = token && CLOCKS.get(token.word);
  if (!clock || before?.word === "AS" || sql[token.from - 1] === ".") return null;
  if (open?.word === "(") return close?.word === ")" ? { from: token.from, to: close.to, clock } : null;
  return clock.needsCall ? null : { from: token.from, to: token.to, clock };
}

function shifted<Place extends Span>(place: Place, distance: number): Place {
  return { ...place, from: place.from + distance, to: place.to + distance };
}
