import type { AnswerKey, SampleChoice } from "../../../shared/preview/question.ts";
import type { DialectName, SqlType } from "../../../shared/sql/types.ts";

/** All that decides what the text of one column's values means. */
export interface Conventions {
  readonly column: string;
  readonly type: SqlType;
  readonly dialect: DialectName;
  readonly fromCsv: boolean;
  /** Whether empty text is NULL where the type is not text. */
  readonly blankIsNull: boolean;
  readonly decimalMark: "point" | "comma" | null;
  /** Whether `1.234` could be a thousand and more, so that it has to be asked about. */
  readonly doubtsPoint: boolean;
  /** Whether the format has numbers of its own, which have a decimal point whatever its text has. */
  readonly hasOwnNumbers: boolean;
  readonly dateOrder: string | null;
  /** What has been settled for this column, or else for its file. The last one holds. */
  answers(key: AnswerKey): readonly string[];
}

/** A value in its type's plain spelling. `changes` end the sentence "These values …", for the notes. */
export interface Respelled {
  readonly text: string | null;
  readonly changes: readonly string[];
}

/** A value that cannot be read as things stand. */
export interface Doubt {
  /** What is unclear, as it follows the quoted value. Null where the value simply does not fit. */
  readonly problem: string | null;
  readonly choices: readonly SampleChoice[];
}

export type Respelling = Respelled | Doubt;

/** A value that is not of its column's type. */
export function misfit(...choices: SampleChoice[]): Doubt {
  return { problem: null, choices };
}

/** The answer that holds for the column. */
export function settled(conventions: Conventions, key: AnswerKey): string | null {
  return conventions.answers(key).at(-1) ?? null;
}

/** A file's habit is asked about once for all its columns, and after that for the column that differs. */
export function scopeOf(conventions: Conventions, key: AnswerKey): string | null {
  return settled(conventions, key) === null ? null : conventions.column;
}

/** A value as a message shows it. */
export function quoted(text: string): string {
  const longest = 60;
  return JSON.stringify(text.length > longest ? `${text.slice(0, longest)}…` : text);
}
