/** Offsets into the text that was parsed; `end` is exclusive. */
export type Span = { start: number; end: number };

/** Why there is no result: the real engine would refuse it (`error`), or we cannot match it (`unsupported`). */
export type SqlFailure = { verdict: "error" | "unsupported"; message: string; span: Span };

/** Something that runs, but probably not as its author means. */
export type SqlWarning = { code: string; message: string; span: Span };

/** Tells a failure from the value that was asked for. */
export function isFailure(outcome: object): outcome is SqlFailure {
  return "verdict" in outcome;
}

class Stop extends Error {
  readonly failure: SqlFailure;

  constructor(failure: SqlFailure) {
    super(failure.message);
    this.failure = failure;
  }
}

/** Stops at something that the real engine is known to refuse. */
export function fail(message: string, span: Span): never {
  throw new Stop({ verdict: "error", message, span });
}

/** Stops at something that may be valid. `construct` names it, as the subject of a sentence. */
export function unsupported(construct: string, span: Span): never {
  refuse(unsupportedMessage(construct), span);
}

/** Stops at something that may be valid, with a whole message. */
export function refuse(message: string, span: Span): never {
  throw new Stop({ verdict: "unsupported", message, span });
}

/** The sentence that refuses a construct. */
export function unsupportedMessage(construct: string): string {
  return `${construct} is not supported in the offline preview. Run it on Fabric instead.`;
}

/** Runs `work`, and returns the failure that stops it, if one does. */
export function attempt<T>(work: () => T): T | SqlFailure {
  try {
    return work();
  } catch (error) {
    if (error instanceof Stop) return error.failure;
    throw error;
  }
}
