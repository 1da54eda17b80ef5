import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { COMMAND } from "./command-line.ts";

/** Starts the built command as the head of a process group, which its engine joins. */
export function startCommand({ root, home }: { readonly root: string; readonly home: string }, words: string[]) {
  const env = { ...process.env, SELVEDGE_HOME: home };
  const child = spawn(process.execPath, [COMMAND, ...words], {
    cwd: root,
    env,
    detached: process.platform !== "win32",
  });
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  const signal = (name: NodeJS.Signals) => {
    if (isRunning()) process.kill(process.platform === "win32" ? child.pid! : -child.pid!, name);
  };
  onTestFinished(() => signal("SIGKILL"));
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]).then(([stdout, stderr]) => {
    return { status: child.exitCode, stdout, stderr };
  });
  return { isRunning, signal, ended };
}
