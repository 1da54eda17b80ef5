import type { Database } from "better-sqlite3";
import {
  countWarnings,
  restoreRun,
  type RunState,
  type StepState,
  type Transition,
} from "../../../shared/pipeline/machine.ts";
import type { Pipeline, Step } from "../../../shared/pipeline/model.ts";
import type { PipelineRun, RunStatus, RunSummary } from "../../../shared/pipeline/run.ts";
import { Refusal } from "../../../shared/refusal.ts";

const MOST_LISTED = 200;
const ENDED = new Set<RunStatus>(["succeeded", "failed", "abandoned"]);

const SUMMARY = `run, pipeline, workspace, version, status, warning_count as warningCount, started_at as startedAt,
  ended_at as endedAt`;
const RUNS = "pipeline_run join pipeline_version on id = version_id";

/** A run as it was last committed. */
export interface StoredRun {
  readonly summary: RunSummary;
  readonly versionId: number;
  /** Its version's, less the attachments that had been cleared. */
  readonly definition: Pipeline;
  readonly resumes: PipelineRun["resumes"];
  readonly state: RunState;
}

type Progress = Omit<StepState, "name" | "action" | "attached">;

/** The latest first. Null stands for every pipeline. */
export function readSummaries(database: Database, workspace: string, pipeline: string | null): RunSummary[] {
  const query = `select ${SUMMARY} from ${RUNS} where workspace = ? and pipeline = coalesce(?, pipeline)
    order by sequence desc limit ${MOST_LISTED}`;
  return database.prepare<[string, string | null], RunSummary>(query).all(workspace, pipeline);
}

/** Refuses an id that is no run's. */
export function readSummary(database: Database, run: string): RunSummary {
  const summary = database.prepare<[string], RunSummary>(`select ${SUMMARY} from ${RUNS} where run = ?`).get(run);
  if (!summary) throw unknownRun(run);
  return summary;
}

/** Refuses an id that is no run's. */
export function readRun(database: Database, run: string): StoredRun {
  const query = `select version_id as versionId, definition, resumes from pipeline_run join pipeline_plan using (run)
    where run = ?`;
  const row = database.prepare<[string], { versionId: number; definition: string; resumes: string }>(query).get(run);
  if (!row) throw unknownRun(run);
  const summary = readSummary(database, run);
  const definition = JSON.parse(row.definition) as Pipeline;
  const progress = database
    .prepare<[string], string>("select progress from pipeline_step where run = ? order by place")
    .pluck()
    .all(run);
  const steps = definition.steps.map((step, place) => stateOf(step, JSON.parse(progress[place] ?? "") as Progress));
  const resumes = JSON.parse(row.resumes) as StoredRun["resumes"];
  const state = restoreRun(summary.status, steps, definition.edges);
  return { summary, versionId: row.versionId, definition, resumes, state };
}

/** Gates take their ids from the definition, which a rename may have changed under a run that was going. */
function stateOf({ name, action, gates: attached }: Step, progress: Progress): StepState {
  const inOrder = ["before", "after"].flatMap((timing) => attached.filter((gate) => gate.timing === timing));
  return {
    name,
    action,
    attached,
    ...progress,
    gates: progress.gates.map((gate, at) => ({ ...gate, ...inOrder[at] })),
  };
}

/** The refusal for an id that is no run's. */
export function unknownRun(run: string): Refusal {
  return new Refusal("unknown-run", `This project has no run ${run}. Choose one from the pipeline's history.`);
}

/** Records a run that has just begun. */
export function addRun(
  database: Database,
  run: string,
  versionId: number,
  definition: Pipeline,
  state: RunState,
): void {
  database
    .prepare("insert into pipeline_run values (null, ?, ?, 'running', 0, ?, null, '[]', null)")
    .run(run, versionId, new Date().toISOString());
  database.prepare("insert into pipeline_plan values (?, ?, '[]')").run(run, JSON.stringify(definition));
  saveTransition(database, run, { state, changed: state.order });
}

/** A run that stops gives up its lock, and with it the tables that it claimed. */
export function saveTransition(database: Database, run: string, { state, changed }: Transition): void {
  const { status, steps } = state;
  const write = database.prepare("insert or replace into pipeline_step values (?, ?, ?)");
  for (const place of changed) {
    const { name: _name, action: _action, attached: _attached, ...progress } = steps[place] ?? {};
    write.run(run, place, JSON.stringify(progress));
  }
  const warningCount = countWarnings(steps);
  if (status === "running") {
    const query = "update pipeline_run set status = ?, warning_count = ? where run = ?";
    database.prepare(query).run(status, warningCount, run);
  } else {
    database
      .prepare("update pipeline_run set status = ?, warning_count = ?, ended_at = ?, lock = null where run = ?")
      .run(status, warningCount, ENDED.has(status) ? new Date().toISOString() : null, run);
  }
}

/** Notes who has resumed a run, now. */
export function addResume(database: Database, { summary, resumes }: StoredRun, by: string): void {
  const all = [...resumes, { by, at: new Date().toISOString() }];
  database.prepare("update pipeline_run set resumes = ? where run = ?").run(JSON.stringify(all), summary.run);
}

/** The rows of each object that an item's step has loaded so far. */
export function readStepLoads(database: Database, run: string, step: string): Map<string, number> {
  const query = "select object_id, row_count from pipeline_load where run = ? and step = ?";
  return new Map(database.prepare<[string, string], [string, number]>(query).raw().all(run, step));
}

/** Notes one object of an item's step. */
export function addStepLoad(database: Database, run: string, step: string, id: string, rowCount: number): void {
  database.prepare("insert or replace into pipeline_load values (?, ?, ?, ?)").run(run, step, id, rowCount);
}
