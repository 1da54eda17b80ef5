import { execFile, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { describe, test } from "vitest";
import type { SparkAccess } from "../../electron/backend/python/spark-access.ts";
import { PYTHON } from "./python-path.ts";

const run = promisify(execFile);
const WEAVER = join(dirname(PYTHON), process.platform === "win32" ? "weaver.exe" : "weaver");

export { PYTHON };

const OPTIONS = {
  maxBuffer: 256 * 1024 * 1024,
  env: {
    ...process.env,
    PYTHONUTF8: "1",
    PYTHONDONTWRITEBYTECODE: "1",
    PYSPARK_PYTHON: PYTHON,
    SPARK_LOCAL_IP: "127.0.0.1",
    TZ: "UTC",
  },
};

/** Access to the tests' own Spark, for a project that counts as trusted. */
export const sparkAccessForTests: SparkAccess = () => Promise.resolve({ python: PYTHON, environment: OPTIONS.env });

/** What the real `weaver check` makes of a project. It stops at its first error, which is `message`. */
export type WeaverVerdict =
  { readonly ok: true; readonly message: null } | { readonly ok: false; readonly message: string };

/** Runs `weaver check --json`. A crash of Weaver's, which prints no JSON, is thrown. */
export function weaverCheck(folder: string): Promise<WeaverVerdict> {
  return new Promise((resolve, reject) => {
    execFile(WEAVER, ["check", folder, "--json", "--non-interactive"], OPTIONS, (error, stdout) => {
      if (!error) resolve({ ok: true, message: null });
      else if (stdout.startsWith("{")) resolve({ ok: false, message: JSON.parse(stdout).error.message });
      else reject(error);
    });
  });
}

/** Runs a script file with `input` on its stdin, and gives its stdout. A failure is thrown, with its stderr. */
export async function runPython(script: string, args: readonly string[] = [], input = ""): Promise<string> {
  const running = run(PYTHON, [script, ...args], OPTIONS);
  running.child.stdin?.end(input);
  return (await running).stdout;
}

/** `describe` for tests that need Weaver. Without it they are skipped loudly, or fail in CI. */
export function describeWithWeaver(name: string, suite: () => void): void {
  describeUnlessMissing(missingPython(), name, suite);
}

/** `describe` for tests that need Spark, and so Java as well. */
export function describeWithSpark(name: string, suite: () => void): void {
  describeUnlessMissing(missingPython() ?? missingJava(), name, suite);
}

function missingPython(): string | null {
  return existsSync(WEAVER) ? null : "Python 3.11 or later, from which `npm test` makes .tools/venv";
}

function missingJava(): string | null {
  const java = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, "bin", "java") : "java";
  const version = /version "(\d+)/.exec(spawnSync(java, ["-version"], { encoding: "utf8" }).stderr ?? "");
  return Number(version?.[1]) >= 17 ? null : "Java 17 or later";
}

/* oxlint-disable vitest/valid-title, vitest/valid-describe-callback, vitest/no-disabled-tests, vitest/expect-expect, vitest/no-conditional-tests -- these wrap the caller's suite */
function describeUnlessMissing(missing: string | null, name: string, suite: () => void): void {
  if (missing === null) {
    describe(name, suite);
  } else if (process.env.CI) {
    test(name, () => {
      throw new Error(`These tests need ${missing}, and CI may not skip them.`);
    });
  } else {
    process.stderr.write(`\nSKIPPED "${name}": it needs ${missing}.\n`);
    describe.skip(name, suite);
  }
}
