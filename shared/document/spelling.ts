const LONGEST_COMPARED = 200;
const MOST_COMPARED = 5000;

/** The form in which names that differ only by case are equal, `ß` and `SS` included. */
export function foldCase(name: string): string {
  const lower = name.toLowerCase();
  return /[ßς]/.test(lower) ? lower.replaceAll("ß", "ss").replaceAll("ς", "σ") : lower;
}

/** The candidate that is fewest slips of the hand away, or null where none is near. Only the first few thousand count. */
export function nearest(written: string, candidates: Iterable<string>): string | null {
  if (written.length > LONGEST_COMPARED) return null;
  const folded = foldCase(written);
  let best: string | null = null;
  let limit = Math.min(3, Math.ceil(written.length / 4));
  let compared = 0;
  for (const candidate of candidates) {
    if (limit < 0 || ++compared > MOST_COMPARED) break;
    if (candidate === written || Math.abs(candidate.length - written.length) > limit) continue;
    const other = foldCase(candidate);
    for (; isWithin(limit, folded, other, 0, 0); limit--) best = candidate;
  }
  return best;
}

/** A sentence that offers the nearest candidate, with a leading space. Empty where none is near. */
export function didYouMean(written: string, candidates: Iterable<string>): string {
  const suggestion = nearest(written, candidates);
  return suggestion === null ? "" : ` Did you mean ${suggestion}?`;
}

/** `a`, `a or b`, `a, b or c`. */
export function listed(words: readonly string[], conjunction: "and" | "or"): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}

/** `a Table`, `an Assumption`. */
export function withArticle(noun: string): string {
  return `${/^[AEIOU]/i.test(noun) ? "an" : "a"} ${noun}`;
}

/** Whether so many edits turn the rest of `a` into the rest of `b`. With three at most, trying each beats a table. */
function isWithin(edits: number, a: string, b: string, i: number, j: number): boolean {
  if (Math.abs(a.length - i - (b.length - j)) > edits) return false;
  for (; i < a.length && a.charCodeAt(i) === b.charCodeAt(j); i++) j++;
  if (i === a.length || j === b.length) return true;
  const rest = edits - 1;
  return isWithin(rest, a, b, i + 1, j + 1) || isWithin(rest, a, b, i + 1, j) || isWithin(rest, a, b, i, j + 1);
}
