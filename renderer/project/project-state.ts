import type { ProjectChange, ProjectSnapshot, RelationSummary } from "../../shared/api/backend.ts";
import { ITEM_TYPE_NAMES } from "../../shared/document/kinds.ts";
import type { DocumentSummary, Item, Problem } from "../../shared/project/model.ts";

/** The window's copy of the open project. */
export interface ProjectState {
  readonly root: string;
  readonly name: string;
  readonly items: readonly Item[];
  /** By path. */
  readonly documents: ReadonlyMap<string, DocumentSummary>;
  readonly shortcuts: readonly RelationSummary[];
  readonly problems: readonly Problem[];
  /** Rises whenever the data behind a preview may have changed. */
  readonly dataVersion: number;
}

export function fromSnapshot(snapshot: ProjectSnapshot, dataVersion: number): ProjectState {
  const documents = new Map(snapshot.documents.map((document) => [document.path, document]));
  return { ...snapshot, items: inFlowOrder(snapshot.items), documents, dataVersion };
}

export function withChange(project: ProjectState, change: ProjectChange): ProjectState {
  const documents = new Map(project.documents);
  for (const path of change.removedDocuments) documents.delete(path);
  for (const document of change.changedDocuments) documents.set(document.path, document);
  // Nothing reads an Assumption, so changing one cannot change another's result.
  const touchesData = change.paths.some(
    (path) => (documents.get(path) ?? project.documents.get(path))?.kind !== "Assumption",
  );
  const { shortcuts, problems } = change;
  const items = inFlowOrder(change.items);
  return { ...project, items, documents, shortcuts, problems, dataVersion: project.dataVersion + Number(touchesData) };
}

/** Whether a change names a file, or a folder above it. */
export function isTouched(path: string, change: ProjectChange): boolean {
  return change.paths.some((changed) => changed === "" || changed === path || path.startsWith(`${changed}/`));
}

function inFlowOrder(items: readonly Item[]): Item[] {
  const types = Object.keys(ITEM_TYPE_NAMES);
  return items.toSorted((a, b) => types.indexOf(a.type) - types.indexOf(b.type) || byName(a, b));
}

const collator = new Intl.Collator("en", { numeric: true });

export function byName(a: { readonly name: string }, b: { readonly name: string }): number {
  return collator.compare(a.name, b.name);
}
