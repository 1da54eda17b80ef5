import { messageOf, Refusal } from "../../../shared/refusal.ts";
import { EXIT, type Outcome } from "../outcome.ts";
import { printable, printableLines } from "./terminal-text.ts";

/** Sets the exit code and leaves the process to end by itself, as `process.exit` would cut a full pipe short. */
export function printOutcome(outcome: Outcome, asJson: boolean): void {
  process.exitCode = outcome.exitCode;
  // JSON.stringify leaves some control characters raw. They occur only in strings, where an escape means the same.
  const lines = asJson ? [printable(JSON.stringify(outcome.json))] : outcome.lines();
  process.stdout.write(`${lines.join("\n")}\n`);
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
