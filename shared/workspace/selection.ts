import { Refusal } from "../refusal.ts";
import type { Selection } from "./model.ts";

/** Something that a selection can name. */
export interface Selectable {
  readonly itemId: string;
  /** `Schema.Object` */
  readonly name: string;
}

/** The test of whether a selection takes something in. */
export function selector({ items, names }: Selection): (candidate: Selectable) => boolean {
  const [itemSet, nameSet] = [new Set(items), new Set(names)];
  return ({ itemId, name }) => (itemSet.size === 0 || itemSet.has(itemId)) && (nameSet.size === 0 || nameSet.has(name));
}

/** Refuses any item or name that matches nothing, since a slip would pass for success. `noun` is what `candidates` are. */
export function requireMatches(
  { items, names }: Selection,
  itemIds: readonly string[],
  candidates: readonly Selectable[],
  noun: string,
): void {
  const item = items.find((wanted) => !itemIds.includes(wanted));
  if (item !== undefined) {
    const advice =
      itemIds.length > 0 ? `Choose from ${[...new Set(itemIds)].toSorted().join(", ")}.` : "Add one first.";
    throw new Refusal("unknown-item", `There is no item ${item}. ${advice}`);
  }
  if (names.length === 0) return;
  const known = new Set(candidates.filter(selector({ items, names: [] })).map(({ name }) => name));
  const name = names.find((wanted) => !known.has(wanted));
  if (name === undefined) return;
  const meant = [...known].find((other) => other.toLowerCase() === name.toLowerCase());
  const place = items.length > 0 ? ` in ${items.join(", ")}` : "";
  const advice = meant ? `Names are exact: write ${meant}.` : "Give an exact Schema.Object name.";
  throw new Refusal("unknown-name", `There is no ${noun} called ${name}${place}. ${advice}`);
}
