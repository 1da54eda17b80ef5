import { spawn, spawnSync } from "node:child_process";
import { constants } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The checkout. */
export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const WINDOWS = process.platform === "win32";

/** Ends the script with a message and no stack. */
export class Stop extends Error {
  /**
   * @param {string} message Empty where the program that failed has spoken for itself.
   * @param {number} exitCode
   */
  constructor(message, exitCode = 1) {
    super(message);
    this.exitCode = exitCode;
  }
}

/**
 * Reports progress on stderr, which leaves stdout to the program being started.
 * @param {string} message
 */
export function say(message) {
  process.stderr.write(`${message}\n`);
}

/** Sends a program's output to stderr. @type {import("node:child_process").SpawnOptions} */
export const TO_STDERR = { stdio: ["ignore", 2, 2] };

/**
 * Runs a program in the checkout and gives its exit code. A signal to this process is passed on, and stops the script.
 * @param {string} program
 * @param {readonly string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 * @returns {Promise<number>}
 */
export function run(program, args, options) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd: ROOT, stdio: "inherit", ...options });
    let interrupted = false;
    const passOn = (/** @type {NodeJS.Signals} */ signal) => {
      interrupted = true;
      child.kill(signal);
    };
    process.on("SIGINT", passOn).on("SIGTERM", passOn);
    child.on("error", (error) => reject(new Stop(`Could not start ${program}: ${error.message}`)));
    child.on("exit", (code, signal) => {
      process.off("SIGINT", passOn).off("SIGTERM", passOn);
      const exitCode = signal ? 128 + constants.signals[signal] : (code ?? 1);
      if (interrupted) reject(new Stop("", exitCode));
      else resolve(exitCode);
    });
  });
}

/**
 * Runs an installer. On Windows npm and conda are batch files, which only a shell can start.
 * @param {string} commandLine Fixed words, with no quoting.
 * @returns {Promise<number>}
 */
export function runInstaller(commandLine) {
  const [program = "", ...args] = commandLine.split(" ");
  return WINDOWS ? run(commandLine, [], { ...TO_STDERR, shell: true }) : run(program, args, TO_STDERR);
}

/**
 * Runs an installed package's script on this Node.
 * @param {string} script Relative to node_modules.
 * @param {readonly string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 * @returns {Promise<number>}
 */
export function runTool(script, args, options) {
  return run(process.execPath, [join(ROOT, "node_modules", script), ...args], options);
}

/**
 * Whether a command exists and ends well.
 * @param {string} commandLine
 * @returns {boolean}
 */
export function succeeds(commandLine) {
  return spawnSync(commandLine, { cwd: ROOT, shell: true, stdio: "ignore" }).status === 0;
}
