import { itemIdOf } from "../document/identity.ts";
import { foldCase } from "../document/spelling.ts";
import { isValidation, misplacedId, type Claim } from "./claims.ts";
import type { FileFacts } from "./files/file-facts.ts";
import { aspectKey, emptyIndex, schemaKey, type Aspect, type ItemIndex } from "./item-index.ts";
import { NO_ITEM } from "./layout.ts";

/** The key that every update changes. */
export const ANYTHING = "*";

/** All that a rule can learn of other files. Each answer is recorded, so that a change re-checks only who asked. */
export interface Lookup {
  /** Everything whose identity is this one, or differs only by case. */
  claimsLike(id: string, itemId?: string): readonly Claim[];
  fileAt(itemId: string, path: string): FileFacts | undefined;
  spellingsOf(itemId: string, schema: string): ReadonlyMap<string, number> | undefined;
  /** An item's index, of which the caller reads only this aspect. */
  item(itemId: string, aspect: Aspect): ItemIndex;
  /** For answers that rest on too much to record. The table is shared until anything changes. */
  resolvedProse(): Map<object, ProseEnd>;
}

/** Where a chain of references ends: in words, nowhere, or in a loop that this link is part of. */
export type ProseEnd = string | null | { readonly loops: true };

/** Told of each item and key that a lookup is asked about. */
export type Recorder = (itemId: string, key: string) => void;

/** A lookup over these items, good for as long as they stay as they are. */
export function createLookup(indexOf: (itemId: string) => ItemIndex | undefined, record?: Recorder): Lookup {
  const resolved = new Map<object, ProseEnd>();
  function read(itemId: string, key: string): ItemIndex | undefined {
    record?.(itemId, key);
    return indexOf(itemId);
  }
  return {
    claimsLike(id, itemId = itemIdOf(id)) {
      const key = foldCase(id);
      return read(itemId, key)?.claims.get(key) ?? [];
    },
    fileAt: (itemId, path) => read(itemId, path)?.files.get(path),
    spellingsOf(itemId, schema) {
      const key = schemaKey(itemId, schema);
      return read(itemId, key)?.schemas.get(key);
    },
    item: (itemId, aspect) => read(itemId, aspectKey(itemId, aspect)) ?? emptyIndex(itemId),
    resolvedProse() {
      record?.(ANYTHING, ANYTHING);
      return resolved;
    },
  };
}

/** What has exactly this identity. Where several collide, one that can be read is preferred. */
export function claimOn(lookup: Lookup, id: string): Claim | undefined {
  const exact = lookup.claimsLike(id).filter((claim) => claim.id === id);
  return exact.find((claim) => !isValidation(claim)) ?? exact[0];
}

/** Whether a file that is reported as out of place would give the item this name. */
export function isMisplaced(lookup: Lookup, itemId: string, name: string): boolean {
  return [itemId, NO_ITEM].some((id) =>
    lookup.claimsLike(misplacedId(id, name), id).some((claim) => claim.name === name),
  );
}

/**
 * Whether a fault that is reported in another file may be why the item lacks this name. A shortcuts file that
 * cannot be read at all might hold any name, so it excuses only those that are `unfamiliar`: like no other.
 */
export function isExcused(lookup: Lookup, itemId: string, name: string, unfamiliar: () => boolean): boolean {
  const spellings = [name, name.replace(".", "__")];
  const mayDeclare = ({ text }: FileFacts): boolean =>
    text === null ? unfamiliar() : spellings.some((spelling) => text.includes(spelling));
  return (
    isMisplaced(lookup, itemId, name) ||
    [itemId, NO_ITEM].some((id) => lookup.item(id, "brokenShortcuts").brokenShortcuts.some(mayDeclare))
  );
}
