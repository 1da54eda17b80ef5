import { foldCase } from "../document/spelling.ts";
import type { Claim } from "./claims.ts";
import { compareText } from "./order.ts";

/** Gives the few claims among which a misspelled name's nearest is worth looking for. */
export type NearNames = (name: string) => Claim[];

type Sorted = readonly { readonly key: string; readonly claim: Claim }[];

const NEIGHBOURS = 16;

/**
 * A slip leaves a name's start or its end intact, so the name that was meant sorts close by, forwards or backwards.
 * Comparing with those neighbours alone keeps an item with thousands of unknown names from taking quadratic time.
 */
export function nearNames(listClaims: () => readonly Claim[]): NearNames {
  let orders: readonly [Sorted, Sorted] | undefined;
  return (name) => {
    orders ??= [sortBy(listClaims(), foldCase), sortBy(listClaims(), backwards)];
    return [...new Set([...around(orders[0], foldCase(name)), ...around(orders[1], backwards(name))])];
  };
}

function backwards(name: string): string {
  return foldCase(name).split("").toReversed().join("");
}

function sortBy(claims: readonly Claim[], keyOf: (name: string) => string): Sorted {
  return claims
    .map((claim) => ({ key: keyOf(claim.name), claim }))
    .toSorted((a, b) => compareText(a.key, b.key) || compareText(a.claim.id, b.claim.id));
}

function around(sorted: Sorted, key: string): Claim[] {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle]?.key ?? "") < key) low = middle + 1;
    else high = middle;
  }
  return sorted.slice(Math.max(low - NEIGHBOURS, 0), low + NEIGHBOURS).map(({ claim }) => claim);
}
