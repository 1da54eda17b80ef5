import { messageOf, Refusal } from "../../../shared/refusal.ts";
import { EXIT, type Outcome } from "../outcome.ts";
import { printable, printableLines } from "./terminal-text.ts";

const WRITE_LENGTH = 2 ** 20;

/** Sets the exit code and leaves the process to end by itself, as `process.exit` would cut a full pipe short. */
export function printOutcome(outcome: Outcome, asJson: boolean): void {
  process.exitCode = outcome.exitCode;
  // A long Log is more than one string can hold.
  let waiting = "";
  for (const piece of asJson ? jsonPieces(outcome.json) : outcome.lines().map((line) => `${line}\n`)) {
    waiting += piece;
    if (waiting.length < WRITE_LENGTH) continue;
    process.stdout.write(waiting);
    waiting = "";
  }
  process.stdout.write(waiting);
}

/** One line of JSON, in which each entry of a top-level list is a piece of its own. */
function* jsonPieces(document: object): Generator<string> {
  const fields = Object.entries(document).filter(([, value]) => value !== undefined);
  yield "{";
  for (const [place, [key, value]] of fields.entries()) {
    yield `${place > 0 ? "," : ""}${jsonOf(key)}:`;
    if (!Array.isArray(value)) {
      yield jsonOf(value);
      continue;
    }
    yield "[";
    for (const [index, entry] of value.entries()) yield `${index > 0 ? "," : ""}${jsonOf(entry ?? null)}`;
    yield "]";
  }
  yield "}\n";
}

/** JSON.stringify leaves some control characters raw. They occur only in strings, where an escape means the same. */
function jsonOf(value: unknown): string {
  return printable(JSON.stringify(value));
}

/** Reports a refusal, or a bug with its stack. */
export function printFailure(error: unknown, asJson: boolean): void {
  const message = messageOf(error);
  const code = error instanceof Refusal ? error.code : "unexpected";
  const stack = error instanceof Error && !(error instanceof Refusal) ? error.stack : undefined;
  process.exitCode = EXIT.notJudged;
  if (asJson) printOutcome({ exitCode: EXIT.notJudged, json: { error: { code, message } }, lines: () => [] }, true);
  if (!asJson || stack !== undefined) printNotice(`error: ${stack ?? message}`);
}

/** Goes to standard error, which keeps standard output for the result. */
export function printNotice(message: string): void {
  process.stderr.write(`${printableLines(message).join("\n")}\n`);
}
