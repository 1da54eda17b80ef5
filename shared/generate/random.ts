/** Gives a whole number from 0 up to, and not including, `bound`. */
export type Random = (bound: number) => number;

/** The same numbers for the same seed on every machine, as it uses only 32-bit arithmetic (FNV-1a and SplitMix32). */
export function seededRandom(...seed: readonly (string | number)[]): Random {
  const text = JSON.stringify(seed);
  let state = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) state = Math.imul(state ^ text.charCodeAt(index), 0x01000193);
  function next(): number {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return (mixed ^ (mixed >>> 15)) >>> 0;
  }
  return (bound) => ((next() >>> 11) * 2 ** 32 + next()) % Math.max(bound, 1);
}

/** Deals each number below `size` once, in a random order, and then null. It stores only what it has moved. */
export function dealer(size: number, random: Random): () => number | null {
  const moved = new Map<number, number>();
  let left = Math.min(size, Number.MAX_SAFE_INTEGER);
  return () => {
    if (left === 0) return null;
    const place = random(left--);
    const dealt = moved.get(place) ?? place;
    moved.set(place, moved.get(left) ?? left);
    return dealt;
  };
}

/** Hex digits in upper case. */
export function randomHex(digits: number, random: Random): string {
  return Array.from({ length: digits }, () => random(16).toString(16).toUpperCase()).join("");
}
