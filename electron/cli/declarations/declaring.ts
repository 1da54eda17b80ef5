import { InvalidArgumentError, Option } from "commander";
import { LOCAL_WORKSPACE } from "../../../shared/workspace/model.ts";
import type { Outcome } from "../outcome.ts";
import { printOutcome } from "../output/print.ts";

/** Read ahead of the parser, whose own complaints must be JSON too. */
export const AS_JSON = process.argv.some(
  (word, index, words) =>
    word === "--json" || word === "--format=json" || (word === "json" && words[index - 1] === "--format"),
);

/** Prints what a command has to say, if anything. */
export function finish(outcome: Outcome | null): void {
  if (outcome) printOutcome(outcome, AS_JSON);
}

/** Parses an option's value. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

/** For each command that may run the project's code. */
export function trustOption(): Option {
  return new Option("--trust", "let the project's code run, for this command only");
}

/** For each command that works in a workspace of either kind. */
export function workspaceOption(): Option {
  return new Option("--workspace <name>", `${LOCAL_WORKSPACE}, or a workspace's CONFIG.yml`).default(LOCAL_WORKSPACE);
}

/** For each command that only reads a Fabric workspace. */
export function fabricWorkspaceOption(): Option {
  return new Option("--workspace <config>", "a workspace's CONFIG.yml (default: the one marked as dev)");
}
