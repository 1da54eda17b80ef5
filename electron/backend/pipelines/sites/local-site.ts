import { cp, mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Halt } from "../../../../shared/preview/halt.ts";
import { inputById } from "../../../../shared/preview/inputs.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { LOCAL_WORKSPACE } from "../../../../shared/workspace/model.ts";
import { exportResult } from "../../export/export-result.ts";
import { explainingFailure, unlessMissing } from "../../files/file-errors.ts";
import { haltedOutcome, type Outcome } from "../../preview/outcome.ts";
import type { Run } from "../../preview/run.ts";
import type { Work } from "../../work.ts";
import { withInstalledRun, type InstalledRun } from "../../workspaces/local/installed-run.ts";
import { externalsRead } from "../../workspaces/local/load-externals.ts";
import { createLoader } from "../../workspaces/local/load-object.ts";
import type { Loadable } from "../../workspaces/local/load-sources.ts";
import { inDependencyOrder, isWell } from "../../workspaces/local/load.ts";
import type { Store } from "../../workspaces/local/store.ts";
import { createJudge } from "../../workspaces/local/test-judge.ts";
import type { WorkspaceContext } from "../../workspaces/workspace.ts";
import { signatureOf, withPin, type Pinned } from "../pins.ts";
import { failureOf, GATE_ROWS, type Ending, type Ledger, type Site } from "./site.ts";

/** Lends the local workspace. Gates and exports see each table as the run's own steps have left it. */
export function withLocalSite(
  store: Store,
  context: WorkspaceContext,
  work: Work,
  task: (site: Site) => Promise<void>,
): Promise<void> {
  return withInstalledRun(store, context, work, (installed) => task(localSite(installed)));
}

function localSite(installed: InstalledRun): Site {
  const { run } = installed;
  const declared = inDependencyOrder(installed);
  const byId = new Map(declared.map((object) => [object.id, object]));
  return {
    placeOf: (target) => `${LOCAL_WORKSPACE}/${target}`,
    async load(target, ledger) {
      const object = byId.get(target);
      if (object) return loadOne(installed, object, ledger);
      if (!run.project.items.some(({ id }) => id === target)) throw notInstalled(target);
      const externals = await externalsRead(installed, { items: [target], names: [] });
      return loadItem(installed, target, [...externals, ...declared.filter(({ itemId }) => itemId === target)], ledger);
    },
    async export({ from, to }) {
      if (!inputById(run.project, from)) throw notInstalled(from);
      const subject = { kind: "relation", relationId: from } as const;
      return (await exportResult(run, { subject, engine: "duckdb", sort: null, path: to, replace: true })).rowCount;
    },
    judge: (pinned) => judge(run, pinned),
  };
}

async function loadOne(installed: InstalledRun, object: Loadable, ledger: Ledger): Promise<Ending> {
  const loader = createLoader(installed, {
    chosen: [object],
    onlyStale: false,
    isNamed: true,
    onSwitch(database, { id }, rowCount) {
      if (id === object.id) ledger.noteEnded(database, { kind: "succeeded", rowCount, message: null });
    },
  });
  await loader.settle(object);
  const own = loader.reports.find(({ id }) => id === object.id);
  if (own && !isWell(own)) return failureOf(object.id, [own]);
  return { kind: "succeeded", rowCount: own?.rowCount ?? 0, message: own?.message ?? null };
}

async function loadItem(installed: InstalledRun, itemId: string, all: Loadable[], ledger: Ledger): Promise<Ending> {
  const written = new Map(await ledger.finished());
  // A table that a Build has emptied since has to be loaded again.
  const chosen = all.filter(({ id }) => !(written.has(id) && installed.records.has(id)));
  const loader = createLoader(installed, {
    chosen,
    onlyStale: false,
    isNamed: false,
    onSwitch(database, { id, kind }, rowCount) {
      if (kind !== "Table" && kind !== "Folder") return;
      ledger.noteLoaded(database, id, rowCount);
      written.set(id, rowCount);
    },
  });
  for (const object of chosen) {
    installed.run.report({ label: `Loading ${object.name}`, fraction: null });
    installed.run.signal.throwIfAborted();
    await loader.settle(object);
  }
  const failed = loader.reports.filter((report) => !isWell(report));
  if (failed.length > 0) return failureOf(itemId, failed);
  return { kind: "succeeded", rowCount: [...written.values()].reduce((sum, rows) => sum + rows, 0), message: null };
}

/** A judge remembers the tables that it has met, so each gate has its own. */
async function judge(run: Run, pinned: Pinned): Promise<Outcome> {
  const project = withPin(run.project, pinned);
  const document = project.documentAt(pinned.path);
  if (!document) return haltedOutcome(new Halt("error", `${pinned.path} is no place for an Assumption. Deploy again.`));
  if (project === run.project) return createJudge(run, GATE_ROWS).alone(document);

  // What the pin's files do to the rest of the installed project is no fault of what the gate reads.
  const own = project.problems.filter(({ severity, path }) => severity === "error" && path === pinned.path);
  const problems = [...run.project.problems.filter(({ path }) => path !== pinned.path), ...own];
  let written: Promise<string> | undefined;
  const codeRoot = (): Promise<string> => (written ??= writePinnedCode(run, pinned));
  return createJudge({ ...run, project: { ...project, problems }, codeRoot }, GATE_ROWS).alone(document);
}

/** A copy of the installed code, with the pin's files laid over it. It goes with the rest of the run's scratch. */
function writePinnedCode(run: Run, pinned: Pinned): Promise<string> {
  const folder = join(run.resultsFolder, `pin-${signatureOf(pinned).slice(0, 16)}`);
  return explainingFailure(`copy the pinned files to ${folder}`, async () => {
    await unlessMissing(cp(await run.codeRoot(), folder, { recursive: true }));
    for (const [path, text] of Object.entries({ ...pinned.helpers, [pinned.path]: pinned.text })) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), text);
    }
    return folder;
  });
}

function notInstalled(id: string): Refusal {
  const advice = 'Run Build ("selvedge build"), and then run the pipeline again.';
  return new Refusal("not-built", `${id} is not installed in the local workspace. ${advice}`);
}
