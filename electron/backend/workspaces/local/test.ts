import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Warning } from "../../../../shared/preview/result.ts";
import type { ProjectDocument } from "../../../../shared/project/model.ts";
import type { Selection, TestRun } from "../../../../shared/workspace/model.ts";
import { requireMatches, selector } from "../../../../shared/workspace/selection.ts";
import { contentHash } from "../../../../shared/workspace/signatures.ts";
import type { Outcome } from "../../preview/outcome.ts";
import type { Work } from "../../work.ts";
import type { WorkspaceContext } from "../workspace.ts";
import { sha256 } from "../hashes.ts";
import { withInstalledRun, type InstalledRun } from "./installed-run.ts";
import type { Store } from "./store.ts";
import { createJudge } from "./test-judge.ts";
import { createRecorder } from "./test-recorder.ts";

/** Enough to keep the engine busy while the next bodies compile. More would only wait, and count that as their time. */
const IN_FLIGHT = 4;

const CHANGED: Warning = {
  code: "changed-since-build",
  message: 'Its file has changed or gone since the Build, and this is the installed one. Run Build ("selvedge build").',
  span: null,
};

/** Runs the installed Assumptions and Tests on the loaded tables. What has ended before a cancel is recorded. */
export function test(
  store: Store,
  context: WorkspaceContext,
  selection: Selection,
  { limit }: { readonly limit: number },
  work: Work,
): Promise<TestRun[]> {
  return withInstalledRun(store, context, work, async (installed) => {
    const documents = chooseDocuments(installed, selection);
    const judge = createJudge(installed.run, limit);
    const recorder = createRecorder(installed);
    const runs = new Map<ProjectDocument, TestRun>();

    async function attempt(document: ProjectDocument, how: (document: ProjectDocument) => Promise<Outcome | null>) {
      const { id, name, path, text } = document;
      work.signal.throwIfAborted();
      work.report({ label: `Testing ${name}`, fraction: runs.size / documents.length });
      const startedAt = new Date();
      const outcome = await how(document);
      if (!outcome) return;
      const milliseconds = Math.max(0, Date.now() - startedAt.getTime());
      const warnings = isAsSaved(context.root, document) ? outcome.warnings : [...outcome.warnings, CHANGED];
      const result = { ...outcome, warnings, milliseconds };
      runs.set(document, { id, path, text, result });
      recorder.add(id, startedAt, result);
    }

    try {
      await inParallel(documents, (document) => attempt(document, judge.beside));
      for (const document of documents) if (!runs.has(document)) await attempt(document, judge.alone);
    } finally {
      await recorder.finish();
    }
    return documents.flatMap((document) => runs.get(document) ?? []);
  });
}

/** Reads the one file, since a Check of the saved project would cost as much as the rest of a Test. */
function isAsSaved(root: string, { path, text }: ProjectDocument): boolean {
  try {
    const saved = readFileSync(join(root, path), "utf8");
    return saved === text || contentHash(saved, sha256) === contentHash(text, sha256);
  } catch {
    return false;
  }
}

function chooseDocuments({ objects, run: { project } }: InstalledRun, selection: Selection): ProjectDocument[] {
  const documents = [...objects.values()]
    .filter(({ kind }) => kind === "Assumption" || kind === "Test")
    .flatMap(({ path }) => project.documentAt(path) ?? []);
  const itemIds = project.items.map(({ id }) => id);
  requireMatches(selection, itemIds, documents, "installed Assumption or Test");
  return documents.filter(selector(selection));
}

/** Waits for all that has begun before it gives up over a failure. */
async function inParallel<Item>(items: readonly Item[], task: (item: Item) => Promise<void>): Promise<void> {
  const queue = items.values();
  const workers = Array.from({ length: IN_FLIGHT }, async () => {
    for (const item of queue) await task(item);
  });
  await Promise.allSettled(workers);
  await Promise.all(workers);
}
