/** A JSON number as it was written, since a double would round it. */
export class ExactNumber {
  readonly digits: string;

  constructor(digits: string) {
    this.digits = digits;
  }
}

/** As `JSON.parse`, but each number is an `ExactNumber`. */
export function parseExactly(text: string): unknown {
  return JSON.parse(text, (_key, value: unknown, context?: { readonly source?: string }) => {
    if (typeof value !== "number") return value;
    if (context?.source === undefined) throw new Error("This version of Node cannot read JSON numbers exactly.");
    return new ExactNumber(context.source);
  });
}
