/**
 * A request that Selvedge declines on purpose. The code is stable, and the message names the cause and the way out.
 * Any other exception is a bug.
 */
export class Refusal extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.name = "Refusal";
    this.code = code;
  }
}

/** The text to show a user for anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
