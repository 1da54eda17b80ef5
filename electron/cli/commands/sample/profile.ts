import { profileTable } from "../../../backend/tables/profile-table.ts";
import { findTable } from "../../find-table.ts";
import { EXIT, type CommonOptions, type Outcome } from "../../outcome.ts";
import { profileLines } from "../../output/profile-lines.ts";
import { withRun } from "./with-run.ts";

/** Profiles a table's rows. Drift is a warning, and leaves the exit code at 0. */
export function profile(name: string, options: CommonOptions): Promise<Outcome> {
  return withRun(options, async (run) => {
    const { id } = findTable(run, name);
    const figures = await profileTable(run, id);
    return { exitCode: EXIT.ok, json: { id, ...figures }, lines: () => profileLines(id, figures) };
  });
}
