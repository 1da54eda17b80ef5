import { EXIT, type Outcome } from "../../outcome.ts";
import { problemJson, reportProblems, type ReportedProblem } from "../../output/check-report.ts";
import { counted, styled } from "../../output/terminal-text.ts";
import { selectionOf, withWorkspace, type SelectingOptions } from "../../with-workspace.ts";
import { reportOutcome } from "./report-outcome.ts";

/** Installs the project's declarations, unless Check finds an error. */
export function build(options: SelectingOptions): Promise<Outcome> {
  return withWorkspace(options, async ({ workspace, work, read }) => {
    const report = await workspace.build(selectionOf(options), work);
    const { problems = [] } = report;
    if (problems.length === 0) return reportOutcome("Build", report);
    return stoppedByCheck(reportProblems({ problems }, (await read()).entries));
  });
}

async function stoppedByCheck(problems: readonly ReportedProblem[]): Promise<Outcome> {
  const { problemLines } = await import("../../output/problem-lines.ts");
  const closing = `${styled("red", "✗")} Check found ${counted(problems.length, "error")}, so Build changed nothing.`;
  return {
    exitCode: EXIT.failed,
    json: { ok: false, objects: [], problems: problems.map(problemJson) },
    lines: () => [...problems.flatMap(problemLines), closing],
  };
}
