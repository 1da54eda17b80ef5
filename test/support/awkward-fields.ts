import * as fc from "fast-check";
import type { HeaderFields } from "../../shared/document/header-fields.ts";
import { isPlaceholder, strip } from "../../shared/document/header/prose.ts";

const PIECES = [
  Array.from("$\"'\\#:-|>&*!?%@`[]{},/=~\t\r\n\0\x07\x1c\x7f\x85\xa0\u2028\uFEFF\uFFFFé😀"),
  [": ", " #", "- ", "$$", "$A.B", "*/", "/*", '"""', "'''", "\\n", "\\N{", "\r\n", "\n\n", "\n  ", "---", "<<"],
  ["yes", "null", "42", "1e3", "12:30", "2026-02-31", "Assumption ID: X.Y"],
].flat();

/** Text made of all that means something to YAML, Python, SQL or Weaver, and not only of blanks. */
const awkwardText = fc
  .array(
    fc.oneof(
      fc.constantFrom(...PIECES),
      fc.constantFrom("word", "two words", " ", "a\nb"),
      fc.string({ maxLength: 2 }),
    ),
    { minLength: 1, maxLength: 6 },
  )
  .map((pieces) => pieces.join(""))
  .filter((text) => strip(text) !== "" && !isPlaceholder(text));

/** Fields that Weaver should accept, in an item that has the given tables. */
export function awkwardFields(tables: readonly string[]): fc.Arbitrary<HeaderFields> {
  const notesDated = (date: string) =>
    fc.array(
      awkwardText.map((text) => ({ date, text })),
      { maxLength: 3 },
    );
  return fc.record(
    {
      description: awkwardText.map((text) => ({ kind: "prose", text }) as const),
      dependencies: fc.oneof(
        fc.constant({ kind: "inferred" } as const),
        fc
          .shuffledSubarray([...tables])
          .map((names) => (names.length > 0 ? ({ kind: "listed", names } as const) : ({ kind: "none" } as const))),
      ),
      notes: fc.oneof({ arbitrary: fc.constant(""), weight: 1 }, { arbitrary: awkwardText, weight: 3 }),
      revisionNotes: fc
        .constantFrom("2026-01-02", "2026/1/2", "31/12/2026", "12-31-2026", "1.2.2026")
        .chain(notesDated),
    },
    { noNullPrototype: true },
  );
}
