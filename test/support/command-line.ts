import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { inject } from "vitest";
import { scratchFolder } from "./project-on-disk.ts";

export const COMMAND_SOURCE = join(import.meta.dirname, "../../electron/cli/selvedge.ts");

/** The built command for the tests under test/electron/cli/, and its source for any other. */
export const COMMAND = inject("builtCommand") ?? COMMAND_SOURCE;

/** Gives a function that runs `selvedge` in a folder, with a data folder of its own. */
export function commandLineIn(cwd: string, { node = process.execPath, entry = COMMAND, variables = {} } = {}) {
  const env = {
    ...process.env,
    SELVEDGE_HOME: scratchFolder(),
    SELVEDGE_HOST: "browser",
    BROWSER: "none",
    ...variables,
  };
  return (...words: string[]) => {
    const options = { cwd, env, encoding: "utf8", maxBuffer: 2 ** 28, timeout: 50_000 } as const;
    const { status, stdout, stderr } = spawnSync(node, [entry, ...words], options);
    return { status, stdout, stderr, json: words.includes("--json") ? JSON.parse(stdout) : null };
  };
}
