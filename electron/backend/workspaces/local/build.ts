import { setImmediate } from "node:timers/promises";
import type { Database } from "better-sqlite3";
import type { Project, ProjectFile } from "../../../../shared/project/model.ts";
import { Refusal } from "../../../../shared/refusal.ts";
import { declaredObjects } from "../../../../shared/workspace/declared-objects.ts";
import type { Report, Selection } from "../../../../shared/workspace/model.ts";
import type { BuildObject, DeclaredObject } from "../../../../shared/workspace/objects.ts";
import { planBuild, reportOf, scopeOf, type Step } from "../../../../shared/workspace/plan-build.ts";
import { requireMatches } from "../../../../shared/workspace/selection.ts";
import type { Work } from "../../work.ts";
import type { WorkspaceContext } from "../workspace.ts";
import { sweepCopies, type Copy } from "./content.ts";
import { sha256 } from "../hashes.ts";
import { copyUnread, hashOfFile, installFiles, readCopies } from "./install-files.ts";
import { installObjects } from "./install-objects.ts";
import { readBuild, readObjects } from "./installed.ts";
import type { Store } from "./store.ts";

/** Checks the project, and then installs what is selected of it in one transaction. */
export async function build(
  store: Store,
  context: WorkspaceContext,
  selection: Selection,
  work: Work,
): Promise<Report> {
  work.report({ label: "Checking the project", fraction: null });
  const project = await context.project();
  const problems = project.problems.filter(({ severity }) => severity === "error");
  if (problems.length > 0) return { ok: false, objects: [], problems };

  const isWanted = ({ itemId }: ProjectFile): boolean =>
    selection.items.length === 0 || selection.items.includes(itemId);
  const copies = await copyUnread(store, context.root, project, isWanted, work);
  const declared = declaredObjects(project, (file) => hashOfFile(file, copies), sha256);
  // With nothing installed, a refusal must come before the database is made.
  if (!(await store.read(readBuild))) requireSelection(selection, project, declared);

  work.report({ label: "Installing", fraction: null });
  // A request to cancel may be waiting to be heard.
  await setImmediate();
  const { steps, earlier } = await store.transaction(
    (database) => ({
      earlier: readCopies(database),
      steps: install(database, { project, declared, copies }, selection),
    }),
    work.signal,
  );
  // A Load that began before this Build may still be reading the copies that it replaced.
  await sweepCopies(store.contentFolder, [...earlier.values(), ...copies.values()]);
  return { ok: true, objects: steps.map(reportOf) };
}

interface Source {
  readonly project: Project;
  readonly declared: readonly DeclaredObject[];
  readonly copies: ReadonlyMap<string, Copy>;
}

/** Plans under the write lock, so that two Builds at once come out as one after the other. */
function install(database: Database, { project, declared, copies }: Source, selection: Selection): Step[] {
  const installed = readObjects(database);
  requireSelection(selection, project, [...declared, ...installed.values()]);
  const scope = scopeOf(selection, declared, installed);
  const steps = planBuild(declared, installed, scope);

  const now = new Date();
  const generation = Math.max((readBuild(database)?.generation ?? 0) + 1, now.getTime());
  const builtAt = now.toISOString();
  const hasNewFiles = installFiles(database, project.files(), copies, scope);
  const hasNewObjects = installObjects(database, steps, installed, { generation, builtAt });
  if (hasNewFiles || hasNewObjects) {
    database
      .prepare("insert or replace into build (rowid, generation, built_at) values (1, ?, ?)")
      .run(generation, builtAt);
  }
  return steps;
}

function requireSelection(selection: Selection, project: Project, objects: readonly BuildObject[]): void {
  const itemIds = new Set([...project.items.map(({ id }) => id), ...objects.map(({ itemId }) => itemId)]);
  requireMatches(selection, [...itemIds], objects, "object");
  if (objects.length === 0) {
    throw new Refusal("nothing-to-build", "This project declares nothing to build. Add a Table or an Assumption.");
  }
}
