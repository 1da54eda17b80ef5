import { itemIdOf, RESERVED_SCHEMA } from "../document/identity.ts";
import { CATALOGUE_ITEM } from "../project/layout.ts";
import type { Loss, ObjectReport } from "../workspace/model.ts";
import { isCode, type Plan, type PlannedObject } from "./plan.ts";

/** An object's report, before its file is known. */
export type PlannedReport = Omit<ObjectReport, "path">;

/** What a plan does with each of the user's objects, if it succeeds. */
export function plannedReports(plan: Plan, losses: readonly Loss[]): PlannedReport[] {
  const omitted = plan.omitted_nodes.filter(({ reason }) => reason !== "target_unbound");
  const omittedIds = new Set(omitted.map(({ node_id }) => node_id));
  const objects = ownObjects(plan).filter(({ identity }) => !omittedIds.has(identity));
  const known = new Set(objects.map(({ identity }) => identity));
  return [
    ...objects.map(reportOf),
    ...omitted.map(
      ({ node_id, reason, detail }) => ({ id: node_id, outcome: "skipped", message: detail ?? reason }) as const,
    ),
    ...losses
      .filter(({ action, id }) => action === "prune" && !known.has(id))
      .map(({ id, detail }) => ({ id, outcome: "removed", message: detail }) as const),
  ];
}

/** Whether a plan changes anything that a semantic model could read. */
export function changesData(plan: Plan): boolean {
  return ownObjects(plan).some(
    ({ is_validation, classification }) => !is_validation && !["unchanged", "prohibited"].includes(classification),
  );
}

/** Whether a plan for Power BI items would only deploy them again as they are, as Weaver does whenever one is named. */
export function onlyRedeploys(plan: Plan): boolean {
  return plan.objects.every(({ classification }) => classification === "unchanged" || classification === "impacted");
}

/** Leaves out what Weaver adds to every item. */
function ownObjects({ objects }: Plan): PlannedObject[] {
  return objects.filter(
    ({ identity }) =>
      itemIdOf(identity) !== CATALOGUE_ITEM && !isCode(identity) && !identity.includes(`/${RESERVED_SCHEMA}.`),
  );
}

function reportOf({ identity: id, classification, is_validation }: PlannedObject): PlannedReport {
  if (classification === "prohibited") {
    return { id, outcome: "skipped", message: "Its header prohibits a rebuild, so it stays as it was." };
  }
  if (classification === "removed" || classification === "unchanged") {
    return { id, outcome: classification, message: null };
  }
  return { id, outcome: classification === "new" || is_validation ? "installed" : "rebuilt", message: null };
}
