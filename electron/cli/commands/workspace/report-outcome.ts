import type { Report } from "../../../../shared/workspace/model.ts";
import { EXIT, type Outcome } from "../../outcome.ts";
import { objectLines } from "../../output/object-lines.ts";

/** What a Build or a Load has to say. `step` is its name. */
export function reportOutcome(step: string, report: Report): Outcome {
  const objects = report.objects.map(({ id, path, outcome, message, rowCount = null }) => {
    return { id, path, outcome, message, rowCount };
  });
  return { exitCode: exitCodeOf(report), json: { ok: report.ok, objects }, lines: () => objectLines(step, report) };
}

function exitCodeOf({ ok, objects }: Report): number {
  if (ok) return EXIT.ok;
  return objects.some(({ outcome }) => outcome === "blocked") ? EXIT.notJudged : EXIT.failed;
}
