import { join } from "node:path";
import { lossesOf } from "../../../../shared/fabric/plan-losses.ts";
import { changesData, onlyRedeploys, plannedReports } from "../../../../shared/fabric/plan-objects.ts";
import { DRY_RUN, type Plan } from "../../../../shared/fabric/plan.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import type { Consent, Loss, ObjectReport, Report, Selection } from "../../../../shared/workspace/model.ts";
import { hashOf } from "../../files/file-version.ts";
import type { Work } from "../../work.ts";
import { withCommand, type Command, type Permit } from "./command.ts";
import { install, type Stage } from "./install.ts";
import { documentsById, problemOf } from "./place-message.ts";
import { weaverFailure } from "./reply.ts";
import { requireItems } from "./selection.ts";
import { takeSnapshot } from "./snapshot.ts";

/** Checks the project, has Weaver plan a copy of it, and builds that copy unless it would destroy data unasked. */
export async function build(
  permit: Permit,
  selection: Selection,
  work: Work,
  consent: Consent | null,
): Promise<Report> {
  const { project, config } = permit;
  const groups = groupItems(permit, selection);
  if (consent && consent.name !== config.workspace) {
    const advice = `Give its name exactly, "${config.workspace}", to confirm.`;
    throw new Refusal("wrong-name", `Nothing was built: "${consent.name}" is not this workspace's name. ${advice}`);
  }
  const problems = project.problems.filter(({ severity }) => severity === "error");
  if (problems.length > 0) return { ok: false, objects: [], problems };

  return withCommand(permit, work, async (command) => {
    const source = join(command.folder, "project");
    await takeSnapshot(permit.context.root, source, work);
    const planned: Stage[] = [];
    for (const items of groups) {
      const plan = await dryRun(command, source, items, permit);
      work.signal.throwIfAborted();
      if (typeof plan === "string") return refuse(plan, permit, planned);
      planned.push(stageOf(plan, items, source));
    }
    const stages = selection.items.length > 0 ? planned : withoutIdlePowerBi(planned);
    const losses = stages.flatMap((stage) => stage.losses);
    const digest = digestOf(config.workspace, losses);
    if (losses.length > 0 && (!consent || (consent.digest ?? digest) !== digest)) {
      return { ok: false, objects: [], confirmation: { workspaceName: config.workspace, losses, digest } };
    }
    const report = await install(command, stages, permit, work);
    const left = planned.filter((stage) => !stages.includes(stage));
    return { ...report, objects: [...report.objects, ...leftOut(permit, selection, left)] };
  });
}

/** The items of each call, in order: Weaver builds Power BI items only by themselves, and after what they read. */
function groupItems(permit: Permit, { items, names }: Selection): string[][] {
  if (names.length > 0) {
    throw new Refusal("whole-items", "Weaver builds whole items, so a Build in Fabric takes no name. Select by item.");
  }
  const { targets } = permit.config;
  const chosen = items.length > 0 ? [...new Set(items)] : Object.keys(targets);
  requireItems(permit, chosen);
  const unmapped = chosen.find((item) => !(item in targets));
  if (chosen.length === 0 || unmapped !== undefined) {
    const advice = "Under targets, give each item to build the name that it has in Fabric.";
    throw new Refusal("no-target", `${permit.path} has no target for ${unmapped ?? "any item"}. ${advice}`);
  }
  return [chosen.filter((item) => !isPowerBi(item)), chosen.filter(isPowerBi)].filter((group) => group.length > 0);
}

function isPowerBi(itemId: string): boolean {
  return /^(?:SemanticModel|Report)\//.test(itemId);
}

/** The plan, or why there is none. */
async function dryRun(command: Command, source: string, items: string[], { context }: Permit): Promise<Plan | string> {
  const reply = await command.call({
    command: "build",
    options: ["--dry-run", ...items.map((item) => `--item=${item}`)],
    operands: [source],
    label: `Planning ${items.join(", ")}`,
    shape: DRY_RUN,
  });
  if (reply.body === null) return reply.fault.replaceAll(source, () => context.root);
  return reply.succeeded ? reply.body.preview : "Weaver gave a plan, and then failed. Try again.";
}

function refuse(fault: string, { project }: Permit, earlier: readonly Stage[]): Report {
  const problem = problemOf(fault, project);
  if (problem) return { ok: false, objects: [], problems: [problem] };
  const sources = earlier.flatMap(({ items }) => items).join(", ");
  const advice = sources && `\nIf the Power BI items need what is not built yet, first build only ${sources}.`;
  throw weaverFailure("Nothing was built, for want of a plan", fault + advice);
}

function stageOf(plan: Plan, items: readonly string[], source: string): Stage {
  const losses = lossesOf(plan);
  return { items, source, plan, losses, reports: plannedReports(plan, losses) };
}

/** Weaver redeploys each model that it is given, which would make every change to an Assumption ask for the name. */
function withoutIdlePowerBi(stages: readonly Stage[]): readonly Stage[] {
  const [sources, powerBi] = stages;
  return sources && powerBi && !changesData(sources.plan) && onlyRedeploys(powerBi.plan) ? [sources] : stages;
}

function digestOf(workspace: string, losses: readonly Loss[]): string {
  return hashOf(JSON.stringify([workspace, ...losses.map((loss) => JSON.stringify(loss)).toSorted()]));
}

/** What a Build of everything did not give to Weaver. */
function leftOut({ project, config, path }: Permit, { items }: Selection, idle: readonly Stage[]): ObjectReport[] {
  const documents = documentsById(project);
  const unmapped = items.length > 0 ? [] : project.documents.filter(({ itemId }) => !(itemId in config.targets));
  return [
    ...idle
      .flatMap(({ reports }) => reports)
      .map(({ id }): ObjectReport => ({
        id,
        path: documents.get(id)?.path ?? null,
        outcome: "unchanged",
        message: null,
      })),
    ...unmapped.map((document): ObjectReport => {
      const message = `${path} has no target for ${document.itemId}.`;
      return { id: document.id, path: document.path, outcome: "skipped", message };
    }),
  ];
}
