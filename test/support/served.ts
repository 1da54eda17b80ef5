import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";

export const BUILT_COMMAND = join(import.meta.dirname, "../../out/main/selvedge.js");

export interface Served {
  readonly url: string;
  readonly pid: number;
  /** SIGKILL stands in for a crash. */
  stop(signal?: "SIGTERM" | "SIGKILL"): Promise<void>;
}

/** Starts the built `selvedge serve`, with `home` as its data folder and its working directory. */
export async function serve(home: string, args: readonly string[] = [], variables = {}): Promise<Served> {
  const child = spawn(process.execPath, [BUILT_COMMAND, "serve", ...args], {
    cwd: home,
    env: { ...process.env, SELVEDGE_HOME: home, ...variables },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const url = await new Promise<string>((resolve, reject) => {
    let printed = "";
    child.stdout.on("data", (chunk: Buffer) => {
      printed += chunk.toString();
      const [, found] = /(http:\/\/\S+)\s/.exec(printed) ?? [];
      if (found) resolve(found);
    });
    child.on("exit", () => reject(new Error(`selvedge serve ended early: ${printed}`)));
  });
  return {
    url,
    pid: child.pid ?? 0,
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await exited;
    },
  };
}
