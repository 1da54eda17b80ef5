import { expect, test } from "vitest";
import { entryOf, readEntry, type Entry } from "../../../renderer/expectation/entry.ts";
import { formatExpectation, NO_RECORDS, parseExpectation } from "../../../shared/expectation/expectation.ts";
import type { Column } from "../../../shared/preview/result.ts";
import { Refusal } from "../../../shared/refusal.ts";

const COLUMNS: Column[] = [
  { name: "Total", type: "decimal(9,2)", family: "number" },
  { name: "Town", type: "varchar(50)", family: "text" },
];

function read(entry: Partial<Entry>): string {
  const outcome = readEntry({ ...entryOf(NO_RECORDS), ...entry }, COLUMNS);
  return outcome instanceof Refusal ? outcome.message : formatExpectation(outcome);
}

test.each(["none", "unset", "rows:0..5", "rows:..0", "rows:3..", "value:Total:gte:0.10", 'value:Town:neq:""'])(
  "%s comes back from its controls",
  (spelling) => expect(read(entryOf(parseExpectation(spelling)))).toBe(spelling),
);

test.each<[Partial<Entry>, string]>([
  [{ kind: "rows" }, "rows:1.."],
  [{ kind: "rows", min: " 1,000 " }, "rows:1000.."],
  [{ kind: "rows", min: "" }, "Fill in"],
  [{ kind: "rows", min: "1,5" }, "whole number"],
  [{ kind: "rows", min: "-1" }, "whole number"],
  [{ kind: "rows", min: "5", max: "2" }, "Swap the bounds"],
  [{ kind: "value" }, "Choose the column"],
  [{ kind: "value", column: "Town" }, "Enter a value"],
  [{ kind: "value", column: "Total", value: "" }, "Enter a value"],
  [{ kind: "value", column: "Total", value: "lots" }, "number"],
])("%o reads as %s", (entry, expected) => expect(read(entry)).toContain(expected));
