import { schemaOf } from "../document/identity.ts";
import { foldCase } from "../document/spelling.ts";
import type { Span } from "../text.ts";
import type { DocumentFacts, FileFacts } from "./files/file-facts.ts";
import type { Shortcut } from "./files/shortcut.ts";
import type { Owner } from "./layout.ts";

/** A file's hold on an identity. A procedure's has neither a document nor a shortcut. */
export interface Claim {
  readonly id: string;
  readonly name: string;
  readonly path: string;
  readonly span: Span;
  readonly document?: DocumentFacts;
  readonly shortcut?: Shortcut;
}

/** One item's files, arranged for the rules that look from one file to another. */
export interface ItemIndex {
  readonly id: string;
  /** In order of path. */
  readonly files: readonly FileFacts[];
  /** Each folder or file that brings the item into being. None where files only refer to it. */
  readonly definitions: readonly Owner[];
  /** By identity, with case folded. */
  readonly claims: ReadonlyMap<string, readonly Claim[]>;
  /** By name with case folded: each spelling of a schema, and how many things use it. */
  readonly schemas: ReadonlyMap<string, ReadonlyMap<string, number>>;
  readonly shortcutsFile: FileFacts | undefined;
}

/** Finds another item. Rules reach outside their own item only through this, so that it can be recorded. */
export type ItemLookup = (itemId: string) => ItemIndex | undefined;

/** Indexes files that are in order of path. */
export function indexItem(id: string, files: readonly FileFacts[]): ItemIndex {
  const definitions = new Map<string, Owner>();
  const claims = new Map<string, Claim[]>();
  const schemas = new Map<string, Map<string, number>>();
  function countSpelling(schema: string, weight: number): void {
    const spellings = schemas.get(foldCase(schema)) ?? new Map<string, number>();
    schemas.set(foldCase(schema), spellings.set(schema, (spellings.get(schema) ?? 0) + weight));
  }
  for (const file of files) {
    if (file.owner?.definition) definitions.set(file.owner.definition, file.owner);
    // A schema's own file settles its spelling, however many documents disagree.
    if (file.schema !== undefined) countSpelling(file.schema, Infinity);
    for (const claim of claimsOf(file)) {
      const key = foldCase(claim.id);
      claims.set(key, [...(claims.get(key) ?? []), claim]);
      if (impliesSchema(claim)) countSpelling(schemaOf(claim.name), 1);
    }
  }
  const shortcutsFile = files.find((file) => file.shortcuts);
  return { id, files, definitions: [...definitions.values()], claims, schemas, shortcutsFile };
}

/** The identities that a file takes. */
export function claimsOf({ path, owner, document, shortcuts, procedure }: FileFacts): Claim[] {
  if (document) return [{ id: document.id, name: document.name, path, span: document.span, document }];
  if (procedure !== undefined) {
    return [{ id: `${owner?.id}/programmables/${procedure}`, name: procedure, path, span: { from: 0, to: 0 } }];
  }
  return (
    shortcuts?.map((shortcut) => ({ id: shortcut.id, name: shortcut.name, path, span: shortcut.span, shortcut })) ?? []
  );
}

/** Whether Weaver creates a schema for this, when no file declares one. */
export function impliesSchema({ document, shortcut }: Claim): boolean {
  return document !== undefined || (shortcut !== undefined && shortcut.type !== "schema");
}

/** Whether this is an Assumption or a Test, on which nothing can depend. */
export function isValidation({ document }: Claim): boolean {
  return document?.kind === "Assumption" || document?.kind === "Test";
}

/** Everything whose identity is this one, or differs only by case. */
export function claimsLike(item: ItemIndex | undefined, id: string): readonly Claim[] {
  return item?.claims.get(foldCase(id)) ?? [];
}

/** What has exactly this identity. Where several collide, one that can be read is preferred. */
export function claimOn(item: ItemIndex | undefined, id: string): Claim | undefined {
  const exact = claimsLike(item, id).filter((claim) => claim.id === id);
  return exact.find((claim) => !isValidation(claim)) ?? exact[0];
}

/** Every claim in an item. */
export function allClaims(item: ItemIndex | undefined): Claim[] {
  return [...(item?.claims.values() ?? [])].flat();
}

/** Whether a broken shortcuts file may be what hides this name. If so, the fault is reported there alone. */
export function mayHideShortcut(item: ItemIndex | undefined, name: string): boolean {
  const file = item?.shortcutsFile;
  if (!file || file.findings.length === 0) return false;
  return file.text === null || file.text.includes(name) || file.text.includes(name.replace(".", "__"));
}
