const LONGEST_COMPARED = 200;

/** The form in which names that differ only by case are equal, `ß` and `SS` included. */
export function foldCase(name: string): string {
  return name.toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ");
}

/** A sentence that offers the nearest candidate, with a leading space. Empty where none is near. */
export function didYouMean(written: string, candidates: Iterable<string>): string {
  if (written.length > LONGEST_COMPARED) return "";
  const folded = foldCase(written);
  let nearest: string | null = null;
  let limit = Math.min(3, Math.ceil(written.length / 4));
  for (const candidate of candidates) {
    if (candidate === written || Math.abs(candidate.length - written.length) > limit) continue;
    const distance = editDistance(folded, foldCase(candidate));
    if (distance > limit) continue;
    nearest = candidate;
    limit = distance - 1;
  }
  return nearest === null ? "" : ` Did you mean ${nearest}?`;
}

/** `a`, `a or b`, `a, b or c`. */
export function listed(words: readonly string[], conjunction: "and" | "or"): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}

/** `a Table`, `an Assumption`. */
export function withArticle(noun: string): string {
  return `${/^[AEIOU]/i.test(noun) ? "an" : "a"} ${noun}`;
}

function editDistance(a: string, b: string): number {
  const row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    let diagonal = i;
    let left = i + 1;
    for (let j = 0; j < b.length; j++) {
      const above = row[j + 1] ?? 0;
      left = Math.min(above + 1, left + 1, diagonal + (a[i] === b[j] ? 0 : 1));
      row[j + 1] = left;
      diagonal = above;
    }
  }
  return row[b.length] ?? 0;
}
