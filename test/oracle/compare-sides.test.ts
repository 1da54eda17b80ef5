import { join } from "node:path";
import { expect, test } from "vitest";
import { describeWithSpark, runPython } from "../support/python.ts";
import { SPARK_COMPARISONS } from "../support/test-comparisons.ts";

describeWithSpark("Weaver's comparison of a Test's sides", () => {
  test("gives the answers that the preview is held to", { timeout: 300_000 }, async () => {
    const cases = SPARK_COMPARISONS.filter(({ answer }) => answer !== "unsupported");
    const output = await runPython(join(import.meta.dirname, "compare-sides.py"), [], JSON.stringify(cases));
    expect(JSON.parse(output)).toEqual(
      Object.fromEntries(cases.map(({ rule, answer }) => [rule, answer.startsWith("error") ? "error" : answer])),
    );
  });
});
