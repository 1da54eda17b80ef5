import type { Files } from "../../support/check-project.ts";

/** Seeded choices: one seed always gives the same sequence. */
export interface Random {
  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number;
  pick<Choice>(choices: readonly Choice[]): Choice;
}

/** A small change to a project, or null where it has nothing to change. Reports call it by its function's name. */
export type Mutation = (files: Files, random: Random) => Files | null;

/** A counter run through an integer hash, so that neighbouring seeds give unrelated choices. */
export function seededRandom(seed: number): Random {
  let state = scramble(seed);
  const below = (limit: number): number => scramble((state += 0x9e3779b9)) % Math.max(limit, 1);
  return { below, pick: (choices) => choices[below(choices.length)]! };
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return (twice ^ (twice >>> 15)) >>> 0;
}

/** The path of one file that matches, or null where none does. */
export function pickFile(files: Files, random: Random, pattern: RegExp): string | null {
  const paths = Object.keys(files).filter((path) => files[path] !== null && pattern.test(path));
  return paths.length === 0 ? null : random.pick(paths);
}

/** Rewrites one file whose path matches. Null where there is none, or where the text stays the same. */
export function editFile(
  files: Files,
  random: Random,
  pattern: RegExp,
  edit: (text: string, path: string) => string,
): Files | null {
  const path = pickFile(files, random, pattern);
  if (path === null) return null;
  const text = edit(files[path]!, path);
  return text === files[path] ? null : { ...files, [path]: text };
}

/** Replaces one match of a global pattern. */
export function replaceOne(text: string, random: Random, pattern: RegExp, replace: (match: string) => string): string {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return text;
  const { index, 0: match } = random.pick(matches);
  return text.slice(0, index) + replace(match) + text.slice(index + match.length);
}
