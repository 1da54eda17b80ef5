import { applyEdits, type Span } from "../text.ts";

/** Generated text, and the offset in the author's text before which it stands. */
export interface Insertion {
  readonly at: number;
  readonly text: string;
}

/** `insertions` are in order, here and below. */
export function withInsertions(authored: string, insertions: readonly Insertion[]): string {
  return applyEdits(
    authored,
    insertions.map(({ at, text }) => ({ from: at, to: at, insert: text })),
  );
}

/** Where a span of the author's text is once the insertions are made. */
export function spanAfter(insertions: readonly Insertion[], { from, to }: Span): Span {
  const added = (before: number) => insertions.reduce((sum, { at, text }) => sum + (at < before ? text.length : 0), 0);
  const start = from + added(from + 1);
  return { from: start, to: Math.max(start, to + added(to)) };
}

/** The reverse of `spanAfter`. Generated text shrinks to the place where it was inserted. */
export function spanBefore(insertions: readonly Insertion[], { from, to }: Span): Span {
  const back = (offset: number): number =>
    insertions.reduce((place, { at, text }) => (place > at ? Math.max(at, place - text.length) : place), offset);
  return { from: back(from), to: back(to) };
}

/** The author's SQL with spaces for all that is generated, so that each of its offsets is the saved file's. */
export function blanked(authored: string, insertions: readonly Insertion[]): string {
  return withInsertions(
    authored,
    insertions.map(({ at, text }) => ({ at, text: text.replaceAll(/[^\r\n]/g, " ") })),
  );
}
