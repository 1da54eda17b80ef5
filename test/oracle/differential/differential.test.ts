import { join } from "node:path";
import { expect, test } from "vitest";
import { PARSER_KEYWORDS } from "../../../shared/document/scan/parser-keywords.ts";
import { describeWithWeaver, runPython } from "../../support/python.ts";
import { compareWithWeaver } from "./compare.ts";
import { PROJECTS } from "./projects.ts";
import { describeDisagreement, trialOf } from "./trials.ts";

const RUNS = Number(process.env.SELVEDGE_CHECK_RUNS ?? 300);
const FIRST_SEED = Number(process.env.SELVEDGE_CHECK_SEED ?? 1);
const ONLY = process.env.SELVEDGE_CHECK_ONLY;

/** Fewer runs than this say nothing about a share, as when one seed is replayed. */
const ENOUGH_RUNS = 100;
const LEAST_SHARE = 0.3;

describeWithWeaver("Check against Weaver, on mutated projects", () => {
  test("both accept the projects before any mutation", async () => {
    const trials = Object.values(PROJECTS).map((files) => ({ files }));
    for await (const { refusal, errors, edges } of compareWithWeaver(trials)) {
      expect({ refusal, errors, edges }).toEqual({ refusal: null, errors: [], edges: [] });
    }
  });

  test("both take the same words for keywords", async () => {
    const printed = await runPython(join(import.meta.dirname, "parser-keywords.py"));
    expect([...PARSER_KEYWORDS]).toEqual(printed.trim().split(/\s+/));
  });

  test("both give the same verdict and the same dependencies", { timeout: 120_000 + RUNS * 2000 }, async () => {
    const trials = Array.from({ length: RUNS }, (_, run) => trialOf(FIRST_SEED + run, ONLY));
    const disagreeingSeeds = [];
    let accepted = 0;
    for await (const comparison of compareWithWeaver(trials)) {
      if (comparison.refusal === null) accepted++;
      if (comparison.agrees) continue;
      disagreeingSeeds.push(comparison.trial.seed);
      process.stderr.write(`${describeDisagreement(comparison)}\n`);
    }
    process.stderr.write(`Weaver accepted ${accepted} of ${RUNS} mutated projects.\n`);
    expect(disagreeingSeeds).toEqual([]);
    expect(Math.min(accepted, RUNS - accepted)).toBeGreaterThanOrEqual(RUNS < ENOUGH_RUNS ? 0 : RUNS * LEAST_SHARE);
  });
});
