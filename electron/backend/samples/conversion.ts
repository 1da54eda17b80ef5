import type { DateOrder } from "../../../shared/preview/settings.ts";
import { Refusal } from "../../../shared/refusal.ts";
import type { Column, DialectName } from "../../../shared/sql/types.ts";

export type SampleFormat = "csv" | "tsv" | "json" | "parquet";

/** All that decides what a sample file means, apart from its bytes. */
export interface Reading {
  readonly dialect: DialectName;
  /** The relation's columns. Null where the file itself has to say. */
  readonly declared: readonly Column[] | null;
  /** Columns that the file may hold or leave out. */
  readonly optional: readonly Column[];
  readonly dateOrder: DateOrder | null;
}

/** The job of turning one sample file into typed Parquet. */
export interface Conversion extends Reading {
  readonly file: string;
  /** What messages call the file. */
  readonly label: string;
  readonly format: SampleFormat;
  readonly output: string;
}

export interface ConvertedSample {
  /** As stored, which for a declared column is under its declared name. */
  readonly columns: readonly Column[];
  readonly rowCount: number;
  /** What the reader left out or filled in, for the user to know. */
  readonly notes: readonly string[];
  /** Whether the file bears the mark of generated rows. */
  readonly generated?: boolean;
}

/** The code of a refusal that is down to a file's content, and so holds until the file changes. */
export const UNREADABLE_SAMPLE = "unreadable-sample";

/** `place` is such as `line 3, column Weight`. */
export function unreadable(label: string, place: string | null, problem: string): Refusal {
  return new Refusal(UNREADABLE_SAMPLE, `${label}${place === null ? "" : `, ${place}`}: ${problem}`);
}
