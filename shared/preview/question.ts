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
