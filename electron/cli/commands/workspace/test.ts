import { Refusal } from "../../../../shared/refusal.ts";
import type { Outcome } from "../../outcome.ts";
import { junitLines } from "../../output/junit.ts";
import { previewJson } from "../../output/preview-json.ts";
import { previewLines } from "../../output/preview-lines.ts";
import { printNotice } from "../../output/print.ts";
import { exitCodeOfVerdicts } from "../../verdicts.ts";
import { selectionOf, withWorkspace, type SelectingOptions } from "../../with-workspace.ts";
import { findUnbuilt } from "./unbuilt.ts";

/** The options of `selvedge test`. */
export interface TestCommandOptions extends SelectingOptions {
  readonly limit: number;
  readonly format?: "text" | "json" | "junit";
}

/** Runs the installed Assumptions and Tests. Running none is never a pass, whatever a workspace makes of it. */
export function test(options: TestCommandOptions): Promise<Outcome> {
  return withWorkspace(options, async ({ workspace, work, context }) => {
    const startedAt = new Date();
    const runs = await workspace.test(selectionOf(options), { limit: options.limit }, work);
    if (runs.length === 0) {
      const advice = "Run selvedge build first, and check any --item and --name.";
      throw new Refusal("nothing-to-test", `There is no installed Assumption or Test to run. ${advice}`);
    }
    const unbuilt = findUnbuilt(context.root, selectionOf(options), runs);
    for (const { id } of unbuilt)
      printNotice(`warning: ${id} has not been built, so it did not run. Run selvedge build.`);
    // What a blocked run lacks is a Load, which its message says, and not a sample.
    const tested = runs.map(({ result, ...document }) => ({ document, result, lacking: [] }));
    return {
      exitCode: exitCodeOfVerdicts(runs.map(({ result }) => result.verdict)),
      json: { results: tested.map(previewJson), unbuilt },
      lines: () => (options.format === "junit" ? junitLines(runs, startedAt) : previewLines(tested)),
    };
  });
}
