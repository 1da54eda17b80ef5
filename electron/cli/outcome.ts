/** The exit codes that scripts rely on. A higher one outranks a lower. Only a pipeline's run pauses. */
export const EXIT = { ok: 0, failed: 1, notJudged: 2, paused: 3 } as const;

/** What a command has to say, in both forms. */
export interface Outcome {
  readonly exitCode: number;
  readonly json: object;
  /** Users' text in these lines has been through `printable`. */
  lines(): readonly string[];
}

/** The options that every command takes. */
export interface CommonOptions {
  readonly project?: string;
  readonly json?: boolean;
}

/** The options of a command that may run the project's code. */
export interface TrustOptions extends CommonOptions {
  readonly trust?: boolean;
}
