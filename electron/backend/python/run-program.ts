import { spawn } from "node:child_process";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { WINDOWS, type Variables } from "./machine.ts";
import { signalTree } from "./process-tree.ts";

/** How a program ended. One that could not start, or was stopped, is not `ok`. */
export interface Ending {
  readonly ok: boolean;
  /** Standard output and standard error together. */
  readonly lines: readonly string[];
}

export interface ProgramOptions {
  readonly variables: Variables;
  /** Stops it, and all that it has started. */
  readonly signal: AbortSignal;
  readonly onLine?: (line: string) => void;
}

const PROBE_MILLISECONDS = 30_000;

/** Each program leads a process group of its own, which would outlive this process. */
const stoppers = new Set<() => void>();
process.once("exit", () => stoppers.forEach((stop) => stop()));

/** Runs a program, by its absolute path, in its own folder: the working directory is often the project's. */
export function runProgram(program: string, args: readonly string[], options: ProgramOptions): Promise<Ending> {
  const { variables, signal, onLine } = options;
  return new Promise<Ending>((resolve) => {
    signal.throwIfAborted();
    const lines: string[] = [];
    const child = spawn(program, args, {
      cwd: dirname(program),
      env: variables,
      stdio: ["ignore", "pipe", "pipe"],
      detached: !WINDOWS,
      windowsHide: true,
    });
    const stop = (): void => signalTree(child, "SIGKILL", variables);
    signal.addEventListener("abort", stop);
    stoppers.add(stop);
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on("line", (line) => {
        lines.push(line);
        onLine?.(line);
      });
    }
    child.on("error", (error) => lines.push(error.message));
    child.on("close", (code) => {
      signal.removeEventListener("abort", stop);
      stoppers.delete(stop);
      resolve({ ok: code === 0, lines });
    });
  }).catch((error: unknown) => ({ ok: false, lines: [String(error)] }));
}

/** What a program says about itself. Nothing where it fails or hangs. */
export async function probe(
  program: string,
  args: readonly string[],
  variables: Variables,
): Promise<readonly string[]> {
  const { ok, lines } = await runProgram(program, args, { variables, signal: AbortSignal.timeout(PROBE_MILLISECONDS) });
  return ok ? lines : [];
}
