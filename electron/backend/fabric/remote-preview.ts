import type { RemotePreviewRequest } from "../../../shared/api/fabric.ts";
import type { WorkspaceConfig } from "../../../shared/fabric/config.ts";
import { bodyOf } from "../../../shared/preview/body.ts";
import { Halt } from "../../../shared/preview/halt.ts";
import type { PreviewResult } from "../../../shared/preview/result.ts";
import type { Item, ProjectDocument } from "../../../shared/project/model.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { judgeByExpectation, PROBE_PAGE } from "../preview/judge-expectation.ts";
import type { Outcome } from "../preview/outcome.ts";
import { isDraft, previewChecked, settled } from "../preview/preview-subject.ts";
import { needOf } from "../preview/spark/need.ts";
import { requireTrust } from "../trust.ts";
import type { Work } from "../work.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { helpersOf } from "./imported-helpers.ts";
import { requireItem, withEngine } from "./with-engine.ts";

const LANGUAGES = { Warehouse: "tsql", Lakehouse: "spark", SemanticModel: "dax" } as const;

const ONLY_CHECKS = "Only an Assumption, a Test or a query runs on Fabric. Pull a sample to see a table's rows there.";

/** Runs a check's text, saved or not, in a Fabric workspace. It throws only where it is cancelled. */
export async function previewRemotely(
  context: WorkspaceContext,
  config: WorkspaceConfig,
  { subject, limit, allowWrites }: Omit<RemotePreviewRequest, "workspace">,
  work: Work,
): Promise<PreviewResult> {
  const started = performance.now();
  const project = await context.project();
  const run = { ...work, root: context.root, project, config };

  const judge = (document: ProjectDocument): Promise<Outcome> =>
    judgeByExpectation<never>(document, { isDraft: isDraft(project, document) }, judgePlain);

  async function judgePlain(document: ProjectDocument, isProbe: boolean): Promise<Outcome> {
    if (document.kind !== "Assumption" && document.kind !== "Test") throw new Halt("unsupported", ONLY_CHECKS);
    bodyOf(document, []);
    const isPython = document.language === "python";
    if (isPython) await requireTrust(context, "Running Python on Fabric");
    try {
      const helpers = isPython ? await helpersOf(project, document) : {};
      const check = {
        document,
        helpers,
        limit: isProbe ? PROBE_PAGE.limit : limit,
        allowWrites: allowWrites && !isProbe,
      };
      return await withEngine(context.remote, run, document.itemId, (engine) => engine.judge(run, check));
    } catch (error) {
      throw error instanceof Refusal && !needOf(error) ? new Halt("blocked", error.message) : error;
    }
  }

  async function outcomeOf(): Promise<Outcome> {
    if (subject.kind === "relation") throw new Halt("unsupported", ONLY_CHECKS);
    if (subject.kind === "document") return previewChecked(project, subject, judge);
    return judge(queryDocument(requireItem(project, subject.itemId), subject.sql));
  }

  const outcome = await settled(outcomeOf());
  work.signal.throwIfAborted();
  return { ...outcome, engine: "fabric", milliseconds: Math.round(performance.now() - started) };
}

/** A query is judged as an Assumption that has no header and no file. */
function queryDocument(item: Item, text: string): ProjectDocument {
  const name = "Selvedge.Query";
  return {
    id: `${item.id}/${name}`,
    path: `${item.assumptionsFolder}/${name}.${item.type === "SemanticModel" ? "dax" : "sql"}`,
    itemId: item.id,
    name,
    kind: "Assumption",
    language: LANGUAGES[item.type],
    description: null,
    text,
    bodyOffset: 0,
    bodyFault: null,
    dependencies: [],
    inferredDependencies: [],
    declaration: null,
  };
}
