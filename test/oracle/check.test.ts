import { expect, test } from "vitest";
import { CHECK_CASES } from "../support/check-project.ts";
import { SCENARIOS } from "../support/check-scenarios.ts";
import { describeWithWeaver } from "../support/python.ts";
import { disagreements } from "./differential/compare.ts";

describeWithWeaver("Check against Weaver", () => {
  test("agrees on the cases and the scenarios", { timeout: 600_000 }, async () => {
    const named = [...CHECK_CASES.cases, ...SCENARIOS.map(([name, files]) => ({ name, files }))];
    const trials = named.map(({ name, files }) => ({ name, files: { ...CHECK_CASES.base, ...files } }));
    const found = await disagreements(trials);
    expect(found.map(({ trial, ...answers }) => ({ name: trial.name, ...answers }))).toEqual([]);
  });
});
