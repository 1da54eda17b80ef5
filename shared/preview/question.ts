/** One thing settled about a sample file, as `selvedge/settings.yml` keeps it. */
export interface SampleAnswer {
  readonly key: string;
  /** Null where it holds for the whole file. */
  readonly column: string | null;
  readonly value: string;
}

export interface SampleChoice {
  /** What a button says, such as "Day first: 1 February 2024". */
  readonly label: string;
  readonly answer: SampleAnswer;
}

/** What is ambiguous in a sample, or does not fit its type, and the ways to settle it. */
export interface SampleQuestion {
  /** Where the sample belongs, less the file extension. */
  readonly samplePath: string;
  /** Names the file, line and column. */
  readonly message: string;
  readonly choices: readonly [SampleChoice, ...SampleChoice[]];
}

interface AnswerRule {
  /** Matches the whole of a valid value. */
  readonly pattern: RegExp;
  /** Ends the sentence "It must be". */
  readonly form: string;
  /** Whether a column may have its own answer. */
  readonly perColumn: boolean;
  /** Whether answers gather, where otherwise the last replaces the others. */
  readonly isList?: true;
}

const oneOf = (...words: string[]): AnswerRule => ({
  pattern: new RegExp(`^(${words.join("|")})$`),
  form: words.join(" or "),
  perColumn: true,
});
const NAME: AnswerRule = { pattern: /./s, form: "text that is not empty", perColumn: false };
const TEXTS: AnswerRule = { pattern: /^/, form: "a list of values", perColumn: true, isList: true };

/** All that can be settled about a sample. */
export const ANSWER_RULES = {
  encoding: NAME,
  delimiter: NAME,
  header_line: { pattern: /^[1-9]\d{0,6}$/, form: "a whole number from 1", perColumn: false },
  empty_rows: { ...oneOf("keep", "skip"), perColumn: false },
  sheet: NAME,
  rows_key: NAME,
  merged_cells: { ...oneOf("repeat", "first-only"), perColumn: false },
  read_from: { ...NAME, perColumn: true },
  if_absent: oneOf("read-as-null"),
  decimal_mark: oneOf("point", "comma"),
  date_order: oneOf("day-first", "month-first", "year-first"),
  two_digit_years_from: { pattern: /^[1-9]\d{3}$/, form: "a year, such as 1950", perColumn: true },
  date_numbers: oneOf("excel-1900", "excel-1904", "unix-seconds", "unix-milliseconds"),
  time_of_day: oneOf("drop"),
  offsets: oneOf("to-utc", "drop"),
  excess_digits: oneOf("round"),
  scientific_notation: oneOf("accept"),
  currency_signs: oneOf("drop"),
  percentages: oneOf("fraction", "number"),
  long_text: oneOf("cut"),
  null_values: TEXTS,
  true_values: TEXTS,
  false_values: TEXTS,
  skip_rows_with: TEXTS,
  misfits: oneOf("read-as-null"),
} satisfies Record<string, AnswerRule>;

export type AnswerKey = keyof typeof ANSWER_RULES;

/** Null for a key that this version does not know. */
export function answerRuleOf(key: string): AnswerRule | null {
  return Object.hasOwn(ANSWER_RULES, key) ? ANSWER_RULES[key as AnswerKey] : null;
}

/** The values given to `key` for the whole file, and then those given for `column`. */
export function answersTo(answers: readonly SampleAnswer[], key: AnswerKey, column: string | null = null): string[] {
  const given = (owner: string | null): string[] =>
    answers
      .filter((answer) => answer.key === key && answer.column?.toLowerCase() === owner?.toLowerCase())
      .map(({ value }) => value);
  return column === null ? given(null) : [...given(null), ...given(column)];
}

/** The value that holds for `column`: its own, or else the file's. */
export function answerTo(
  answers: readonly SampleAnswer[],
  key: AnswerKey,
  column: string | null = null,
): string | null {
  return answersTo(answers, key, column).at(-1) ?? null;
}

/** A choice that gives `key` a value, for one column or for the whole file. */
export function choice(label: string, key: AnswerKey, value: string, column: string | null = null): SampleChoice {
  return { label, answer: { key, column, value } };
}
