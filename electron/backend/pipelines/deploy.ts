import { isDeepStrictEqual } from "node:util";
import type { Deployment, Pin } from "../../../shared/api/pipelines.ts";
import { requireRunnable } from "../../../shared/pipeline/check.ts";
import { pipelinePath, type Pipeline } from "../../../shared/pipeline/model.ts";
import { Halt, orHalt } from "../../../shared/preview/halt.ts";
import type { ProjectDocument } from "../../../shared/project/model.ts";
import { Refusal } from "../../../shared/refusal.ts";
import { LOCAL_WORKSPACE } from "../../../shared/workspace/model.ts";
import { admitDestination } from "../export/export-path.ts";
import { readConfig } from "../workspaces/fabric/configs.ts";
import type { Store } from "../workspaces/local/store.ts";
import type { WorkspaceContext } from "../workspaces/workspace.ts";
import { attachedTo, readSaved, readSavedText, readStanding, withoutCleared, type Standing } from "./attachments.ts";
import { differencesBetween, pin, signatureOf, type Pinned } from "./pins.ts";
import { addVersion, readDeployed, readVersion, type Version } from "./versions.ts";

/** Makes the saved file a new version in a workspace, with the text of each Assumption that it attaches. */
export async function deploy(
  store: Store,
  context: WorkspaceContext,
  workspace: string,
  name: string,
): Promise<Deployment> {
  if (workspace !== LOCAL_WORKSPACE) await readConfig(context.root, workspace);
  const text = await readSavedText(context.root, name);
  if (text === null) throw unknownPipeline(name);
  const standing = await readStanding(context);
  const definition = requireRunnable(pipelinePath(name), text, standing.project);
  for (const { action } of definition.steps) {
    if (action?.kind === "export") await admitDestination(context.root, { path: action.to, replace: true });
  }
  const fresh = await pinAll(definition, standing);

  const version = await store.transaction((database) => {
    const earlier = readDeployed(database, workspace, name);
    // A stale attachment keeps its pin, for when its Assumption comes back.
    const pins = attachedTo(definition).flatMap((id): [string, Pinned][] => {
      const pinned = fresh.get(id) ?? earlier?.pins.get(id);
      return pinned ? [[id, pinned]] : [];
    });
    const numbered = { version: (earlier?.version ?? 0) + 1, deployedAt: new Date().toISOString() };
    const added = { workspace, pipeline: name, ...numbered, definition, pins: new Map(pins) };
    return readVersion(database, addVersion(database, added));
  });
  return describeVersion(context, version);
}

/** The refusal for a name that no saved file has. */
export function unknownPipeline(name: string): Refusal {
  return new Refusal(
    "unknown-pipeline",
    `There is no pipeline ${name}. Create ${pipelinePath(name)}, or choose another.`,
  );
}

async function pinAll(definition: Pipeline, standing: Standing): Promise<Map<string, Pinned>> {
  const pins = new Map<string, Pinned>();
  for (const id of attachedTo(definition)) {
    const document = standing.documentOf(id);
    const pinned = document && (await pinSound(standing, document));
    if (typeof pinned === "object") pins.set(id, pinned);
    else if (standing.stalenessOf(id) === null) {
      const advice = "Correct it, or remove its gate, and deploy again.";
      throw new Refusal("invalid-pipeline", `This pipeline cannot run, as ${id} has an error. ${advice}\n${pinned}`);
    }
  }
  return pins;
}

/** Gives the fault instead, where Weaver would refuse the Assumption. */
async function pinSound({ project }: Standing, document: ProjectDocument): Promise<Pinned | string> {
  const pinned = await orHalt(pin(project, document));
  if (pinned instanceof Halt) return pinned.message;
  const isOwn = (path: string): boolean => path === document.path || Object.hasOwn(pinned.helpers, path);
  const error = project.problems.find(({ severity, path }) => severity === "error" && isOwn(path));
  return error ? `${error.path}:${error.line}:${error.column}: ${error.message}` : pinned;
}

/** How a version stands beside the saved files. */
export async function describeVersion(context: WorkspaceContext, version: Version): Promise<Deployment> {
  const [standing, saved] = await Promise.all([readStanding(context), readSaved(context.root, version.pipeline)]);
  const { definition } = withoutCleared(version, saved, standing);
  const pins = await Promise.all(attachedTo(definition).map((id) => describePin(standing, id, version.pins.get(id))));
  const isFileChanged = !saved?.isSound || !isDeepStrictEqual(saved.pipeline, definition);
  return { version: version.version, deployedAt: version.deployedAt, isFileChanged, pins };
}

async function describePin(standing: Standing, assumption: string, pinned: Pinned | undefined): Promise<Pin> {
  const signature = pinned ? signatureOf(pinned) : "";
  const document = standing.documentOf(assumption);
  if (!document) return { assumption, signature, state: "deleted", differences: [] };
  const read = await orHalt(pin(standing.project, document));
  const current = read instanceof Halt ? { path: document.path, text: document.text, helpers: {} } : read;
  const differences = differencesBetween(pinned ?? null, current);
  const state = standing.stalenessOf(assumption) ?? (differences.length > 0 ? "behind" : "current");
  return { assumption, signature, state, differences };
}
