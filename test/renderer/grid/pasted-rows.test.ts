import * as fc from "fast-check";
import { expect, test } from "vitest";
import { asPlainText } from "../../../renderer/grid/clipboard-text.ts";
import { splitPasted, withPasted } from "../../../renderer/grid/pasted-rows.ts";

const TOP = { row: 0, column: 0 };
const EMPTY = { names: ["Id", "Name"], rows: [] };

test("what the grid copies, it pastes back unchanged", async () => {
  const cell = fc.option(fc.string({ unit: fc.constantFrom("a", " ", '"', "\t", "\n", "\r", ",") }));
  const rows = fc.array(fc.array(cell, { minLength: 2, maxLength: 2 }), { minLength: 1 });
  await fc.assert(
    fc.property(rows, (copied) => {
      expect(splitPasted(asPlainText(copied), "\t")).toEqual(copied);
    }),
    { seed: 5 },
  );
});

test.each([
  ["tabs, from a spreadsheet", "1\tAda\r\n2\t\r\n"],
  ["commas", "1,Ada\n2,"],
  ["semicolons", "1;Ada\n2;"],
  ["a header in another case and order", "name\tID\nAda\t1\n\t2"],
])("pastes %s", (_, text) => {
  expect(withPasted(EMPTY, text, TOP)).toEqual({
    ...EMPTY,
    rows: [
      ["1", "Ada"],
      ["2", null],
    ],
  });
});

test("a comma inside one value does not split it", () => {
  const sheet = { ...EMPTY, rows: [["1", "x"]] };
  expect(withPasted(sheet, "Lovelace, Ada", { row: 0, column: 1 })).toEqual({
    ...EMPTY,
    rows: [["1", "Lovelace, Ada"]],
  });
});

test("the first line names the columns of a table that has none", () => {
  expect(withPasted({ names: [], rows: [] }, "A,B\n1,2", TOP)).toEqual({ names: ["A", "B"], rows: [["1", "2"]] });
});

test("a paste that is too wide is refused whole", () => {
  expect(withPasted(EMPTY, "1\ta\n2\tb\tc", TOP)).toMatch(/3 values.*room here for 2/);
});
