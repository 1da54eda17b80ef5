import { sqlLiteral, sqlName, type SqlLanguage } from "../../authoring/sql-text.ts";
import type { Compilable, RowsExpectation, ValueExpectation } from "../expectation.ts";
import { comparison, SYMBOLS, type Operand } from "./comparison.ts";

/** A value, read as its column's type. */
export type BoundValue = ValueExpectation & { readonly operand: Operand };

/** An expectation with all that is needed to write it. */
export type Bound = Exclude<Compilable, ValueExpectation> | BoundValue;

/** One aggregate over the author's result, which goes between the two parts. */
export type Wrapper = readonly [before: string, after: string];

const VALUE = "selvedge_value";

/** Returns one row that explains a failure, and otherwise none. */
export function verdictQuery(bound: Bound, language: SqlLanguage): Wrapper {
  const expected = (text: string) => `select ${sqlLiteral({ type: "text", text }, language)} as Expected`;
  if (bound.kind === "value") {
    const { actual, matches, source } = valueParts(bound, language);
    const wanted = expected(`${bound.column} ${SYMBOLS[bound.operator]} ${bound.value}`);
    return [`${wanted}, ${actual} as Actual\n${source[0]}`, `${source[1]}\nhaving ${matches} = 0`];
  }
  const [wanted, fails] = bound.kind === "rows" ? countParts(bound) : ["anything", "count(*) < 0"];
  return [`${expected(wanted)}, count(*) as Actual\nfrom `, `\nhaving ${fails}`];
}

/** Always returns one row: 1 or 0 for whether the value passes, and the value. */
export function probeQuery(bound: BoundValue, language: SqlLanguage): Wrapper {
  const { actual, matches, source } = valueParts(bound, language);
  return [`select ${matches} as Passed, ${actual} as Actual\n${source[0]}`, source[1]];
}

function countParts({ min, max }: RowsExpectation): [wanted: string, fails: string] {
  if (max === null) return [`row count >= ${min}`, `count(*) < ${min}`];
  if (min === null) return [`row count <= ${max}`, `count(*) > ${max}`];
  return [`row count from ${min} to ${max}`, `count(*) < ${min} or count(*) > ${max}`];
}

function valueParts({ column, operator, operand }: BoundValue, language: SqlLanguage) {
  const [top, limit] = language === "tsql" ? ["top (1) ", ""] : ["", " limit 1"];
  return {
    // T-SQL has no greatest bit.
    actual: language === "tsql" && operand.type === "boolean" ? `max(cast(${VALUE} as int))` : `max(${VALUE})`,
    matches: `count(case when ${comparison(VALUE, operator, operand, language)} then 1 end)`,
    source: [`from (select ${top}${sqlName(column, language)} as ${VALUE} from `, `${limit}) as selvedge_first`],
  } as const;
}
