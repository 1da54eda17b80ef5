import { existsSync } from "node:fs";
import { join } from "node:path";
import { build } from "./build.mjs";
import { ROOT, runTool, say, Stop } from "./commands.mjs";
import { checkPython, ensureOracles } from "./python.mjs";

const LAYERS = ["shared", "electron", "renderer"];
const TYPED_FOLDERS = [...LAYERS, "scripts", "test"].filter((name) => existsSync(join(ROOT, name, "tsconfig.json")));
const IN_CI = Boolean(process.env.CI);
const NEED_PYTHON = ["python", "unit", "e2e"];

/** Each gives an exit code. The quickest come first. @type {Readonly<Record<string, () => Promise<number>>>} */
const CHECKS = {
  format: () => runTool("prettier/bin/prettier.cjs", ["--check", "."]),
  lint: () => runTool("oxlint/bin/oxlint", ["--type-aware", "--deny-warnings"]),
  async types() {
    let worst = 0;
    for (const folder of TYPED_FOLDERS) worst = Math.max(worst, await runTool("typescript/bin/tsc", ["-p", folder]));
    return worst;
  },
  layers: () => runTool("dependency-cruiser/bin/dependency-cruiser.mjs", LAYERS),
  python: checkPython,
  async unit() {
    await ensureOracles();
    const strict = ["--reporter=default", "--reporter=./scripts/no-skips-vitest.mjs"];
    return runTool("vitest/vitest.mjs", ["run", ...(IN_CI ? strict : [])]);
  },
  async e2e() {
    await build();
    await ensureOracles();
    const strict = ["--forbid-only", "--reporter=list,./scripts/no-skips-playwright.mjs"];
    return runTool("@playwright/test/cli.js", ["test", ...(IN_CI ? strict : [])]);
  },
};

/**
 * Runs the named checks, or all of them. One that fails does not hide the rest.
 * @param {readonly string[]} names
 * @returns {Promise<number>}
 */
export async function runChecks(names) {
  const unknown = names.find((name) => !Object.hasOwn(CHECKS, name));
  if (unknown) throw new Stop(`There is no check "${unknown}". Choose from: ${Object.keys(CHECKS).join(", ")}.`, 2);

  const chosen = Object.entries(CHECKS).filter(([name]) => names.length === 0 || names.includes(name));
  // The install runs beside the first checks. Its failure is thrown to the first that needs it.
  if (chosen.some(([name]) => NEED_PYTHON.includes(name))) ensureOracles().catch(() => {});

  const failed = [];
  const times = [];
  for (const [name, check] of chosen) {
    say(`\n== ${name}`);
    const began = performance.now();
    if ((await check()) !== 0) failed.push(name);
    times.push(`${name} ${Math.round((performance.now() - began) / 1000)} s`);
  }
  say(`\n${times.join(", ")}`);
  if (failed.length > 0)
    throw new Stop(`\nFAILED: ${failed.join(", ")}. To run again: npm test -- ${failed.join(" ")}`);
  say("\nAll passed.");
  return 0;
}
