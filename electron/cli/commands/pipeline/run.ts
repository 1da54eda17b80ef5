import type { Deployment } from "../../../../shared/api/pipelines.ts";
import type { PipelineRun, RunStatus } from "../../../../shared/pipeline/run.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { LOCAL_WORKSPACE } from "../../../../shared/workspace/model.ts";
import { workspaceNameOf } from "../../find-workspace.ts";
import { EXIT, type Outcome, type TrustOptions } from "../../outcome.ts";
import { commandText } from "../../output/command-text.ts";
import { printNotice } from "../../output/print.ts";
import { runLines } from "../../output/run-lines.ts";
import { withPipelines, type InPipelines } from "./with-pipelines.ts";

const ROWS_SHOWN = 20;

const EXIT_CODES: Readonly<Partial<Record<RunStatus, number>>> = {
  succeeded: EXIT.ok,
  failed: EXIT.failed,
  paused: EXIT.paused,
};

interface RunOptions extends TrustOptions {
  readonly workspace?: string;
  readonly limit?: number;
}

/** Runs the deployed version until it ends or pauses. */
export function run(name: string, options: RunOptions & { readonly workspace: string }): Promise<Outcome> {
  return withPipelines(options, async (lent) => {
    const { pipelines, context, work } = lent;
    const workspace = workspaceNameOf(context.root, options.workspace);
    const drift = driftOf(await pipelines.describe(workspace, name));
    if (drift !== null) {
      const place = workspace === LOCAL_WORKSPACE ? [] : ["--workspace", workspace];
      printNotice(`note: ${drift} To take that in: ${pipelineCommand(["deploy", name, ...place], options)}`);
    }
    let started: string | undefined;
    const running = pipelines.run(workspace, name, work, (id) => (started = id));
    return outcomeOnceStopped(lent, running, () => started, options);
  });
}

/** Goes on with a paused or interrupted run. */
export function resume(id: string, options: RunOptions): Promise<Outcome> {
  return withRun(id, options, (lent) =>
    outcomeOnceStopped(lent, lent.pipelines.resume(id, lent.work), () => id, options),
  );
}

/** Ends a paused or interrupted run. What its steps wrote stays. */
export function abandon(id: string, options: RunOptions): Promise<Outcome> {
  return withRun(id, options, async ({ pipelines }) => {
    await pipelines.abandon(id);
    return outcomeOf(await pipelines.show(id), options);
  });
}

/** Shows a run, and exits 0 however that came out. */
export function show(id: string, options: RunOptions): Promise<Outcome> {
  return withRun(id, options, async ({ pipelines }) => outcomeOf(await pipelines.show(id), options));
}

/** A run knows its own workspace, so `--workspace` can only guard against a mistaken id. */
function withRun(id: string, options: RunOptions, task: (lent: InPipelines) => Promise<Outcome>): Promise<Outcome> {
  return withPipelines(options, async (lent) => {
    if (options.workspace === undefined) return task(lent);
    const { workspace } = await lent.pipelines.show(id);
    if (workspace === workspaceNameOf(lent.context.root, options.workspace)) return task(lent);
    throw new Refusal("usage", `Run ${id} is in ${workspace}, and not in ${options.workspace}. Leave out --workspace.`);
  });
}

/** After Ctrl+C the run is still shown, since its id is the way back to it. */
async function outcomeOnceStopped(
  { pipelines, work }: InPipelines,
  running: Promise<{ readonly run: string }>,
  startedId: () => string | undefined,
  options: RunOptions,
): Promise<Outcome> {
  const id = await running.then(
    (summary) => summary.run,
    (error: unknown) => {
      const started = startedId();
      if (work.signal.aborted && started !== undefined) return started;
      throw error;
    },
  );
  const stopped = await pipelines.show(id);
  return { ...outcomeOf(stopped, options), exitCode: EXIT_CODES[stopped.status] ?? EXIT.notJudged };
}

function outcomeOf(shown: PipelineRun, options: RunOptions): Outcome {
  const commandFor = (verb: string) => pipelineCommand([verb, shown.run], options);
  return {
    exitCode: EXIT.ok,
    json: withRowLimit(shown, options.limit),
    lines: () => runLines(withRowLimit(shown, options.limit ?? ROWS_SHOWN), commandFor),
  };
}

function withRowLimit(whole: PipelineRun, limit: number | undefined): PipelineRun {
  const steps = whole.steps.map((step) => ({
    ...step,
    gates: step.gates.map((gate) => ({ ...gate, rows: gate.rows.slice(0, limit) })),
  }));
  return { ...whole, steps };
}

/** One that works from where this one was given. */
function pipelineCommand(words: readonly string[], { project, trust }: TrustOptions): string {
  const carried = [...(project === undefined ? [] : ["--project", project]), ...(trust ? ["--trust"] : [])];
  return commandText(["pipeline", ...words, ...carried]);
}

/** What has been edited since the deploy, and so is not what runs. */
function driftOf(deployment: Deployment | null): string | null {
  if (!deployment) return null;
  const behind = deployment.pins.filter(({ state }) => state === "behind").map(({ assumption }) => assumption);
  const changed = [...(deployment.isFileChanged ? ["the pipeline's file"] : []), ...behind];
  if (changed.length === 0) return null;
  return `Version ${deployment.version} runs as it was deployed, without the later edits to ${changed.join(", ")}.`;
}
