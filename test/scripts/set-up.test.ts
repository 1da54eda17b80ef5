import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { isSupportedNode } from "../../scripts/node.mjs";
import { matchesLock } from "../../scripts/packages.mjs";
import { unlessDone } from "../../scripts/stamp.mjs";

const ROOT = join(import.meta.dirname, "../..");
let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "selvedge-set-up-"));
});
afterEach(() => rmSync(folder, { recursive: true }));

test("Node is supported from 22.12", () => {
  expect(["20.20.2", "22.9.0", "22.12.0", "24.0.0"].map(isSupportedNode)).toEqual([false, false, true, true]);
});

test("work is repeated only when its inputs change or it did not finish", async () => {
  const stamp = join(folder, ".stamp");
  const done: string[] = [];
  const work = (inputs: string) => unlessDone(stamp, inputs, async () => void done.push(inputs));
  for (const inputs of ["a", "a", "b"]) await work(inputs);
  await expect(unlessDone(stamp, "c", () => Promise.reject(new Error("Cut short")))).rejects.toThrow("Cut short");
  await work("b");
  expect(done).toEqual(["a", "b", "b"]);
});

describe("node_modules against the lock", () => {
  const binary = { version: "1.0.0", optional: true, os: [process.platform], cpu: [process.arch] };
  const plain = { version: "1.0.0" };

  test.each([
    ["the same version", plain, plain, true],
    ["another version", plain, { version: "0.9.0" }, false],
    ["a missing package", plain, undefined, false],
    ["a missing binary for this platform", binary, undefined, false],
    ["a missing binary for another", { ...binary, os: ["plan9"] }, undefined, true],
  ])("%s", (_, locked, installed, matches) => {
    const lock = (entry: object | undefined) => JSON.stringify({ packages: { "": {}, "node_modules/a": entry } });
    mkdirSync(join(folder, "node_modules/a"), { recursive: true });
    writeFileSync(join(folder, "package-lock.json"), lock(locked));
    writeFileSync(join(folder, "node_modules/.package-lock.json"), lock(installed));
    expect(matchesLock(folder)).toBe(matches);
  });
});

describe("CI's reporters fail a run with a skipped test", () => {
  function exitCode(library: string, file: string, call: string, tool: string, ...args: string[]): number | null {
    symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
    writeFileSync(join(folder, file), `import { test } from "${library}";\n${call}("it", () => {});\n`);
    return spawnSync(process.execPath, [join(ROOT, "node_modules", tool), ...args], { cwd: folder }).status;
  }

  test.each([
    ["test", 0],
    ["test.skip", 1],
  ])("Vitest's %s exits %i", (call, expected) => {
    const reporter = `--reporter=${join(ROOT, "scripts/no-skips-vitest.mjs")}`;
    expect(exitCode("vitest", "a.test.mjs", call, "vitest/vitest.mjs", "run", reporter)).toBe(expected);
  });

  test.each([
    ["test", "a.spec.mjs", 0],
    ["test.skip", "a.spec.mjs", 1],
    ["test.skip", "electron.spec.mjs", 0],
  ])("Playwright's %s in %s exits %i", (call, file, expected) => {
    const reporter = `--reporter=${join(ROOT, "scripts/no-skips-playwright.mjs")}`;
    expect(exitCode("@playwright/test", file, call, "@playwright/test/cli.js", "test", reporter)).toBe(expected);
  });
});
