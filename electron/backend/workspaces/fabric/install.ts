import { z } from "zod";
import { itemIdOf } from "../../../../shared/document/identity.ts";
import type { PlannedReport } from "../../../../shared/fabric/plan-objects.ts";
import type { Plan } from "../../../../shared/fabric/plan.ts";
import type { Project } from "../../../../shared/project/model.ts";
import type { Loss, ObjectReport, Report } from "../../../../shared/workspace/model.ts";
import type { Work } from "../../work.ts";
import type { Command, Permit } from "./command.ts";
import { documentsById } from "./place-message.ts";

/** One call of `weaver build`, planned. */
export interface Stage {
  readonly items: readonly string[];
  /** The snapshot that was planned. */
  readonly source: string;
  readonly plan: Plan;
  readonly losses: readonly Loss[];
  readonly reports: readonly PlannedReport[];
}

const ERROR = z.object({
  id: z.string(),
  type: z.string().nullable(),
  message: z.string().nullable(),
  artefact: z.string().nullable(),
  source: z.string().nullable(),
});

const BUILT = z.object({ status: z.string(), installation: z.literal(true), errors: z.array(ERROR) });

const PARTIAL = "Weaver undoes nothing, so the workspace may be partly built. Build again to complete it.";

/** Builds each stage until one fails. A cancel gives a report too, since Weaver may have changed part of the workspace. */
export async function install(command: Command, stages: readonly Stage[], permit: Permit, work: Work): Promise<Report> {
  const { project } = permit;
  const documents = documentsById(project);
  const objects: ObjectReport[] = [];
  const failures: ObjectReport[] = [];
  for (const stage of stages) {
    const reports = stage.reports.map((report) => ({ ...report, path: documents.get(report.id)?.path ?? null }));
    if (failures.length > 0) {
      objects.push(...reports.map((report) => inDoubt(report, "It was not built, as the Build had stopped.")));
      continue;
    }
    failures.push(...(await run(command, stage, permit, work, stage === stages[0])));
    const failed = new Set(failures.map(({ id }) => id));
    const doubt = "The Build stopped, so this may or may not have been done.";
    const others = reports.filter(({ id }) => !failed.has(id));
    objects.push(...failures, ...others.map((report) => (failed.size > 0 ? inDoubt(report, doubt) : report)));
  }
  return { ok: failures.length === 0, objects };
}

/** Gives what failed. */
async function run(
  command: Command,
  { items, source }: Stage,
  { project, config }: Permit,
  { signal }: Work,
  isFirst: boolean,
): Promise<ObjectReport[]> {
  const whole = (cause: string): ObjectReport[] => [
    { id: config.workspace, path: null, outcome: "failed", message: `${cause}\n${PARTIAL}` },
  ];
  if (isFirst) signal.throwIfAborted();
  if (signal.aborted) return whole("The Build was cancelled.");
  const reply = await command.call({
    command: "build",
    options: items.map((item) => `--item=${item}`),
    operands: [source],
    label: `Building ${items.join(", ")}`,
    shape: BUILT,
  });
  if (reply.body === null) return whole(signal.aborted ? "The Build was cancelled." : reply.fault);
  const { status, errors } = reply.body;
  if (errors.length > 0) return errors.map((error) => failureOf(error, project));
  return reply.succeeded && status === "succeeded" ? [] : whole(`Weaver failed with the status "${status}".`);
}

function failureOf({ id, type, message, artefact, source }: z.infer<typeof ERROR>, project: Project): ObjectReport {
  const subject = artefact === null ? id : originOf(artefact);
  const document = project.documents.find((each) => each.path === source || each.id === subject);
  const path = document?.path ?? project.files().find(({ entry }) => entry.path === source)?.entry.path ?? null;
  return { id: document?.id ?? subject, path, outcome: "failed", message: message ?? type ?? "Weaver gave no reason." };
}

/** A generated procedure comes with no source, but is named after what it tests or loads. */
function originOf(artefact: string): string {
  const [, name] = /\/procedure:_\/(?:Assumption|Test|Load) (.+)$/.exec(artefact) ?? [];
  return name === undefined ? artefact : `${itemIdOf(artefact)}/${name}`;
}

function inDoubt(report: ObjectReport, message: string): ObjectReport {
  return report.outcome === "unchanged" || report.outcome === "skipped"
    ? report
    : { ...report, outcome: "blocked", message };
}
