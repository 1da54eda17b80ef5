/** A Test, and its answer: `passed`, its missing (-) and unexpected (+) rows, or how its halt's message begins. */
export interface TestComparison {
  readonly rule: string;
  readonly expected: string;
  readonly actual: string;
  readonly answer: string;
  readonly key: string;
}

type Line = readonly [rule: string, expected: string, actual: string, answer: string, key?: string];

function comparisons(lines: readonly Line[]): TestComparison[] {
  return lines.map(([rule, expected, actual, answer, key = ""]) => ({ rule, expected, actual, answer, key }));
}

const BOTH: readonly Line[] = [
  ["repeats do not count", "select 1 as a union all select 1", "select 1 as a", "passed"],
  ["a repeated difference counts once", "select 1 as a union all select 1", "select 2 as a", "-1 +2"],
  ["NULL equals NULL", "select cast(null as int) as a", "select cast(null as int) as a", "passed"],
  ["columns match by position", "select 1 as a, 2 as b", "select 1 as x, 2 as y", "passed"],
  ["numbers widen", "select 1 as a union all select 2", "select 1.0 as a union all select 2.5", "-2.0 +2.5"],
  ["case matters", "select 'a' as a", "select 'A' as a", "-a +A"],
  ["an empty side is compared", "select 1 as a where 1 = 0", "select 1 as a", "+1"],
  ["the widths must agree", "select 1 as a", "select 1 as a, 2 as b", "error: A Test's two queries need"],
  ["a key only pairs rows", "select 1 as k, 'x' as v", "select 1 as k, 'y' as v", "-1,x +1,y", "k"],
  ["a key is on both sides", "select 1 as k", "select 1 as j", "error: Primary key names k, which the actual", "k"],
  ["a key is in exact case", "select 1 as k", "select 1 as k", "error: Primary key names K", "K"],
  ["a key is not NULL", "select cast(null as int) as k", "select 1 as k", "error: The Primary key (k) is NULL", "k"],
  [
    "a key is not blank",
    "select 1 as j, 'a' as k",
    "select 1 as j, '  ' as k",
    "error: The Primary key (j, k) is NULL or blank in one of the actual",
    "j, k",
  ],
  [
    "a key does not repeat",
    "select 7 as k",
    "select 7 as k union all select 7",
    "error: The Primary key (k) is repeated in the actual rows: 7.",
    "k",
  ],
];

/** The oracle holds these to Weaver's own comparison, on Spark. */
export const SPARK_COMPARISONS = comparisons([
  ...BOTH,
  ["trailing spaces matter", "select 'a' as a", "select 'a ' as a", "-a +a "],
  ["a number meets text as text", "select 1 as a", "select '01' as a", "-1 +01"],
  ["a date meets a timestamp", "select date'2024-01-02' as a", "select timestamp'2024-01-02 00:00:00' as a", "passed"],
  ["NaN equals NaN", "select cast('NaN' as double) as a", "select cast('NaN' as double) as a", "passed"],
  ["zero has no sign", "select cast('-0.0' as double) as a", "select cast('0.0' as double) as a", "passed"],
  ["a bare NULL takes any type", "select null as a", "select 'x' as a", "-NULL +x"],
  ["a column needs no name", "select count(*)", "select 1", "passed"],
  ["a tab is not blank", String.raw`select '\t' as k`, String.raw`select '\t' as k`, "passed", "k"],
  [
    "types must meet",
    "select date'2024-01-02' as a",
    "select 1 as a",
    "error: The expected and actual rows cannot be compared on the column a.",
  ],
  ["reordering is refused", "select 1 as a, 2 as b", "select 2 as b, 1 as a", "error: The two queries have the same"],
  ["Weaver's names are kept", "select 1 as a", "select 1 as _weaver_sk", "error: Weaver keeps the name"],
  ["a repeated name is doubtful", "select 1 as a, 2 as A", "select 1 as a, 2 as b", "unsupported"],
]);

/** Model-labelled, from the T-SQL that Weaver generates and Microsoft's documentation. */
export const TSQL_COMPARISONS = comparisons([
  ...BOTH,
  ["trailing spaces do not matter", "select 'a' as a", "select 'a ' as a", "passed"],
  [
    "nor do they in a key",
    "select 'a' as k union all select 'a '",
    "select 'a' as k",
    "error: The Primary key (k) is repeated",
    "k",
  ],
  ["text meets a number as a number", "select 1 as a", "select '01' as a", "passed"],
  ["a bare NULL is an int", "select null as a", "select 'x' as a", "error"],
  ["a column needs a name", "select count(*)", "select 1 as a", "error: Column 1 needs a name"],
  ["reordered columns go by position", "select 1 as a, 2 as b", "select 2 as b, 1 as a", "-1,2 +2,1"],
]);
