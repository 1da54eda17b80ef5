import type { Project, ProjectDocument } from "../project/model.ts";
import { DEFAULT_CONDITION } from "./condition.ts";
import { cyclesOf, runningOrder } from "./graph.ts";
import type { Pipeline, Step } from "./model.ts";
import { Refusal } from "../refusal.ts";
import { spellCycle } from "../project/cycles.ts";
import { didYouMean } from "../document/spelling.ts";

/** A step for each Table that an item loads, after the Tables that it reads, whether directly or through Views. */
export function pipelineOfItem(project: Project, itemId: string): Pipeline {
  const loadable = project.items.filter(({ type }) => type !== "SemanticModel").map(({ id }) => id);
  if (!loadable.includes(itemId)) {
    const advice = didYouMean(itemId, loadable) || " Choose one that it has.";
    throw new Refusal("unknown-item", `This project has no Lakehouse or Warehouse ${itemId}.${advice}`);
  }
  const documents = project.documents.filter((document) => document.itemId === itemId);
  const byId = new Map(documents.filter(({ declaration }) => declaration).map((document) => [document.id, document]));
  const tables = documents.filter(isLoaded);
  const edges = tables.flatMap((table) =>
    sourcesOf(table, project, byId).map(({ name }) => ({ from: name, to: table.name, when: DEFAULT_CONDITION })),
  );
  const [cycle] = cyclesOf(edges);
  if (cycle)
    throw new Refusal("dependency-cycle", `These Tables read each other: ${spellCycle(cycle)}. Mend that first.`);
  const steps = tables.map(({ id, name }): Step => ({ name, action: { kind: "load", target: id }, gates: [] }));
  const order = runningOrder(
    tables.map(({ name }) => name),
    edges,
  );
  return { steps: order.flatMap((place) => steps[place] ?? []), edges };
}

function isLoaded({ kind, declaration }: ProjectDocument): boolean {
  return kind === "Table" && declaration?.hasLoadProcedure !== false;
}

function sourcesOf(
  table: ProjectDocument,
  project: Project,
  byId: ReadonlyMap<string, ProjectDocument>,
): ProjectDocument[] {
  const reached = new Set([table]);
  for (const document of reached) {
    if (document !== table && isLoaded(document)) continue;
    for (const { producer } of project.buildFactsOf(document).edges) {
      const source = byId.get(producer ?? "");
      if (source) reached.add(source);
    }
  }
  return [...reached].filter((document) => document !== table && isLoaded(document));
}
