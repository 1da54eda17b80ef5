import { hash } from "node:crypto";

export type Random = ReturnType<typeof seeded>;

/** Choices that the same seed always repeats. */
export function seeded(seed: number) {
  let draws = 0;
  const fraction = () => hash("sha1", `${seed}:${draws++}`, "buffer").readUInt32BE() / 2 ** 32;
  const below = (limit: number) => Math.floor(fraction() * limit);
  return {
    below,
    chance: (share: number) => fraction() < share,
    pick: <T>(items: readonly T[]) => items[below(items.length)]!,
    shuffle: <T>(items: T[]) =>
      items
        .map((item) => ({ item, place: fraction() }))
        .toSorted((a, b) => a.place - b.place)
        .map(({ item }) => item),
  };
}
