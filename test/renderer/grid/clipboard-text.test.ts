import { expect, test } from "vitest";
import { asPlainText, asTable } from "../../../renderer/grid/clipboard-text.ts";

test("one cell is copied as it is", () => {
  expect(asPlainText([['say "hi"\t\n']])).toBe('say "hi"\t\n');
});

test("several cells keep NULL, empty text, tabs and quotes apart", () => {
  expect(
    asPlainText([
      [null, "", "a\tb"],
      ['"', "x\ny", " z "],
    ]),
  ).toBe('\t""\t"a\tb"\n""""\t"x\ny"\t z ');
});

test.each([
  ["number", "-1.50", false],
  ["number", "9007199254740993", true],
  ["text", "00501", true],
  ["text", "=1+1", true],
] as const)("a %s cell %s is marked as text for a spreadsheet: %s", (family, cell, isText) => {
  expect(asTable([[cell]], [{ name: "a", type: "", family }]).includes("mso-number-format")).toBe(isText);
});

test("markup in a cell stays text", () => {
  expect(asTable([['"><img src=x>']], [])).not.toContain("<img");
});
