import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import { Refusal } from "../../../../shared/refusal.ts";
import { redact, secretsIn } from "../../fabric/service/redact.ts";
import { WINDOWS } from "../../python/machine.ts";
import { signalTree } from "../../python/process-tree.ts";
import type { Work } from "../../work.ts";
import type { Weaver } from "./find-weaver.ts";

/** How one run of `weaver` ended. */
export interface Exit {
  /** Null where it was stopped. */
  readonly code: number | null;
  readonly stdout: string;
  /** The end of what it wrote to standard error. */
  readonly lastLines: readonly string[];
}

/** Weaver collects every violating row of a validation that is named, however many. */
const MAX_STDOUT_MEGABYTES = 200;
const LAST_LINES = 10;

/** After an interrupt, in which Weaver can close its Spark session. */
const GRACE_MILLISECONDS = 3000;

/** Runs `weaver` in a folder, with its standard error as progress. A cancel ends all that it has started. */
export function spawnWeaver(
  { program, variables }: Weaver,
  args: readonly string[],
  { folder, label }: { readonly folder: string; readonly label: string },
  { signal, report }: Work,
): Promise<Exit> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    report({ label, fraction: null });
    const child = spawn(program, args, {
      cwd: folder,
      env: variables,
      stdio: ["ignore", "pipe", "pipe"],
      detached: !WINDOWS,
      windowsHide: true,
    });
    const chunks: Buffer[] = [];
    let size = 0;
    let lastLines: string[] = [];
    let failure: Refusal | undefined;
    let grace: NodeJS.Timeout | undefined;
    const kill = (): void => signalTree(child, "SIGKILL", variables);
    const interrupt = (): void => {
      signalTree(child, "SIGINT", variables);
      grace = setTimeout(kill, GRACE_MILLISECONDS);
    };
    signal.addEventListener("abort", interrupt);
    process.once("exit", kill);

    child.stdout.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_STDOUT_MEGABYTES * 2 ** 20) chunks.push(chunk);
      else failure ??= tooLarge();
    });
    createInterface({ input: child.stderr }).on("line", (text) => {
      const line = redact(stripVTControlCharacters(text), secretsIn(variables));
      lastLines = [...lastLines, line].slice(-LAST_LINES);
      report({ label, fraction: null, output: `${line}\n` });
    });
    child.on("error", ({ message }) => {
      failure = new Refusal("weaver-missing", `Cannot start ${program}: ${message}. Install Weaver again.`);
    });
    child.on("close", (code) => {
      if (signal.aborted) kill();
      clearTimeout(grace);
      signal.removeEventListener("abort", interrupt);
      process.off("exit", kill);
      if (failure) reject(failure);
      else resolve({ code, stdout: Buffer.concat(chunks).toString("utf8"), lastLines });
    });
  });
}

function tooLarge(): Refusal {
  return new Refusal(
    "weaver-failed",
    `Weaver's report is over the limit of ${MAX_STDOUT_MEGABYTES} MB, so it was not read. ` +
      "Select by item and not by name, which leaves the rows out.",
  );
}
