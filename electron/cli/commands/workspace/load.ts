import type { Outcome } from "../../outcome.ts";
import { selectionOf, withWorkspace, type SelectingOptions } from "../../with-workspace.ts";
import { reportOutcome } from "./report-outcome.ts";

/** Fills the installed Tables. */
export function load(options: SelectingOptions & { readonly stale?: boolean }): Promise<Outcome> {
  return withWorkspace(options, async ({ workspace, work }) =>
    reportOutcome("Load", await workspace.load(selectionOf(options), { onlyStale: options.stale ?? false }, work)),
  );
}
