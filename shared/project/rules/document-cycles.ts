import { error, FILE_START, type Located } from "../../document/finding.ts";
import { holdsData, isValidation } from "../claims.ts";
import { cycleThrough, findCycles, spellCycle } from "../cycles.ts";
import type { FileFacts } from "../files/file-facts.ts";
import { claimOn, type Lookup } from "../lookup.ts";
import type { Problem } from "../model.ts";
import { locate } from "../problems.ts";
import { mentionedId, mentionsOf } from "./dependencies.ts";

/** An item's files by path, each with the paths that it is built from. */
type Graph = ReadonlyMap<string, { readonly facts: FileFacts; readonly upstream: readonly string[] }>;

/**
 * The paths of the other documents of its item that a document is built from. A validation cannot be in a cycle,
 * and a cycle that leaves the item is reported as a cycle of items.
 */
export function upstreamOf({ path, owner, document, misplacedName }: FileFacts, lookup: Lookup): Located[] {
  if (!document || !owner || isValidation(document) || misplacedName !== undefined) return [];
  return mentionsOf(document).flatMap((mention) => {
    const claim = mention.origin === "shortcut-import" ? undefined : claimOn(lookup, mentionedId(mention, owner.id));
    const isEdge = claim && holdsData(claim) && !claim.shortcut && claim.id !== document.id && claim.path !== path;
    return isEdge ? [{ value: claim.path, span: mention.span }] : [];
  });
}

/** One problem for each knot of documents that depend on one another. */
export function checkDocumentCycles(graph: Graph, lookup: Lookup): Problem[] {
  const built = [...graph.values()].filter(({ upstream }) => upstream.length > 0).map(({ facts }) => facts.path);
  return findCycles(built, (path) => graph.get(path)?.upstream ?? []).flatMap((cycle) =>
    reportCycle(
      cycle.flatMap((path) => graph.get(path)?.facts ?? []),
      lookup,
    ),
  );
}

/** The cycle that a draft is part of, if any. `graph` is the item as it was saved. */
export function checkCycleThroughDocument(draft: FileFacts, graph: Graph, lookup: Lookup): Problem[] {
  const factsAt = (path: string): FileFacts | undefined => (path === draft.path ? draft : graph.get(path)?.facts);
  const cycle = cycleThrough(draft.path, (path) => {
    const facts = factsAt(path);
    // The saved graph has no edges to a document that is new.
    const saved = facts !== draft && graph.has(draft.path) ? graph.get(path)?.upstream : undefined;
    return saved ?? (facts ? upstreamOf(facts, lookup).map(({ value }) => value) : []);
  });
  return reportCycle(cycle?.flatMap((path) => factsAt(path) ?? []) ?? [], lookup);
}

function reportCycle(cycle: readonly FileFacts[], lookup: Lookup): Problem[] {
  const [first, second] = cycle;
  if (!first || !second) return [];
  const span = upstreamOf(first, lookup).find(({ value }) => value === second.path)?.span ?? FILE_START;
  const spelled = spellCycle(cycle.map(({ document }) => document?.name ?? ""));
  const message = `Each of these depends on the next, so none can be built first: ${spelled}. Remove one of the dependencies.`;
  return locate([error("dependency-cycle", span, message)], first);
}
