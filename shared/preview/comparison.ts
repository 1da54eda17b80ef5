import { isFailure, type CompiledResult, type Relation } from "../sql/compile.ts";
import { stringLiteral } from "../sql/quote.ts";
import { INT, storageType, TEXT, typeName, type Column, type DialectName } from "../sql/types.ts";
import { compileOwnQuery, spanInFile, type ParsedBody } from "./body.ts";
import { Halt } from "./halt.ts";
import { dialectOfItem } from "./inputs.ts";
import type { Cell, Difference, Sort } from "./result.ts";
import { raiseProblem, type Step } from "./step.ts";
import type { Side, TestKey } from "./test-sides.ts";

/** A Test whose sides Weaver would go on to compare. */
export interface Test {
  readonly body: ParsedBody;
  readonly expected: Side;
  readonly actual: Side;
  readonly key: TestKey | null;
  readonly now: string;
}

/** How to find a Test's differences. `readDifferences` reads the rows of `result`. */
export interface ComparisonPlan {
  readonly setup: Step[];
  readonly result: Step;
  /** The expected side's names, in the types that both sides are compared in. */
  readonly columns: Column[];
  /** The most rows that `result` returns. */
  readonly limit: number;
}

/**
 * Weaver takes each side from the other with the engine's own EXCEPT. So that is written in the dialect and compiled
 * like any other SQL, which settles repeated rows, NULLs, trailing spaces and differing types as the engine does.
 */
export function planComparison(test: Test, limit: number, sort: Sort | null, copyTo?: string): ComparisonPlan {
  const { body, expected, actual } = test;
  const span = spanInFile(actual.span, body);
  const missing = difference(test, expected, actual);
  const unexpected = difference(test, actual, expected);
  const order = rowOrder(test, sort);
  // The count rides on the rows, so a side needs at least one.
  const shown = Math.max(limit, 1);
  const page = (name: string): string =>
    `(select '${name}', (select count(*) from ${name}), * from ${name} order by ${order} limit ${shown})`;
  return {
    setup: [
      ...[expected, actual].map((side) => ({
        sql: keep(side.name, side.sql, side),
        span: spanInFile(side.span, body),
      })),
      ...[expected, actual].flatMap((side) => keyGuards(test, side)),
      { sql: keep("missing", missing.sql, missing), span },
      { sql: keep("unexpected", unexpected.sql, unexpected), span },
      ...(copyTo === undefined ? [] : [{ sql: copyDifferences(missing.columns, order, copyTo), span }]),
    ],
    result: { sql: `${page("missing")} union all ${page("unexpected")}`, span },
    columns: missing.columns.map(({ name, type }, index) => ({ name: expected.columns[index]?.name ?? name, type })),
    limit: shown * 2,
  };
}

/** Parts the rows of a plan's result into its two sides. */
export function readDifferences(
  rows: readonly (readonly Cell[])[],
  limit: number,
): { missing: Difference; unexpected: Difference } {
  const side = (name: string): Difference => {
    const own = rows.filter(([label]) => label === name);
    return { rowCount: Number(own[0]?.[1] ?? 0), rows: own.slice(0, limit).map((row) => row.slice(2)) };
  };
  return { missing: side("missing"), unexpected: side("unexpected") };
}

/** The author's names may be empty or repeated, so a kept column goes by its position. */
const columnAt = (position: number): string => `c${position}`;

function keep(table: string, sql: string, { columns }: Pick<Relation, "columns">): string {
  const names = columns.map((_, position) => columnAt(position));
  return `create temp table ${table} as select * from (\n${sql}\n) as kept(${names.join(", ")})`;
}

/** Writes every missing row and then every unexpected one, each led by its side. */
function copyDifferences(columns: readonly Column[], order: string, file: string): string {
  const values = columns.map(({ type }, position) => `${columnAt(position)}::${storageType(type)}`);
  const names = [...values.keys(), values.length].map(columnAt);
  const both = "select 'missing' as side, * from missing union all select 'unexpected', * from unexpected";
  const rows = `select side, ${values.join(", ")} from (${both}) order by side, ${order}`;
  return `copy (select * from (${rows}) as copied(${names.join(", ")})) to ${stringLiteral(file, "duckdb")} (format parquet)`;
}

/** Compiles a query over `Test.expected` and `Test.actual`. */
function compileOverSides({ body, expected, actual, now }: Test, sql: string) {
  const dialect = dialectOfItem(body.itemId);
  const resolve = ([, name]: string[]): Relation => {
    const side = name === expected.name ? expected : actual;
    const columns = side.columns.map(({ type }, position) => ({
      name: columnAt(position),
      // A Warehouse keeps each side with SELECT INTO, which makes a bare NULL an int.
      type: dialect === "tsql" && type.kind === "null" ? INT : type,
    }));
    return { columns, source: side.name };
  };
  return compileOwnQuery(body, sql, { resolve, now });
}

function difference(test: Test, from: Side, without: Side): CompiledResult {
  const except = (list: string) =>
    compileOverSides(test, `select ${list} from Test.${from.name} except select ${list} from Test.${without.name}`);
  const compiled = except("*");
  if (!isFailure(compiled)) return compiled;
  const culprit = test.expected.columns.find((_, position) => isFailure(except(columnAt(position))));
  const subject = culprit ? `the column ${culprit.name}` : "their columns";
  throw new Halt(
    compiled.verdict,
    `The expected and actual rows cannot be compared on ${subject}. ${compiled.message}`,
    spanInFile(test.actual.span, test.body),
  );
}

/** Weaver raises, and compares nothing, where the key of any row on either side is NULL, blank or repeated. */
function keyGuards(test: Test, side: Side): Step[] {
  const { key, body } = test;
  if (!key) return [];
  const list = side.keyPositions.map(columnAt).join(", ");
  const guard = (sql: string, raised: string): Step => {
    const compiled = compileOverSides(test, sql);
    if (isFailure(compiled)) throw new Halt(compiled.verdict, `Primary key: ${compiled.message}`, key.span);
    return { sql: `select ${raised} from (\n${compiled.sql}\n) as found(${list})`, span: key.span };
  };
  const blank = side.keyPositions.map((position) => isBlank(side, position, dialectOfItem(body.itemId))).join(" or ");
  const subject = `The Primary key (${key.value.join(", ")})`;
  const advice = "Weaver then compares nothing. Choose a key that identifies each row, or remove it.";
  const values = side.keyPositions.map((position) => `left(${columnAt(position)}::varchar, 80)`).join(", ");
  return [
    guard(
      `select ${list} from Test.${side.name} where ${blank}`,
      raiseProblem(`${subject} is NULL or blank in one of the ${side.name} rows. ${advice}`),
    ),
    guard(
      `select ${list} from Test.${side.name} group by ${list} having count(*) > 1`,
      raiseProblem(
        `${subject} is repeated in the ${side.name} rows: `,
        `concat_ws(', ', ${values})`,
        stringLiteral(`. ${advice}`, "duckdb"),
      ),
    ),
  ];
}

/** A key is blank if it is nothing but spaces when cast to text, which no number, date or collection is. */
function isBlank({ columns }: Side, position: number, dialect: DialectName): string {
  const name = columnAt(position);
  const kind = columns[position]?.type.kind;
  if (kind !== "text" && kind !== "binary") return `${name} is null`;
  const text = dialect === "tsql" ? "nvarchar(max)" : typeName(TEXT, dialect);
  return `${name} is null or trim(${kind === "text" ? name : `cast(${name} as ${text})`}) = ''`;
}

/** The chosen column, then the key, then the rest, so that a changed row stands level with its partner. */
function rowOrder({ expected }: Test, sort: Sort | null): string {
  const chosen = sort && expected.columns[sort.column] ? [sort] : [];
  const rest = [...expected.keyPositions, ...expected.columns.keys()].map((column) => ({ column, descending: false }));
  return [...chosen, ...rest]
    .map(({ column, descending }) => `${columnAt(column)} ${descending ? "desc nulls last" : "asc nulls first"}`)
    .join(", ");
}
