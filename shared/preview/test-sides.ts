import type { Located } from "../document/finding.ts";
import { readHeader } from "../document/header/read.ts";
import { checkHeader } from "../document/rules/header.ts";
import type { ProjectDocument } from "../project/model.ts";
import type { CompiledResult } from "../sql/compile.ts";
import { ignoresCaseOfNames, spanInFile, type CompiledBody, type ParsedBody } from "./body.ts";
import { Halt, USE_FABRIC } from "./halt.ts";
import { dialectOfItem } from "./inputs.ts";
import type { Warning } from "./result.ts";

/** A Test's `Primary key`, and its place in the header. */
export type TestKey = Located<readonly string[]>;

/** One of a Test's two results. */
export interface Side extends CompiledResult {
  readonly name: "expected" | "actual";
  /** Where the key's columns are among this side's own. */
  readonly keyPositions: readonly number[];
}

/** The columns that Weaver adds to the differences that it reports. */
const REPORT_COLUMNS = new Set(["_weaver_side", "_weaver_sk"]);

/** Null where the Test declares none. */
export function testKeyOf({ text, language, name, path }: ProjectDocument): TestKey | null {
  const header = readHeader(text, language);
  return header.ok ? checkHeader(header, { kinds: ["Test"], language, name, path }).columns.primaryKey : null;
}

/** A Test's two results. Halts where their columns alone would stop Weaver from comparing them. */
export function sidesOf(
  body: ParsedBody,
  { results }: CompiledBody,
  key: TestKey | null,
): { expected: Side; actual: Side; warnings: Warning[] } {
  const [first, second, surplus] = results;
  if (!first || !second || surplus) {
    const message = "A Test has exactly two result queries: the expected rows, then the actual ones.";
    throw new Halt("error", message, spanInFile((surplus ?? first)?.span ?? { start: 0, end: 0 }, body));
  }
  const isSpark = dialectOfItem(body.itemId) === "spark";
  const span = spanInFile(second.span, body);
  const [left, right] = [namesOf(first), namesOf(second)];
  const listed = `Expected has ${left.join(", ")}; actual has ${right.join(", ")}.`;
  for (const result of [first, second]) {
    if (isSpark) refuseReportColumns(result, body);
    else requireStorableNames(result, body);
  }
  if (left.length !== right.length) {
    const counts = `The expected query returns ${left.length} and the actual query ${right.length}.`;
    throw new Halt("error", `A Test's two queries need the same number of columns. ${counts} ${listed}`, span);
  }

  const reordered = `The two queries have the same columns in another order, and a Test compares them by position. ${listed}`;
  const warnings: Warning[] = [];
  if (isReordering(left, right)) {
    if (isSpark) throw new Halt("error", `${reordered} Select them in the same order.`, span);
    warnings.push({ code: "column-order", message: reordered, span });
  }
  if (isSpark) refuseDoubtfulNames(left, right, body, first);

  const side = (name: Side["name"], result: CompiledResult): Side => ({
    ...result,
    name,
    keyPositions: key?.value.map((column) => keyPosition(column, key, name, result, body)) ?? [],
  });
  return { expected: side("expected", first), actual: side("actual", second), warnings };
}

function namesOf({ columns }: CompiledResult): string[] {
  return columns.map(({ name }) => name);
}

function isReordering(left: readonly string[], right: readonly string[]): boolean {
  const same = (a: readonly string[], b: readonly string[]): boolean => a.every((name, index) => name === b[index]);
  return !same(left, right) && same(left.toSorted(), right.toSorted());
}

function refuseReportColumns(result: CompiledResult, body: ParsedBody): void {
  const taken = namesOf(result).find((name) => REPORT_COLUMNS.has(name));
  if (taken === undefined) return;
  const message = `Weaver keeps the name ${taken} for its report of the differences. Rename the column with AS.`;
  throw new Halt("error", message, spanInFile(result.span, body));
}

/** Weaver keeps each side of a Warehouse Test with SELECT INTO. */
function requireStorableNames(result: CompiledResult, body: ParsedBody): void {
  const names = namesOf(result).map((name) => foldName(name, body));
  const position = names.findIndex((name, index) => name === "" || names.indexOf(name) !== index);
  if (position === -1) return;
  const message = `Column ${position + 1} needs a name of its own, as Weaver runs this query through SELECT INTO. Name it with AS.`;
  throw new Halt("error", message, spanInFile(result.span, body));
}

/**
 * Weaver selects the expected columns again by name, between backticks, and tells a reordering by name. Whether that
 * works hangs on the names that Spark invents and on which columns it holds to be the same, and we know neither.
 */
function refuseDoubtfulNames(left: string[], right: string[], body: ParsedBody, expected: CompiledResult): void {
  const folded = left.map((name) => name.toLowerCase());
  const ambiguous = left.find((name, index) => {
    const isAliasWithBacktick = name.includes("`") && body.sql.includes(`\`${name.replaceAll("`", "``")}\``);
    return (
      folded.indexOf(name.toLowerCase()) !== index || REPORT_COLUMNS.has(name.toLowerCase()) || isAliasWithBacktick
    );
  });
  const invented = (names: string[]): string[] =>
    names.map((name) => (name.includes("(") ? name.toLowerCase().replaceAll(/\s/g, "").replace("(*)", "(1)") : name));
  const doubtful = ambiguous ?? (isReordering(invented(left), invented(right)) ? left.join(", ") : undefined);
  if (doubtful === undefined) return;
  const message = `The offline preview cannot tell whether Weaver can compare columns named ${doubtful}.`;
  const advice = `Give each column a plain name of its own. ${USE_FABRIC}`;
  throw new Halt("unsupported", `${message} ${advice}`, spanInFile(expected.span, body));
}

/** In a Lakehouse Weaver itself looks for the exact name, where a Warehouse goes by its collation. */
function keyPosition(column: string, key: TestKey, side: string, result: CompiledResult, body: ParsedBody): number {
  const names = namesOf(result);
  const isSpark = dialectOfItem(body.itemId) === "spark";
  const matches = names.filter((name) => foldName(name, body) === foldName(column, body));
  const [match] = matches;
  if (match === undefined || (isSpark && !matches.includes(column))) {
    const message = `Primary key names ${column}, which the ${side} query does not return. It returns ${names.join(", ")}.`;
    throw new Halt("error", message, key.span);
  }
  if (matches.length > 1) {
    const message = `The ${side} query returns the key's column ${column} more than once. Rename one with AS. ${USE_FABRIC}`;
    throw new Halt("unsupported", message, key.span);
  }
  return names.indexOf(match);
}

function foldName(name: string, body: ParsedBody): string {
  return ignoresCaseOfNames(body) ? name.toLowerCase() : name;
}
