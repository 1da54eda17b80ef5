import { userInfo } from "node:os";
import type { Database } from "better-sqlite3";
import { startRun, transition, type RunState } from "../../../shared/pipeline/machine.ts";
import type { RunSummary } from "../../../shared/pipeline/run.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { LOCAL_WORKSPACE } from "../../../shared/workspace/model.ts";
import type { Work } from "../work.ts";
import { newKey } from "../workspaces/local/records.ts";
import type { Store } from "../workspaces/local/store.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { readSaved, readSavedText, readStanding, withoutCleared, type Standing } from "./attachments.ts";
import { unknownPipeline } from "./deploy.ts";
import { drive } from "./drive.ts";
import { findOrphans, interruptOrphans, takeOwnership } from "./ownership.ts";
import type { RunLocks } from "./run-locks.ts";
import { addResume, addRun, readRun, readSummary, saveTransition, unknownRun } from "./run-records.ts";
import type { Site } from "./sites/site.ts";
import { sweepExport } from "./sweep-export.ts";
import { readDeployed, readVersion, writeCleared, type Version } from "./versions.ts";

const RUN_ID_LENGTH = 12;

/** What a project's runs are kept in. */
export interface Keeping {
  readonly context: WorkspaceContext;
  readonly store: Store;
  readonly locks: RunLocks;
  readonly onChange: () => void;
}

/** A run that is about to go, for the first time or again. */
interface Departure {
  readonly run: string;
  readonly version: Version;
  readonly standing: Standing;
  readonly state: RunState;
  /** Records it as running, or refuses. */
  readonly record: (database: Database) => void;
  /** Called once that is committed, before its first move. */
  readonly onStart: (run: string) => void | Promise<void>;
}

/** Runs the deployed version until it ends or pauses. */
export async function runPipeline(
  keeping: Keeping,
  { workspace, name, onStart }: { readonly workspace: string; readonly name: string } & Pick<Departure, "onStart">,
  work: Work,
): Promise<RunSummary> {
  const { context, store } = keeping;
  const version = await store.read((database) => readDeployed(database, workspace, name));
  if (!version) {
    if ((await readSavedText(context.root, name)) === null) throw unknownPipeline(name);
    const option = workspace === LOCAL_WORKSPACE ? "" : ` --workspace ${workspace}`;
    const advice = `Deploy it first ("selvedge pipeline deploy ${name}${option}").`;
    throw new Refusal("not-deployed", `${name} has not been deployed to the workspace ${workspace}. ${advice}`);
  }
  const [standing, saved] = await Promise.all([readStanding(context), readSaved(context.root, name)]);
  const { definition, cleared } = withoutCleared(version, saved, standing);
  const run = newKey().slice(0, RUN_ID_LENGTH);
  const state = startRun(definition);
  const record = (database: Database): void => {
    addRun(database, run, version.id, definition, state);
    writeCleared(database, version.id, cleared);
  };
  return depart(keeping, { run, version, standing, state, record, onStart }, work);
}

/** Goes on with a paused or interrupted run, on the version that it began with. */
export async function resumeRun(keeping: Keeping, run: string, work: Work): Promise<RunSummary> {
  await settleOrphans(keeping);
  const found = await keeping.store.read((database) => {
    const stored = readRun(database, run);
    return { seen: stored, version: readVersion(database, stored.versionId) };
  });
  if (!found) throw unknownRun(run);
  const { seen, version } = found;
  const resumed = transition(seen.state, { kind: "resume" });
  function record(database: Database): void {
    const { summary, resumes } = readRun(database, run);
    // The other resume may have come to a later pause by now, which this one was not meant for.
    const other = resumes[seen.resumes.length];
    if (other) throw new Refusal("run-not-paused", `${other.by} has just resumed this run. Look at it again.`);
    if (summary.status === "abandoned") throw new Refusal("run-not-paused", "This run has just been abandoned.");
    addResume(database, seen, userName());
    saveTransition(database, run, resumed);
  }
  const standing = await readStanding(keeping.context);
  const onStart = () => sweepExport(keeping.context.root, seen);
  return depart(keeping, { run, version, standing, state: resumed.state, record, onStart }, work);
}

/** Records as interrupted each run whose process has died. It writes nothing where there is none. */
export async function settleOrphans({ store, locks, onChange }: Keeping): Promise<void> {
  if (!(await store.read((database) => findOrphans(database, locks)))?.length) return;
  await store.transaction((database) => interruptOrphans(database, locks));
  onChange();
}

async function depart(keeping: Keeping, departure: Departure, work: Work): Promise<RunSummary> {
  const { store, locks, onChange } = keeping;
  const { run, version, standing, state, record, onStart } = departure;
  const targets = state.steps.flatMap(({ action, stage }) =>
    action?.kind === "load" && stage !== "done" ? action.target : [],
  );
  await withSite(keeping, version.workspace, targets.length > 0, work, async (site) => {
    const claims = targets.map((target) => ({ target, place: site.placeOf(target) }));
    const lock = await locks.take();
    try {
      await store.transaction((database) => {
        interruptOrphans(database, locks);
        record(database);
        if (state.status === "running") takeOwnership(database, run, lock.name, claims);
      }, work.signal);
      await onStart(run);
      onChange();
      await drive({ run, store, site, standing, pins: version.pins, work, onChange }, state);
    } finally {
      // A cancel or a fault leaves the run as a kill would. If this fails, the next to look at it records that.
      lock.release();
      await settleOrphans(keeping).catch(() => {});
    }
  });
  const summary = await store.read((database) => readSummary(database, run));
  if (!summary) throw unknownRun(run);
  return summary;
}

/** Loads only the code of the kind of workspace that is used. */
async function withSite(
  { context, store }: Keeping,
  workspace: string,
  loads: boolean,
  work: Work,
  task: (site: Site) => Promise<void>,
): Promise<void> {
  // A step's own progress would set the run's back to nothing.
  const quiet: Work = { signal: work.signal, report: ({ label }) => work.report({ label, fraction: null }) };
  if (workspace !== LOCAL_WORKSPACE) {
    const { openFabricSite } = await import("./sites/fabric-site.ts");
    return task(await openFabricSite(context, workspace, loads, quiet));
  }
  const { withLocalSite } = await import("./sites/local-site.ts");
  return withLocalSite(store, context, quiet, task);
}

/** A container's user may have no name. */
function userName(): string {
  try {
    return userInfo().username;
  } catch {
    return process.env["USER"] ?? process.env["USERNAME"] ?? "unknown";
  }
}
