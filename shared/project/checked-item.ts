import { checkFile } from "./check-file.ts";
import { describeDocument } from "./describe-document.ts";
import type { FileFacts } from "./files/file-facts.ts";
import type { FileChanges, ItemIndex } from "./item-index.ts";
import { createLookup } from "./lookup.ts";
import type { Problem, ProjectDocument } from "./model.ts";
import { compareText } from "./order.ts";
import { keepUnchanged } from "./problems.ts";
import { checkDocumentCycles, upstreamOf } from "./rules/document-cycles.ts";

interface CheckedFile {
  readonly facts: FileFacts;
  readonly document: ProjectDocument | null;
  readonly problems: readonly Problem[];
  /** The paths of the item's documents that this one is built from. */
  readonly upstream: readonly string[];
  /** The key of everything that the rules asked about. */
  readonly reads: readonly string[];
}

/** The outcome of checking one item. Its lists are in order of path. */
export interface CheckedItem {
  readonly files: ReadonlyMap<string, CheckedFile>;
  readonly documents: readonly ProjectDocument[];
  readonly problems: readonly Problem[];
  readonly cycles: readonly Problem[];
  /** The items that its files have asked about. A change to any other cannot affect it. */
  readonly consulted: ReadonlySet<string>;
}

/** Checks the files of an item that have changed, or that read something which has. */
export type ItemChecker = (itemId: string, before: CheckedItem | undefined, changes?: FileChanges) => CheckedItem;

/** A checker for one update, after which the project has these indexes. */
export function itemChecker(indexes: ReadonlyMap<string, ItemIndex>, changedKeys: ReadonlySet<string>): ItemChecker {
  let reads: string[] = [];
  let consulted = new Set<string>();
  const lookup = createLookup(
    (id) => indexes.get(id),
    (itemId, key) => {
      consulted.add(itemId);
      if (key !== reads.at(-1)) reads.push(key);
    },
  );

  function check(facts: FileFacts, itemId: string, before: CheckedFile | undefined): CheckedFile {
    reads = [];
    return {
      facts,
      document: describeDocument(facts, lookup, before?.facts === facts ? before.document : null),
      problems: keepUnchanged(before?.problems, checkFile(facts, itemId, lookup)),
      upstream: upstreamOf(facts, lookup).map(({ value }) => value),
      reads,
    };
  }

  return (itemId, before, changes = new Map()) => {
    const stale = new Map(changes);
    for (const { facts, reads: keys } of before?.files.values() ?? []) {
      if (keys.some((key) => changedKeys.has(key)) && !stale.has(facts.path)) stale.set(facts.path, facts);
    }
    if (before && stale.size === 0) return before;

    consulted = new Set(before?.consulted);
    let files = new Map(before?.files);
    let [hasGrown, isRewired] = [false, false];
    for (const [path, facts] of stale) {
      const old = files.get(path);
      const checked = facts && check(facts, itemId, old);
      if (checked) files.set(path, checked);
      else files.delete(path);
      hasGrown ||= !old;
      isRewired ||= String(old?.upstream ?? []) !== String(checked?.upstream ?? []);
      // An edit to a document in a cycle can move the place where the cycle is shown.
      isRewired ||= (before?.cycles.length ?? 0) > 0 && (old?.upstream.length ?? 0) > 0;
    }
    if (hasGrown) files = new Map([...files].toSorted((a, b) => compareText(a[0], b[0])));
    reads = [];
    const cycles = isRewired ? keepUnchanged(before?.cycles, checkDocumentCycles(files, lookup)) : before?.cycles;
    return { files, ...collect(files.values()), cycles: cycles ?? [], consulted };
  };
}

function collect(files: Iterable<CheckedFile>): Pick<CheckedItem, "documents" | "problems"> {
  const documents: ProjectDocument[] = [];
  const problems: Problem[] = [];
  for (const file of files) {
    if (file.document) documents.push(file.document);
    for (const problem of file.problems) problems.push(problem);
  }
  return { documents, problems };
}
